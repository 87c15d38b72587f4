"""An XLIFF file as a document. `xliff_writing` writes it back."""

from collections.abc import Mapping

from lxml import etree

from retrieval.formats.documents.markup import Markup
from retrieval.formats.documents.packages import read_parts, repack
from retrieval.formats.documents.units import Document, Filling, State, Unit, languages_agree
from retrieval.formats.documents.xliff_tags import accepted, tags_in
from retrieval.formats.documents.xliff_writing import Slot, write_units
from retrieval.formats.files import File, extension
from retrieval.formats.sides import Languages
from retrieval.formats.xml.inline import inline_text
from retrieval.formats.xml.units import Element, line_of, local_name, require_root
from retrieval.formats.xml.xliff import (
    MEMOQ,
    SDL,
    UNTOUCHED_STATES,
    has_text,
    segment_pairs,
    trados_marks,
    unit_details,
    unit_languages,
)

_MEMOQ_DRAFTS = ("notstarted", "partiallyedited", "pretranslated", "machinetranslated", "rejected")
_NESTED = etree.XPath(
    "boolean(.//*[local-name()='trans-unit' or local-name()='unit'] | .//*[@mtype='seg']//*[@mtype='seg'])"
)
_TRADOS_DONE = ("Translated", "ApprovedTranslation", "ApprovedSignOff")


class XliffDocument(Document):
    def __init__(self, file: File, languages: Languages) -> None:
        super().__init__(file, languages)
        self._path = ""
        if extension(file.name) == ".mqxlz":
            parts = read_parts(file, (".mqxliff",))
            if len(parts) != 1:
                raise file.error(None, "It does not hold one memoQ document.", "Export it from memoQ again.")
            [(self._path, file)] = parts.items()
        require_root(file, "xliff")
        self._markup = Markup(file)
        root = self._markup.root
        self.holds_candidates = not {SDL[1:-1], MEMOQ[1:-1]} & set(root.nsmap.values())
        self._slots: dict[Element, list[Slot]] = {}
        namespace = root.tag.removesuffix("xliff")
        stated = {
            unit: unit_languages(root, unit)
            for unit in root.iter(f"{namespace}trans-unit", f"{namespace}unit")
        }
        if stated and not any(languages_agree(pair, languages) for pair in set(stated.values())):
            raise self._other_languages(next(iter(stated.values())))
        for element, pair in stated.items():
            self._add_segments(element, locked=not languages_agree(pair, languages) or _is_locked(element))

    def _add_segments(self, element: Element, locked: bool) -> None:
        if _NESTED(element):
            problem = "The unit holds another unit, or a segment within a segment."
            raise self.file.error(line_of(element), problem, "Export the file again.")
        trados = trados_marks(element)
        notes = (note for note in element.iter("{*}note") if not list(note.iterancestors("{*}alt-trans")))
        context, note = unit_details(element).context, " ".join(note.text or "" for note in notes).strip()
        for key, source, target in segment_pairs(element):
            if source is None or not has_text(shown := accepted(source)):
                continue
            marks = trados.get(key)
            unit = Unit(inline_text(self.file, shown), context=context, note=note)
            unit.tags = tags_in(self.file, shown)
            unit.locked = locked or (marks is not None and marks.get("locked") == "true")
            if target is not None and has_text(translation := accepted(target)):
                text = inline_text(self.file, translation)
                unit.state = _state(element, target, marks, is_copy=text == unit.source)
                unit.target = "" if unit.state == "empty" else text
            slot = Slot(self._add(unit, line_of(element)), unit, key, source, target, marks)
            self._slots.setdefault(element, []).append(slot)

    def _write(self, fillings: Mapping[int, Filling]) -> bytes | None:
        splices = write_units(
            self._markup, self._slots, fillings, self.languages.target, self.holds_candidates
        )
        if not splices:
            return None
        data = self._markup.encode(splices)
        return repack(self.file, {self._path: data}) if self._path else data


def _is_locked(unit: Element) -> bool:
    stated = (element.get("translate") for element in (unit, *unit.iterancestors()))
    return next(filter(None, stated), "yes") == "no" or unit.get(f"{MEMOQ}locked") in ("locked", "true")


def _state(unit: Element, target: Element, trados: Element | None, is_copy: bool) -> State:
    holders = (e for e in (target, *target.iterancestors()) if local_name(e) in ("target", "segment"))
    state = next(filter(None, (holder.get("state") for holder in holders)), "")
    memoq = unit.get(f"{MEMOQ}status", "").lower()
    if is_copy and (state in UNTOUCHED_STATES or memoq == "notstarted"):
        return "empty"
    if trados is not None:
        return "translated" if trados.get("conf") in _TRADOS_DONE else "draft"
    unfinished = state in UNTOUCHED_STATES or state.startswith("needs-") or memoq in _MEMOQ_DRAFTS
    return "draft" if unfinished and state != "translated" else "translated"
