"""Word documents, with tracked changes read as accepted."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO

import docx
from docx.document import Document
from docx.oxml.ns import qn

from retrieval.formats.files import File
from retrieval.formats.limits import MAX_PAPER_BYTES
from retrieval.formats.packed.zips import open_zip
from retrieval.formats.papers.paper import GAP, Text, check_length, describe, whole_bytes
from retrieval.formats.papers.sections import is_back_matter
from retrieval.formats.xml.units import Element, read_units

_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_NOT_READ = {qn(tag) for tag in ("w:pPr", "w:del", "w:moveFrom", "w:txbxContent")}
_NOT_PROSE = ("toc", "caption", "bibliography", "endnote bibliography", "subtitle", "source code")


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: str
    in_table: bool


def read(file: File) -> Iterator[Text]:
    document = open_document(file)
    title, authors, date = document.core_properties.title, [], ""
    prose, reading = [], True
    for paragraph in paragraphs_of(file, document, GAP):
        if paragraph.style == "title":
            title = paragraph.text
        elif paragraph.style == "author":
            authors.append(paragraph.text)
        elif paragraph.style == "date":
            date = paragraph.text
        elif is_back_matter(paragraph.text) or paragraph.style.startswith("heading"):
            reading = not is_back_matter(paragraph.text)
        elif reading and not paragraph.in_table and not paragraph.style.startswith(_NOT_PROSE):
            prose.append(paragraph.text)
    # The author and the date in a file's properties are those of whoever saved it, so they are not used.
    yield Text(describe(file.own_name, title, ", ".join(authors), date), prose)


def open_document(file: File) -> Document:
    # python-docx sets no limits of its own, so the XML that it will read goes through ours first.
    with open_zip(file, MAX_PAPER_BYTES) as members:
        for path, member in members.items():
            if path.endswith((".xml", ".rels")):
                for _ in read_units(member.quiet(), ["p"]):
                    pass
    data = whole_bytes(file)
    try:
        return docx.Document(BytesIO(data))
    except Exception as error:  # python-docx raises whatever a damaged file happens to cause.
        raise file.error(None, "It is not a Word document.", "Open it and save it again as DOCX.") from error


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
