"""A run's results as JSON Lines, CSV or a workbook, each with the signature."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO

from django.http import FileResponse

from retrieval.errors import InputError
from retrieval.evaluation.tables import Value, csv_line
from retrieval.formats.limits import MAX_SHEET_ROWS
from webapp.corpora.downloads import spooled
from webapp.runs.models import Run
from webapp.runs.signatures import facts_of, options_in_words, signature_line

HEADER = [
    *("position", "input", "reference", "method", "best score", "band", "coverage"),
    *("rank", "source", "target", "corpus", "score", "plain score", "gain"),
]


def write_jsonl(run: Run, stream: BinaryIO) -> None:
    """Each line stands alone, and can be imported as an outside result."""
    options = {method["label"]: method["options"] for method in run.methods}
    for result in run.results.iterator(500):
        own = {"position": result.position, "reference": result.reference, "method": result.method}
        signature = {**run.signature, "options": options.get(result.method)}
        stream.write(json.dumps({**result.result, **own, "signature": signature}).encode() + b"\n")


def write_csv(run: Run, stream: BinaryIO) -> None:
    stream.write(("\ufeff" + csv_line([*HEADER, "signature"])).encode())
    for number, row in enumerate(_rows(run)):
        stream.write(csv_line([*row, None if number else signature_line(run)]).encode())


def write_xlsx(run: Run, stream: BinaryIO) -> None:
    from openpyxl import Workbook

    from retrieval.formats.xlsx_export import escaped, text_cell

    def add(row: list[Value]) -> None:
        sheet.append([text_cell(sheet, escaped(v)) if isinstance(v, str) else v for v in row])

    workbook = Workbook(write_only=True)
    for number, row in enumerate(_rows(run)):
        if number % (MAX_SHEET_ROWS - 1) == 0:
            sheet = workbook.create_sheet("Results")
            sheet.freeze_panes = "A2"
            sheet.append(HEADER)
        add(row)
    sheet = workbook.create_sheet("Signature")
    for fact in [*facts_of(run).items(), *((m["label"], options_in_words(m)) for m in run.methods)]:
        add(list(fact))
    workbook.save(stream)


WRITERS: dict[str, Callable[[Run, BinaryIO], None]] = {
    "jsonl": write_jsonl,
    "csv": write_csv,
    "xlsx": write_xlsx,
}


def download(run: Run, extension: str) -> FileResponse:
    if extension not in WRITERS:
        raise InputError(f"Choose one of these formats: {', '.join(WRITERS)}.")
    if run.state != Run.State.DONE:
        raise InputError("A run can be exported once it is done.")
    return spooled(f"run-{run.pk}.{extension}", partial(WRITERS[extension], run))[0]


def _rows(run: Run) -> Iterator[list[Value]]:
    """One for each match or example, and one for an input that got none."""
    for result in run.results.iterator(500):
        start: list[Value] = [result.position, result.input, result.reference, result.method]
        for rank, row in enumerate(result.rows or [{}], 1):
            own = [row.get(name) for name in ("source", "target", "corpus", "score", "plain_score", "gain")]
            yield [*start, result.score, result.band, result.coverage, rank if row else None, *own]
