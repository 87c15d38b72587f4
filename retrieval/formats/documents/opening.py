"""Opens a document by its extension."""

from pathlib import Path

from retrieval.formats.documents.docx import DocxDocument
from retrieval.formats.documents.po import PoDocument
from retrieval.formats.documents.text import TextDocument
from retrieval.formats.documents.units import MAX_DOCUMENT_BYTES, Document
from retrieval.formats.documents.xliff import XliffDocument
from retrieval.formats.extensions import READERS
from retrieval.formats.files import File, extension
from retrieval.formats.labels import language_of_name
from retrieval.formats.sides import Languages


def open_document(
    content: str | Path | bytes,
    *,
    name: str = "",
    source_language: str = "",
    target_language: str = "",
    sentences: bool | None = None,
) -> Document:
    """`content` is a path, or the bytes of a file called `name`.

    A document that states other languages than these is refused. `sentences` says whether paragraphs are
    split: by default Word's are, and the lines of a text file are not.
    """
    file = (
        File.of(content, name) if isinstance(content, bytes) else File.at(content, name or Path(content).name)
    )
    file.check_size(file.size, MAX_DOCUMENT_BYTES)
    document = _open(file, Languages.given(source_language, target_language), sentences)
    if not document.units:
        raise file.error(None, "It holds no text to translate.", "Check that it is the right file.")
    return document


def _open(file: File, languages: Languages, sentences: bool | None) -> Document:
    kind = extension(file.name)
    if READERS.get(kind) == "xml.xliff" or kind in (".mqxlz", ".xml"):
        return XliffDocument(file, languages)
    if READERS.get(kind) == "po.catalogue":
        return PoDocument(file, languages)
    if kind in (".docx", ".docm", ".dotx"):
        return DocxDocument(file, languages, sentences is not False)
    if kind in ("", ".txt", ".text") or (kind not in READERS and language_of_name(file.name)):
        return TextDocument(file, languages, bool(sentences))
    remedy = "Save or export it as XLIFF, PO, DOCX or plain text (.txt)."
    raise file.error(None, f"Files of the type {kind} cannot be translated.", remedy)
