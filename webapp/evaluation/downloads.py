"""An evaluation's tables and plots as files, for the page and the API alike."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import Http404, StreamingHttpResponse

from webapp.corpora.downloads import streamed
from webapp.evaluation.keeping import findings_of
from webapp.evaluation.models import Evaluation

EVERYTHING = "all.zip"


def download(evaluation: Evaluation, name: str) -> StreamingHttpResponse:
    files = dict(findings_of(evaluation).files())
    if name != EVERYTHING and name not in files:
        raise Http404("There is no such file.")
    return streamed(f"run-{evaluation.run_id}-{name}", [files[name] if name in files else _zipped(files)])


def _zipped(files: dict[str, str]) -> bytes:
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()
