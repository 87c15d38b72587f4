"""Files as HTTP responses, for pages and the API alike: any attachment, and the export of a corpus."""

import re
import tempfile
from collections.abc import Callable, Iterable
from typing import BinaryIO, TypeVar

from django.conf import settings
from django.http import FileResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from retrieval.errors import InputError
from retrieval.formats.writing import EXTENSIONS
from webapp.corpora.exporting import export_corpus
from webapp.corpora.models import Corpus

FORMATS = [extension.lstrip(".") for extension in EXTENSIONS]
OFFERED = [format for format in FORMATS if format != "xliff"]
"""For a list to choose from, where `xlf` stands for both spellings."""

# No browser displays this type, so nothing that users wrote is ever run as a page.
BYTES = "application/octet-stream"
Outcome = TypeVar("Outcome")


def file_name(name: str) -> str:
    """Without what a header or a file system would take for something else."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f\x7f]', "-", name)


def streamed(name: str, parts: Iterable[str | bytes]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, file_name(name))}
    return StreamingHttpResponse(parts, content_type=BYTES, headers=headers)


def spooled(name: str, write: Callable[[BinaryIO], Outcome]) -> tuple[FileResponse, Outcome]:
    """Written out in full first, so that a failure is an error and not a file cut short."""
    file = tempfile.TemporaryFile(dir=settings.HOME)  # noqa: SIM115  (the response closes it)
    outcome = write(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=file_name(name), content_type=BYTES), outcome


def download(corpus: Corpus, extension: str) -> tuple[FileResponse, str]:
    """The response, and what the format could not hold."""
    if extension not in FORMATS:
        raise InputError(f"Choose one of these formats: {', '.join(FORMATS)}.")
    name = f"{corpus.name}.{extension}"
    return spooled(name, lambda file: export_corpus(corpus, file, file_name(name)))
