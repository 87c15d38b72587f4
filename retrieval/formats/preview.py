"""The start of a file as it would be imported, with its raw rows where a person can correct the reading."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from time import monotonic

from retrieval.errors import FormatError, QuiltworkError
from retrieval.formats.extensions import reader_of
from retrieval.formats.files import File
from retrieval.formats.limits import MAX_SHEET_COLUMNS
from retrieval.formats.reading import Reading
from retrieval.formats.tables.delimited import Row
from retrieval.formats.tables.rows import sample_of
from retrieval.records import Progress, Segment

SHOWN = 8
PATIENCE_SECONDS = 15
_LONGEST_CELL = 300


@dataclass
class Preview:
    source_language: str = ""
    target_language: str = ""
    translated: bool = False
    is_prose: bool = False
    segments: list[Segment] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    """A table's first rows, each with its line, whether or not the table was understood."""
    columns: list[str] = field(default_factory=list)
    """The role of each of their columns."""
    header_row: int = 0
    unread: list[str] = field(default_factory=list)
    problem: str = ""
    """Why the file cannot be imported as it is understood now."""


class _OutOfTime(Exception):
    pass


def preview(open_reading: Callable[[Progress], Reading], file: File | None = None) -> Preview:
    """`file` is the one that the reading opens, if it opens only one. Its rest is not looked at."""
    deadline = monotonic() + PATIENCE_SECONDS

    def hurry(_: float) -> None:
        if monotonic() > deadline:
            raise _OutOfTime

    shown = Preview(rows=_first_rows(file) if file else [])
    shown.columns = ["ignore"] * max((len(cells) for _, cells in shown.rows), default=0)
    try:
        reading = open_reading(hurry)
        shown.source_language, shown.target_language = reading.source_language, reading.target_language
        shown.translated, shown.is_prose, shown.unread = reading.translated, reading.is_prose, reading.unread
        if reading.columns:
            roles = {column: role for role, column in reading.columns.roles.items()}
            shown.columns = [roles.get(column, "ignore") for column in range(len(shown.columns))]
            shown.header_row = reading.columns.header_line
        shown.segments += islice(reading, SHOWN)
    except QuiltworkError as error:
        shown.problem = str(error)
    except _OutOfTime:
        pass
    return shown


def _first_rows(file: File) -> list[Row]:
    sample: list[Row] = []
    with suppress(FormatError):  # Opening the reading meets the same error.
        if (reader := reader_of(file)) == "tables.rows":
            sample = sample_of(file)[1]
        elif reader == "tables.xlsx":
            from retrieval.formats.tables.xlsx import (
                chosen_sheets,
                open_sheets,
            )  # openpyxl is slow to import.

            with open_sheets(file) as sheets:
                sample = next((sheet.sample for sheet in chosen_sheets(sheets)), [])
    filled = islice(((line, cells) for line, cells in sample if any(cells)), SHOWN)
    return [(line, [cell[:_LONGEST_CELL] for cell in cells[:MAX_SHEET_COLUMNS]]) for line, cells in filled]
