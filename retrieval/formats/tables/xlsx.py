"""Excel workbooks. Every sheet is a table; if some have a header row, the others are passed over."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from retrieval.formats.contents import Contents
from retrieval.formats.files import File
from retrieval.formats.limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, MAX_WORKBOOK_BYTES
from retrieval.formats.lines import SAMPLE_LINES, check_characters
from retrieval.formats.packed.bundles import Bundle, survey_bundle
from retrieval.formats.packed.office import check_package
from retrieval.formats.sides import Languages
from retrieval.formats.tables.columns import find_header
from retrieval.formats.tables.corrected_columns import corrected_columns
from retrieval.formats.tables.delimited import Row
from retrieval.formats.tables.rows import segments_in_rows

_INVALID = "It is not a valid workbook.", "Open it and save it again as XLSX."


class Sheet:
    def __init__(self, file: File, worksheet: Any) -> None:
        self.file, self._worksheet = file, worksheet
        self._height = worksheet.max_row or MAX_SHEET_ROWS
        worksheet.reset_dimensions()  # Many programs state them wrongly, and openpyxl would stop short.
        rows = list(islice(self._rows(MAX_SHEET_COLUMNS), SAMPLE_LINES))
        self._width = max((c + 1 for _, cells in rows for c, cell in enumerate(cells) if cell), default=0)
        self.sample = [(line, cells[: self._width]) for line, cells in rows]

    def rows(self) -> Iterator[Row]:
        for count, row in enumerate(self._rows(self._width)):
            if self.file.progress and count % 1000 == 0:
                self.file.progress(min(1.0, row[0] / self._height))
            yield row

    def _rows(self, width: int) -> Iterator[Row]:
        with self.file.failing_as(*_INVALID):
            for line, values in enumerate(self._worksheet.iter_rows(max_col=width, values_only=True), 1):
                if line > MAX_SHEET_ROWS:
                    raise ValueError("a row beyond Excel's last")
                if values.count(None) < len(values):
                    yield line, [self._text(line, value) for value in values]

    def _text(self, line: int, value: object) -> str:
        if isinstance(value, str):
            return check_characters(self.file, line, unescape(value))
        if isinstance(value, date):
            return value.isoformat().removesuffix("T00:00:00")
        return "" if value is None else str(value)


def survey(file: File, asked: Languages) -> Contents:
    return survey_bundle(file, asked, partial(_open_bundle, file))


@contextmanager
def open_sheets(file: File) -> Iterator[list[Sheet]]:
    """The sheets that are not empty. A formula gives the value that the spreadsheet last showed."""
    check_package(file, MAX_WORKBOOK_BYTES)
    with file.open() as raw:
        with file.failing_as(*_INVALID), warnings.catch_warnings(action="ignore"):
            worksheets = load_workbook(raw, read_only=True, data_only=True, keep_links=False).worksheets
        sheets = []
        for place, worksheet in enumerate(worksheets):
            name = f"{file.name}, sheet {worksheet.title}" if len(worksheets) > 1 else file.name
            progress = file.progress_within(place / len(worksheets), 1 / len(worksheets))
            sheets.append(Sheet(replace(file, name=name, progress=progress), worksheet))
        yield [sheet for sheet in sheets if sheet.sample]


def chosen_sheets(sheets: list[Sheet]) -> list[Sheet]:
    return [sheet for sheet in sheets if find_header(sheet.sample)] or sheets


@contextmanager
def _open_bundle(file: File) -> Iterator[Bundle]:
    with open_sheets(file) as sheets:
        chosen = chosen_sheets(sheets)
        bundle = Bundle([(sheet.file, partial(_survey_sheet, sheet)) for sheet in chosen])
        if len(chosen) < len(sheets):
            bundle.passed_over["sheets without a header"] = len(sheets) - len(chosen)
        yield bundle


def _survey_sheet(sheet: Sheet, file: File, asked: Languages) -> Contents:
    columns = corrected_columns(file, sheet.sample, asked)
    translated = columns.target is not None
    return Contents(
        file,
        columns.languages,
        translated,
        lambda t: segments_in_rows(file, sheet.rows(), columns, t),
        columns=columns,
    )
