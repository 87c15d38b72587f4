"""Which column of a table holds what: by its header row if it has one, else by what is in the cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from retrieval.formats.files import File
from retrieval.formats.labels import Label, read_label
from retrieval.formats.papers.details import PAPER_DETAILS
from retrieval.formats.sides import Languages, choose_sides, choose_source, other_languages, settle_languages
from retrieval.formats.tables.delimited import TITLE_ROWS, Row, usual_width

DETAILS = ("context", "document", "author", "date", *PAPER_DETAILS)
ADD_HEADER = "Put a header row on top that names each column: source and target, or codes such as en and de."

# Row numbers, scores and dates, and the credit that Tatoeba's files repeat on every line.
_NOT_TEXT = re.compile(r"[\d\s.,:/%+-]*|CC-BY .*")


@dataclass(frozen=True)
class Columns:
    languages: Languages
    source: int
    target: int | None
    width: int
    header_line: int = 0
    details: dict[str, int] = field(default_factory=dict)

    @property
    def roles(self) -> dict[str, int]:
        return {
            "source": self.source,
            **({} if self.target is None else {"target": self.target}),
            **self.details,
        }


def find_columns(file: File, sample: Sequence[Row], asked: Languages) -> Columns:
    line, labels = header_of(file, sample)
    if any(label.names_text for label in labels.values()):
        return columns_by_labels(file, labels, line, len(dict(sample)[line]), asked)
    columns = _by_content(file, [row for row in sample if row[0] > line and any(row[1])], asked)
    return columns if file.corrections.header_row is None else replace(columns, header_line=line)


def header_of(file: File, sample: Sequence[Row]) -> tuple[int, dict[int, Label]]:
    """The header's line, which is 0 if there is none, and what its cells say."""
    if (line := file.corrections.header_row) is not None:
        return line, label_headings(dict(sample).get(line, []), [row for row in sample if row[0] > line])
    header = find_header(sample)
    return (header[0][0], header[1]) if header else (0, {})


def find_header(sample: Sequence[Row]) -> tuple[Row, dict[int, Label]] | None:
    rows = [row for row in sample if any(row[1])]
    for place, (line, cells) in enumerate(rows[:TITLE_ROWS]):
        labels = label_headings(cells, rows[place + 1 :])
        if _is_header(labels, cells, rows[:place], line):
            return rows[place], labels
    return None


def label_headings(cells: list[str], below: Sequence[Row]) -> dict[int, Label]:
    labels = {column: label for column, cell in enumerate(cells) if (label := read_label(cell))}
    # These name the sides of a test set, but beside two columns of text they are remarks.
    spare = [column for column in labels if cells[column].strip().lower() in ("input", "reference")]
    if sum(label.names_text for column, label in labels.items() if column not in spare) >= 2:
        labels |= dict.fromkeys(spare, Label("other"))
    has_sides = any(label.role in Languages._fields for label in labels.values())
    has_sides = has_sides or sum(label.names_text for label in labels.values()) > 2
    for column, cell in enumerate(cells):
        # These head a column of row numbers or keys far more often than Indonesian or Norwegian.
        heading = cell.strip(".").lower()
        holds_text = _has_text(below, column) and not (
            heading == "id" and has_sides and _has_keys(below, column)
        )
        if heading in ("id", "no", "nr") and below and not holds_text:
            labels[column] = Label("other")
    return labels


def _is_header(labels: dict[int, Label], cells: list[str], above: Sequence[Row], line: int) -> bool:
    texts = [column for column, label in labels.items() if label.names_text]
    if not texts or len(set(labels.values())) < 2:
        return False
    # Amid data, a row such as "it, es" or "to, zu" is a pair of words, not of languages.
    is_spelled_out = any(len(cells[column]) > 3 for column in texts)
    follows_data = bool(above) and above[-1][0] == line - 1 and sum(map(bool, above[-1][1])) >= len(cells)
    return (is_spelled_out and len(above) < 3) or not follows_data


def columns_by_labels(
    file: File, labels: dict[int, Label], line: int, width: int, asked: Languages
) -> Columns:
    order = {"source": 0, "": 1, "target": 2}
    texts = sorted((c for c in labels if labels[c].names_text), key=lambda c: order[labels[c].role])
    tags = tuple(labels[column].language for column in texts)
    languages = settle_languages(file, tags, asked)
    details = {label.role: column for column, label in reversed(labels.items()) if label.role in DETAILS}
    if len(texts) == 1 and choose_source(tags, languages.source) is not None:
        return Columns(languages, texts[0], None, width, line, details)
    if not (sides := choose_sides(tags, languages)):
        raise other_languages(file, tags, languages)
    if any(tag == tags[side] for side in sides for place, tag in enumerate(tags) if place not in sides):
        raise file.error(line or None, "Several columns could be the source or the target.", ADD_HEADER)
    return Columns(languages, texts[sides[0]], texts[sides[1]], width, line, details)


def _by_content(file: File, rows: Sequence[Row], asked: Languages) -> Columns:
    width = usual_width(rows, 1)
    filled = [c for c in range(width) if any(c < len(cells) and cells[c] for _, cells in rows)]
    texts = filled if len(filled) <= 2 else [column for column in filled if _has_text(rows, column)]
    if len(texts) > 2 or (len(filled) > 2 and len(texts) < 2):
        raise file.error(
            rows[0][0], f"It has {len(filled)} columns and no header that names them.", ADD_HEADER
        )
    target = texts[1] if len(texts) == 2 else None
    has_heading = bool(rows) and target is None and read_label("".join(rows[0][1])) == Label("source")
    # An empty last column may yet hold translations further down, which must not be passed over.
    width = max(filled, default=0) + 1 if target is None else width
    return Columns(asked, texts[0] if texts else 0, target, width, rows[0][0] if has_heading else 0)


def _has_text(rows: Sequence[Row], column: int) -> bool:
    cells = [cells[column] for _, cells in rows if column < len(cells) and sum(map(bool, cells)) > 1]
    return any(not _NOT_TEXT.fullmatch(cell) for cell in cells)


def _has_keys(rows: Sequence[Row], column: int) -> bool:
    return not any(" " in cells[column] for _, cells in rows if column < len(cells))
