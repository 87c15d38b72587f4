"""Segments from the rows of a table: CSV, TSV, Excel's "Unicode text", or a sheet of a workbook."""

import re
from collections.abc import Iterable
from datetime import datetime

from retrieval.formats.contents import Contents, NumberedSegments, Tally
from retrieval.formats.corrections import SEPARATORS
from retrieval.formats.dates import read_date
from retrieval.formats.files import File
from retrieval.formats.lines import first_lines, read_lines
from retrieval.formats.papers.details import PAPER_DETAILS, with_paper
from retrieval.formats.sides import Languages
from retrieval.formats.tables.columns import Columns
from retrieval.formats.tables.corrected_columns import corrected_columns
from retrieval.formats.tables.delimited import Dialect, Row, find_dialect, read_rows
from retrieval.records import Segment

FORMULA = re.compile(r"'*[=+\-@\t\r]")
"""A cell that a spreadsheet would run. It is written behind an apostrophe, which reading takes off again."""


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell


def survey(file: File, asked: Languages) -> Contents:
    dialect, sample = sample_of(file)
    columns = corrected_columns(file, sample, asked)

    def read(tally: Tally) -> NumberedSegments:
        rows = (
            (line, list(map(unguarded, cells))) for line, cells in read_rows(read_lines(file), dialect, file)
        )
        return segments_in_rows(file, rows, columns, tally)

    return Contents(file, columns.languages, columns.target is not None, read, columns=columns)


def sample_of(file: File) -> tuple[Dialect, list[Row]]:
    lines = first_lines(file)
    given = SEPARATORS.get(file.corrections.separator)
    dialect = (find_dialect(lines, [given]) if given else find_dialect(lines)) or Dialect(given or "\t")
    return dialect, list(read_rows(lines, dialect))


def is_table(file: File) -> bool:
    """Whether a text file has tabs between words on most lines, as opposed to a few or as indents."""
    sample = [line.strip() for line in first_lines(file)]
    return find_dialect(sample, ["\t"]) is not None


def segments_in_rows(file: File, rows: Iterable[Row], columns: Columns, tally: Tally) -> NumberedSegments:
    position = 0
    for line, cells in rows:
        if line == columns.header_line or not any(cells):
            continue
        if line < columns.header_line:
            tally.skipped["above the header"] += 1
            continue
        if len(cells) < columns.width:
            cells += [""] * (columns.width - len(cells))
        elif any(cells[columns.width :]):
            problem = f"The row has {len(cells)} cells, but the table has {columns.width} columns."
            remedy = "Put double quotes around text that holds the separator, or remove the extra cells."
            raise file.error(line, problem, remedy)
        position += 1
        target = "" if columns.target is None else cells[columns.target]
        segment = Segment(cells[columns.source], target, position=position)
        details = {detail: cells[column] for detail, column in columns.details.items()}
        for detail, text in details.items():
            if detail not in PAPER_DETAILS:
                setattr(segment, detail, _date(file, line, text) if detail == "date" else text)
        yield line, with_paper(segment, details) if details else segment


def _date(file: File, line: int, text: str) -> datetime | None:
    date = read_date(text)
    if date is None and text.strip():
        remedy = "Write dates as 2026-01-31, or rename the column to leave them out."
        raise file.error(line, f"“{text[:30]}” is not a date whose day and month are certain.", remedy)
    return date
