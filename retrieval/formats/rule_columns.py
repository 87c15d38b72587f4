"""Paraphrases in two columns, with any usual separator, and optionally a header and a score."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from unicodedata import normalize

from retrieval.formats.files import File
from retrieval.formats.lines import read_lines
from retrieval.formats.published_rules import untokenise
from retrieval.formats.tables.delimited import (
    SEPARATORS,
    TITLE_ROWS,
    Row,
    find_dialect,
    read_rows,
    usual_width,
)
from retrieval.formats.tables.rows import unguarded
from retrieval.records import Rule

HEADER = ("phrase", "paraphrase", "score", "entailment", "trust", "verdict", "direction")
ONE_WAY = "one-way"
VERDICTS = {"accepted": True, "rejected": False}

_HEADINGS = {
    "phrase": "phrase source from original term word left lhs phrase1 word1 term1",
    "paraphrase": "paraphrase target to synonym replacement alternative right rhs phrase2 word2 term2",
    "score": "score probability prob confidence weight",
}
_ROLES = {role: role for role in HEADER} | {w: role for role, ws in _HEADINGS.items() for w in ws.split()}
_REVERSED = {"ForwardEntailment": "ReverseEntailment", "ReverseEntailment": "ForwardEntailment"}
_SEPARATORS = ("\t", "|||", "<->", "<=>", "=>", "->", "→", "↔", *SEPARATORS[1:], "=")
_NUMBER = re.compile(r"[\d.,]+(e-?\d+)? ?%?", re.IGNORECASE)
_QUOTED = re.compile(r'"(?:[^"]*+"")++[^"]*+"')
_TWO_COLUMNS = "Write a phrase and its paraphrase on each line, with a tab between them."


def split_rule_lines(file: File, sample: Sequence[str]) -> tuple[list[Row], Iterator[Row]]:
    """The sample's rows and all rows."""
    dialect = find_dialect([line.replace('"', "") if "\t" in line else line for line in sample], _SEPARATORS)
    filled = [line for line in sample if line.strip()]
    separator = dialect.separator if dialect else None
    if dialect is None and (odd := next((line for line in filled if len(line.split()) != 2), None)):
        raise file.error(sample.index(odd) + 1, "The line does not have two columns.", _TWO_COLUMNS)
    # A quotation mark is a token like any other in a TSV of rules, unless a spreadsheet quoted every cell.
    if dialect and (separator != "\t" or all(re.match(r'"[^\t]*"\t"', line) for line in filled)):
        return list(read_rows(sample, dialect)), read_rows(read_lines(file), dialect, file)

    def split(lines: Iterable[str]) -> Iterator[Row]:
        for number, line in enumerate(lines, 1):
            cells = line.split(separator)
            yield number, list(map(_unquoted, cells)) if '""' in line else cells

    return list(split(sample)), split(read_lines(file))


def _unquoted(cell: str) -> str:
    """A spreadsheet quotes a cell that holds quotation marks, and doubles those."""
    return cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell


def rules_in_rows(
    file: File, sample: Sequence[Row], rows: Iterable[Row], both_ways: bool, skipped: Counter[str]
) -> Iterator[Rule]:
    header_line, width, columns = _layout(file, [row for row in sample if "".join(row[1]).strip()])
    first, second = columns.pop("phrase"), columns.pop("paraphrase")
    for line, cells in rows:
        if len(cells) != width or line <= header_line:
            if line == header_line or not "".join(cells).strip():
                continue
            if line < header_line or cells[0].startswith("# "):
                skipped["title or comment"] += 1
                continue
            if len(cells) <= max(first, second) or "".join(cells[width:]).strip():
                problem = f"The table has {width} columns, but this line has {len(cells)}."
                raise file.error(line, problem, _TWO_COLUMNS)
            cells += [""] * (width - len(cells))
        if "direction" in columns:  # An export of ours.
            cells = list(map(unguarded, cells))
        phrase, paraphrase = untokenise(cells[first].strip()), untokenise(cells[second].strip())
        if not phrase and not paraphrase:
            continue
        details = {role: cells[column].strip() for role, column in columns.items()}
        score, trust = (
            _fraction(file, line, details.get("score")),
            _fraction(file, line, details.get("trust")),
        )
        entailment, verdict = details.get("entailment", ""), VERDICTS.get(details.get("verdict", "").lower())
        yield Rule(phrase, paraphrase, score, entailment, trust, verdict)
        if both_ways and phrase and paraphrase and details.get("direction", "").lower() != ONE_WAY:
            yield Rule(paraphrase, phrase, score, _REVERSED.get(entailment, entailment), trust, verdict)


def _layout(file: File, rows: Sequence[Row]) -> tuple[int, int, dict[str, int]]:
    """The last line before the rules, the number of columns, and each role's column."""
    width = usual_width(rows, 2)
    title_line = 0
    for line, cells in rows[:TITLE_ROWS]:
        roles = [_ROLES.get(re.sub(r"[\s_#]", "", cell.lower())) for cell in cells]
        columns = {role: column for column, role in enumerate(roles) if role}
        if "phrase" in columns and "paraphrase" in columns:
            return line, len(cells), columns
        if line == rows[0][0] and cells[-1].strip().lower() == "score" and roles[0] and len(cells) == 2:
            raise file.error(line, "The header names only one column of phrases.", _TWO_COLUMNS)
        if sum(bool(cell.strip()) for cell in cells) > 1:
            break
        title_line = line
    body = [cells for line, cells in rows if line > title_line and len(cells) == width]
    filled = [column for column in range(width) if any(cells[column].strip() for cells in body)]
    if len(filled) <= 2:
        return title_line, width, dict(zip(HEADER, filled if len(filled) == 2 else (0, 1), strict=False))
    numeric = [c for c in filled if all(_NUMBER.fullmatch(cells[c].strip() or "0") for cells in body)]
    if len(filled) > 3 or not numeric:
        remedy = "Put a header row on top that names two of them phrase and paraphrase."
        raise file.error(rows[0][0], f"It has {len(filled)} columns and no header that names them.", remedy)
    filled.remove(numeric[-1])
    return title_line, width, dict(zip(HEADER, [*filled, numeric[-1]], strict=False))


def _fraction(file: File, line: int, text: str | None) -> float | None:
    if not text:
        return None
    text = normalize("NFKC", text)
    try:
        value = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        problem = f"“{text[:30]}” is not a score from 0 to 1."
        raise file.error(line, problem, "Scale the scores to that range, or remove their column.")
    return value
