"""Writes a corpus or a translation memory in any format, one segment at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from gzip import GzipFile
from importlib import import_module
from typing import BinaryIO

from retrieval.errors import FormatError
from retrieval.formats.exports import Export
from retrieval.formats.files import extension
from retrieval.formats.sides import UNDETERMINED, Languages
from retrieval.records import Segment
from retrieval.text.languages import normalise_language

_WRITERS = {
    ".tmx": ("xml.export", "write_tmx"),
    ".xlf": ("xml.export", "write_xliff"),
    ".xliff": ("xml.export", "write_xliff"),
    ".po": ("po.export", "write_po"),
    ".csv": ("text_export", "write_csv"),
    ".tsv": ("text_export", "write_tsv"),
    ".xlsx": ("xlsx_export", "write_xlsx"),
    ".jsonl": ("text_export", "write_jsonl"),
    ".txt": ("text_export", "write_plain"),
}

EXTENSIONS = tuple(_WRITERS)


def write_segments(
    segments: Iterable[Segment], stream: BinaryIO, *, name: str, source_language: str, target_language: str
) -> Counter[str]:
    """Write in the format of `name`'s extension, gzipped if it ends in `.gz`. The stream stays open.

    Returns how many segments lost something that the format cannot hold, by what they lost.
    """
    kind, gzipped = extension(name), name.lower().endswith(".gz")
    if kind not in _WRITERS or (gzipped and kind == ".xlsx"):
        remedy = f"End the name with one of {', '.join(EXTENSIONS)}."
        raise FormatError(name, None, "The name does not say which format to write.", remedy)
    module, function = _WRITERS[kind]
    write = getattr(import_module(f"retrieval.formats.{module}"), function)
    languages = Languages(
        *(
            tag if tag in ("", UNDETERMINED) else normalise_language(tag)
            for tag in (source_language, target_language)
        )
    )
    with GzipFile("", "wb", 6, stream) if gzipped else nullcontext(stream) as output:
        export = Export(name, output, languages)
        write(segments if languages.target else _untranslated(segments, name), export)
    return export.lost


def _untranslated(segments: Iterable[Segment], name: str) -> Iterator[Segment]:
    for segment in segments:
        if segment.target:
            raise FormatError(name, None, "The translations have no language.", "Give the target language.")
        yield segment
