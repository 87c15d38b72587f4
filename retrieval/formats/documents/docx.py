"""A Word document: its body with tables and text boxes, then its headers, footers, footnotes and endnotes.

A translation takes the place of its sentence. A paragraph without one is not touched.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from lxml import etree

from retrieval.formats.documents.docx_pieces import Piece, sentences_of
from retrieval.formats.documents.docx_runs import runs_xml
from retrieval.formats.documents.docx_sentence import Sentence
from retrieval.formats.documents.markup import Markup
from retrieval.formats.documents.packages import read_parts, repack
from retrieval.formats.documents.spelling import Splice, spliced
from retrieval.formats.documents.units import Document, Filling
from retrieval.formats.files import File
from retrieval.formats.sides import Languages
from retrieval.formats.xml.units import Element

# The ends of their content types, and what a translator is told about a segment from there.
_PARTS = {
    ".main+xml": "",
    ".header+xml": "Header",
    ".footer+xml": "Footer",
    ".footnotes+xml": "Footnote",
    ".endnotes+xml": "Endnote",
}


@dataclass(frozen=True, slots=True)
class _Stretch:
    pieces: list[Piece]
    sentence: Sentence | None = None
    place: int = -1


class DocxDocument(Document):
    keeps_source = False

    def __init__(self, file: File, languages: Languages, sentences: bool) -> None:
        super().__init__(file, languages)
        self._sentences = sentences
        files = read_parts(file, (".xml",))
        types = Markup(files["[Content_Types].xml"]).root if "[Content_Types].xml" in files else []
        paths = {entry.get("PartName", "").lstrip("/"): entry.get("ContentType", "") for entry in types}
        self._parts: dict[str, tuple[Markup, dict[Element, list[_Stretch]]]] = {}
        for ending, note in _PARTS.items():
            for path in sorted(files.keys() & paths.keys()):
                if "word" in paths[path] and paths[path].endswith(ending):
                    markup = Markup(files[path])
                    self._parts[path] = markup, self._add_paragraphs(markup.root, note)
        if not self._parts:
            raise file.error(None, "It is not a Word document.", "Save it from Word as .docx.")

    def _add_paragraphs(self, root: Element, note: str) -> dict[Element, list[_Stretch]]:
        paragraphs: dict[Element, list[_Stretch]] = defaultdict(list)
        # Word stores a text box twice, once for older programs. Both copies get the one translation.
        boxed: dict[tuple[Element | None, str], int] = {}
        for paragraph in root.iter(f"{{{etree.QName(root).namespace}}}p"):
            if next(paragraph.iterancestors("{*}pPr", "{*}rPr", "{*}t"), None) is not None:
                raise self.file.error(None, "A paragraph is out of place.", "Save it again from Word.")
            box = next(paragraph.iterancestors("{*}AlternateContent"), None)
            is_copy = box is not None and next(paragraph.iterancestors("{*}Fallback"), None) is not None
            has_field = next(paragraph.iter("{*}fldChar", "{*}fldSimple"), None) is not None
            # A field's figure, such as a page number, is Word's to write.
            is_wording = str.isalpha if has_field else str.isalnum
            for is_segment, pieces in sentences_of(
                self.file, paragraph, self.languages.source, self._sentences
            ):
                if not is_segment or not any(is_wording(c) for piece in pieces for c in piece.text):
                    paragraphs[paragraph].append(_Stretch(pieces))
                    continue
                sentence = Sentence(pieces)
                sentence.unit.note, key = note, (box, sentence.unit.source)
                if not is_copy or key not in boxed:
                    boxed[key] = self._add(sentence.unit)
                paragraphs[paragraph].append(_Stretch(pieces, sentence, boxed[key]))
        return paragraphs

    def _write(self, fillings: Mapping[int, Filling]) -> bytes | None:
        filled = {place: filling for place, filling in fillings.items() if filling.target.strip()}
        changed = {
            path: markup.encode(splices)
            for path, (markup, paragraphs) in self._parts.items()
            if (splices := _write_paragraphs(markup, paragraphs, filled))
        }
        return repack(self.file, changed) if changed else None


def _write_paragraphs(
    markup: Markup, paragraphs: dict[Element, list[_Stretch]], fillings: Mapping[int, Filling]
) -> list[Splice]:
    written: dict[Element, Splice] = {}

    def spell(element: Element) -> str:
        """A text box takes along the paragraphs inside it, which are written first."""
        inner = [written.pop(paragraph) for paragraph in element.iter("{*}p") if paragraph in written]
        return spliced(markup.text, inner, markup.places[element].start, markup.places[element].end)

    for paragraph, stretches in reversed(paragraphs.items()):
        if any(stretch.place in fillings for stretch in stretches):
            parts = [markup.whole(properties) for properties in paragraph.iterchildren("{*}pPr")]
            for stretch in stretches:
                if stretch.sentence and (filling := fillings.get(stretch.place)):
                    pieces = stretch.sentence.translated(filling.target)
                    parts.append(runs_xml(markup, pieces, spell, draft=filling.state == "draft"))
                else:
                    parts.append(runs_xml(markup, stretch.pieces, spell, draft=False))
            written[paragraph] = markup.change(paragraph, {}, "".join(parts))
    return list(written.values())
