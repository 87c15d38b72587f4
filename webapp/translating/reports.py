"""An analysis as people read it: on the page, in the terminal and in a spreadsheet."""

import csv
from collections.abc import Iterator
from io import StringIO
from typing import Any

from django.http import StreamingHttpResponse

from retrieval.errors import InputError
from retrieval.translating.bands import Counts, weigh
from webapp.corpora.downloads import streamed
from webapp.translating.models import Document

COLUMNS = {
    "segments": "Segments",
    "words": "Words",
    "characters": "Characters",
    "weight": "Weight (%)",
    "weighted_words": "Weighted words",
    "paraphrased_words": "Words lifted by paraphrases",
    "covered_words": "Words covered",
}
_NAMES = {"context": "Context match", "repetitions": "Repetitions", "none": "No match"}


def band_name(band: str) -> str:
    return _NAMES.get(band) or f"{band}%"


def analysis_of(document: Document) -> dict[str, Any] | None:
    if document.counts is None:
        return None
    counts = {band: Counts(**each) for band, each in document.counts.items()}
    return weigh(counts, document.weights, document.has_gains)


def table(analysis: dict[str, Any]) -> Iterator[list[Any]]:
    """The headings, a row for each band, and the total."""
    columns = [column for column in COLUMNS if column in analysis["bands"][0]]
    yield ["Band", *(COLUMNS[column] for column in columns)]
    for row in analysis["bands"]:
        yield [band_name(row["band"]), *(row[column] for column in columns)]
    yield ["Total", *(analysis["total"].get(column, "") for column in columns)]


def as_csv(analysis: dict[str, Any]) -> str:
    csv.writer(text := StringIO(), lineterminator="\n").writerows(table(analysis))
    return text.getvalue()


def download_analysis(document: Document) -> StreamingHttpResponse:
    if (analysis := analysis_of(document)) is None:
        raise InputError("The document has not been analysed yet.")
    return streamed(f"{document.name} analysis.csv", [as_csv(analysis)])
