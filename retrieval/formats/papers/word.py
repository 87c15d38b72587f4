"""Word documents, with tracked changes read as accepted."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO

import docx
from docx.document import Document
from docx.oxml.ns import qn

from retrieval.formats.files import File
from retrieval.formats.limits import MAX_PAPER_BYTES
from retrieval.formats.packed.office import check_package
from retrieval.formats.papers.paper import GAP, Text, check_length, describe
from retrieval.formats.papers.sections import is_appendix, without_references
from retrieval.formats.xml.units import Element

_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_NOT_READ = {qn(tag) for tag in ("w:pPr", "w:del", "w:moveFrom", "w:txbxContent")}
_TITLE_BLOCK = ("title", "author", "date")
_NOT_PROSE = ("heading", "toc", "caption", "bibliography", "endnote bibliography", "subtitle", "source code")


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: str
    in_table: bool


def read(file: File) -> Iterator[Text]:
    document = open_document(file)
    title, authors, date = document.core_properties.title, [], ""
    prose = []
    body = (
        paragraph
        for paragraph in paragraphs_of(file, document, GAP)
        if not paragraph.in_table or paragraph.style in _TITLE_BLOCK
    )
    for paragraph in without_references(body, lambda paragraph: paragraph.text, _starts_section):
        if paragraph.style == "title":
            title = paragraph.text
        elif paragraph.style == "author":
            authors.append(paragraph.text)
        elif paragraph.style == "date":
            date = paragraph.text
        elif not paragraph.style.startswith(_NOT_PROSE):
            prose.append(paragraph.text)
    # The author and the date in a file's properties are those of whoever saved it, so they are not used.
    yield Text(describe(file.own_name, title, ", ".join(authors), date), prose)


def _starts_section(paragraph: Paragraph, _references: Paragraph) -> bool:
    return paragraph.style.startswith("heading") or is_appendix(paragraph.text)


def open_document(file: File) -> Document:
    check_package(file, MAX_PAPER_BYTES)
    with file.failing_as("It is not a Word document.", "Open it and save it again as DOCX."):
        return docx.Document(BytesIO(file.quiet().whole(MAX_PAPER_BYTES)))


def paragraphs_of(file: File, document: Document, formula: str | None = None) -> Iterator[Paragraph]:
    """A formula is replaced by `formula` or, without one, gives its characters."""
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    size = 0
    for element in document.element.body.iter(qn("w:p")):
        ancestors = {ancestor.tag for ancestor in element.iterancestors()}
        if ancestors.isdisjoint(_NOT_READ):
            text = "".join(_pieces(element, formula))
            size += len(text) + 1
            check_length(file, size)
            yield Paragraph(text, styles.get(element.style, ""), qn("w:tc") in ancestors)


def _pieces(element: Element, formula: str | None) -> Iterator[str]:
    waiting = list(reversed(element))
    while waiting:
        child = waiting.pop()
        if child.tag in (qn("w:t"), qn("m:t")):
            yield child.text or ""
        elif child.tag == qn("m:oMath") and formula is not None:
            yield formula
        elif child.tag in _CHARACTERS:
            yield _CHARACTERS[child.tag]
        elif child.tag not in _NOT_READ:
            waiting += reversed(child)
