"""Which reader a file's extension calls for."""

from importlib import import_module

from retrieval.formats.contents import Contents
from retrieval.formats.files import File, extension
from retrieval.formats.papers import prose, running_text
from retrieval.formats.sides import Languages
from retrieval.formats.tables.rows import is_table

# A module is imported when a file needs it, which keeps lxml and openpyxl out of every other start.
READERS = {
    ".tmx": "xml.tmx",
    **dict.fromkeys([".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"], "xml.xliff"),
    **dict.fromkeys([".po", ".pot"], "po.catalogue"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "tables.rows"),
    **dict.fromkeys([".xlsx", ".xlsm"], "tables.xlsx"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "tables.jsonl"),
    **dict.fromkeys([".zip", ".mqxlz"], "packed.archives"),
    **dict.fromkeys(prose.READERS, "papers.prose"),
}

LAYOUT_READERS = {"lines": "plain", "prose": "papers.running_text", "table": "tables.rows"}

# Read as plain text, these would fill a corpus with markup or noise.
_OTHER_FORMATS = ".7z .bz2 .doc .htm .html .mo .ods .odt .rar .rtf .sdltm .tar .tbx .tgz .xls .xz"


def survey_by_extension(file: File, asked: Languages) -> Contents:
    kind = extension(file.name)
    if kind in _OTHER_FORMATS.split():
        remedy = "Save or export it as TMX, XLIFF, PO, XLSX, CSV, TSV, JSONL, PDF, DOCX or plain text."
        raise file.error(None, f"Files of the type {kind} cannot be imported.", remedy)
    contents: Contents = import_module(f"retrieval.formats.{reader_of(file)}").survey(file, asked)
    return contents


def reader_of(file: File) -> str:
    """The name of the module that reads the file. A text file's content tells which."""
    kind = extension(file.name)
    if kind in READERS:
        return READERS[kind]
    start = file.head()[:2000].replace(b"\0", b"")
    if kind == ".xml" or b"<?xml " in start[:10]:
        return "xml.xliff" if b"<xliff" in start else "xml.tmx"
    if file.corrections.layout:
        return LAYOUT_READERS[file.corrections.layout]
    if file.corrections.separator or any(file.corrections.columns) or is_table(file):
        return "tables.rows"
    return "papers.running_text" if running_text.is_prose(file) else "plain"
