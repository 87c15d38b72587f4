"""Reads a table of ratings with the columns item, annotator and value: CSV, TSV or a workbook."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from unicodedata import normalize

from retrieval.evaluation.agreement import Rating
from retrieval.evaluation.study_levels import Level
from retrieval.formats.files import File, extension
from retrieval.formats.lines import first_lines, read_lines
from retrieval.formats.tables.delimited import TITLE_ROWS, Dialect, Row, find_dialect, read_rows

MAX_RATINGS = 2_000_000

_HEADINGS = {
    "item": ("item", "unit", "segment", "sentence", "task"),
    "annotator": ("annotator", "rater", "coder", "judge", "worker", "participant"),
    "value": ("value", "rating", "label", "score", "judgment", "judgement", "answer"),
}
_GAPS = {"", "_", "na", "n/a", "#n/a", "nan", "null"}
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?")
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")

Cells = tuple[File, int, str, str, str]


def read_ratings(file: File, level: Level) -> list[Rating]:
    """Gaps are left out. Labels that differ only in letter case are one label, as are 1 and 1.0."""
    rows = list(islice(_cells(file), MAX_RATINGS + 1))
    if len(rows) > MAX_RATINGS:
        raise file.error(None, f"It has more than {MAX_RATINGS:,} ratings.", "Take a sample of its items.")
    if not rows:
        raise file.error(None, "It holds no ratings.", "Put one on each row, under item, annotator, value.")
    texts = {row[-1] for row in rows}
    has_decimal_comma = any(
        "," in t and _NUMBER.fullmatch(t) and not _MAYBE_THOUSANDS.fullmatch(t) for t in texts
    )
    given: dict[tuple[str, str], tuple[int, float | str]] = {}
    for place, line, item, annotator, text in rows:
        value: float | str | None = _number(text)
        if level == "nominal":
            value = text if value is None or not _is_exact(text) else str(value)
        elif value is None:
            remedy = "Write the scale's steps as numbers, or use --level nominal for labels."
            raise place.error(line, f"“{text[:30]}” is not a number.", remedy)
        elif _MAYBE_THOUSANDS.fullmatch(text) and ("," in text) != has_decimal_comma:
            problem = f"The mark in “{text}” may part decimals or thousands."
            raise place.error(line, problem, "Use decimal points throughout, and no mark for thousands.")
        earlier, first = given.setdefault((item, annotator), (line, value))
        if first != value:
            problem = f"“{annotator[:30]}” gave “{item[:30]}” another value on line {earlier}."
            raise place.error(line, problem, "Keep one of the two rows.")
    return [Rating(*key, value) for key, (_, value) in given.items()]


def _number(text: str) -> float | None:
    number = float(text.replace(",", ".")) + 0.0 if _NUMBER.fullmatch(text) else math.inf
    return number if math.isfinite(number) else None


def _is_exact(text: str) -> bool:
    """Whether a label is a number that a float tells from its neighbours: not a code such as 1.10 or 1e2."""
    return re.fullmatch(r"[-+]?\d{1,15}([.,]0*|[.,]\d{0,9}[1-9])?", text) is not None


def _cells(file: File) -> Iterator[Cells]:
    if extension(file.name) == ".xlsx":
        from retrieval.formats.tables.xlsx import open_sheets  # openpyxl is slow to import.

        with open_sheets(file) as sheets:
            headed = [sheet for sheet in sheets if _header(sheet.sample)]
            for sheet in headed or sheets[:1]:
                yield from _under_header(sheet.file, sheet.sample, sheet.rows())
    else:
        sample = first_lines(file)
        dialect = find_dialect(sample) or Dialect(",")
        rows = read_rows(read_lines(file), dialect, file)
        yield from _under_header(file, list(read_rows(sample, dialect)), rows)


def _header(sample: Iterable[Row]) -> tuple[Row, list[int]] | None:
    for line, cells in islice((row for row in sample if any(row[1])), TITLE_ROWS):
        names = [re.sub(r"[\W_]", "", _tidy(cell).casefold()).removesuffix("id") for cell in cells]
        found = [[names.index(name) for name in known if name in names] for known in _HEADINGS.values()]
        if all(found):
            return (line, cells), [columns[0] for columns in found]
    return None


def _under_header(file: File, sample: list[Row], rows: Iterable[Row]) -> Iterator[Cells]:
    if not (header := _header(sample)):
        remedy = "Name three columns item, annotator and value, and put one rating on each row."
        raise file.error(None, "It has no header row that names the columns.", remedy)
    (header_line, headings), columns = header
    for line, cells in rows:
        if line <= header_line or cells == headings:
            continue
        if any(cells[len(headings) :]):
            problem = f"The row has {len(cells)} cells, but the header has {len(headings)}."
            raise file.error(line, problem, "Put double quotes around a value that holds the separator.")
        item, annotator, value = (_tidy(cells[column]) if column < len(cells) else "" for column in columns)
        if value.casefold() in _GAPS:
            continue
        if not item or not annotator:
            raise file.error(line, "The value has no item or no annotator.", "Fill in both on every row.")
        yield file, line, item, annotator, value.casefold().replace("−", "-")


def _tidy(cell: str) -> str:
    return " ".join(normalize("NFKC", cell).split())
