"""Targets and their states, in the terms of XLIFF 1.2, XLIFF 2, Trados and memoQ."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lxml import etree

from retrieval.formats.documents.markup import Markup, prefix_of, with_attributes
from retrieval.formats.documents.spelling import Splice
from retrieval.formats.documents.units import Filling, Unit
from retrieval.formats.documents.xliff_candidates import ORIGIN, alt_trans, has_our_candidates, matches
from retrieval.formats.documents.xliff_tags import target_xml
from retrieval.formats.xml.units import Element, local_name
from retrieval.formats.xml.xliff import MEMOQ, NEEDS_REVIEW, has_text, marked_segments

_Attributes = dict[str, str | None]
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


@dataclass(frozen=True, slots=True)
class Slot:
    """Where a unit stands in the tree."""

    place: int
    unit: Unit
    key: str
    """The `mid` of a segment that is marked within its trans-unit."""
    source: Element
    target: Element | None
    trados: Element | None


_Fillings = list[tuple[Slot, Filling]]


def write_units(
    markup: Markup,
    slots: Mapping[Element, list[Slot]],
    fillings: Mapping[int, Filling],
    language: str,
    with_candidates: bool,
) -> list[Splice]:
    splices: list[Splice] = []
    unnamed: dict[Element, str] = {}
    for element, own in slots.items():
        given = [(slot, fillings[slot.place]) for slot in own if slot.place in fillings]
        filled = [(slot, filling) for slot, filling in given if filling.state]
        offered = [(slot, filling.candidates) for slot, filling in given if filling.candidates]
        if offered and (not with_candidates or has_our_candidates(element)):
            offered = []
        if not filled and not offered:
            continue
        if local_name(element) == "unit":
            ids = _segment_ids(element, [slot for slot, _ in offered])
            splices += _write_segments(markup, given, ids)
            splices += matches(markup, element, [(ids[slot.place], found) for slot, found in offered])
            unnamed[markup.root] = "trgLang"
        else:
            splices += _write_trans_unit(markup, element, own, filled) if filled else []
            splices += alt_trans(markup, element, [(slot.key, found) for slot, found in offered])
            unnamed.update((part, "target-language") for part in element.iterancestors("{*}file"))
    # XLIFF 2 forbids a target in a file that does not name its language, and tools ask the same of 1.2.
    return splices + [
        markup.change(e, {key: language}) for e, key in unnamed.items() if language and not e.get(key)
    ]


def _content(markup: Markup, slot: Slot, filling: Filling) -> str | None:
    """None where only the state changes, so that the text keeps its comments and tracked changes."""
    if filling.target == slot.unit.target:
        return None
    return target_xml(markup, slot.source, slot.unit, filling.target)


def _new_target(markup: Markup, source: Element, attributes: _Attributes, content: str) -> Splice:
    name = prefix_of(etree.QName(source).namespace, _parent(source)) + "target"
    opening = with_attributes(f"<{name}>", {"xml:space": source.get(_SPACE), **attributes})
    return markup.after(source, f"{opening}{content}</{name}>")


def _parent(element: Element) -> Element:
    return next(element.iterancestors())


def _segment_ids(unit: Element, slots: list[Slot]) -> dict[int, str]:
    """A candidate refers to its segment by id, so a segment without one is given one."""
    taken = {element.get("id") for element in unit.iter("{*}*")}
    unused = (name for number in range(1, len(taken) + len(slots) + 1) if (name := f"s{number}") not in taken)
    return {slot.place: _parent(slot.source).get("id") or next(unused) for slot in slots}


def _write_segments(markup: Markup, given: _Fillings, ids: dict[int, str]) -> Iterator[Splice]:
    for slot, filling in given:
        segment = _parent(slot.source)
        attributes: _Attributes = {} if segment.get("id") else {"id": ids.get(slot.place)}
        if filling.state:
            attributes["state"] = "translated" if filling.state == "translated" else "initial"
            attributes["subState"] = NEEDS_REVIEW if filling.state == "draft" else None
        yield markup.change(segment, attributes)
        if filling.state and (content := _content(markup, slot, filling)) is not None:
            if slot.target is None:
                yield _new_target(markup, slot.source, {}, content)
            else:
                yield markup.change(slot.target, {}, content)


def _write_trans_unit(
    markup: Markup, element: Element, own: list[Slot], filled: _Fillings
) -> Iterator[Splice]:
    children = {
        local_name(child): child for child in element.iterchildren("{*}source", "{*}seg-source", "{*}target")
    }
    target, segmented = children.get("target"), children.get("seg-source")
    states = {slot.place: slot.unit.state for slot in own} | {slot.place: f.state for slot, f in filled}
    attributes = _target_state(set(states.values()), [filling for _, filling in filled])
    yield markup.change(element, _unit_state(element, attributes["state"], filled[0][1]))
    for slot, filling in filled:
        if slot.trados is not None:
            yield markup.change(slot.trados, _trados_state(filling))
            if target is None or not target.get("state"):
                attributes = {}  # Trados would never update it.

    contents = {
        slot.key: xml for slot, filling in filled if (xml := _content(markup, slot, filling)) is not None
    }
    content = contents.get("")
    if segmented is not None and own[0].key and contents:
        content = _segmented_target(markup, segmented, target, contents)
    if target is not None:
        yield markup.change(target, attributes, content)
    elif content is not None:
        yield _new_target(markup, children["source"] if segmented is None else segmented, attributes, content)


def _segmented_target(
    markup: Markup, source: Element, target: Element | None, contents: dict[str, str]
) -> str:
    sources, targets = marked_segments(source), marked_segments(target)
    if target is None or not targets:
        # The tags and spaces between the segments belong in the target too.
        worded = {key: mark for key, mark in sources.items() if has_text(mark)}
        return markup.content(
            source, [markup.change(m, {}, contents.get(key, "")) for key, m in worded.items()]
        )
    splices, following = [], markup.places[target].content_end
    for key in reversed(sources):
        if key in targets:
            following = markup.places[targets[key]].start
            splices += [markup.change(targets[key], {}, contents[key])] if key in contents else []
        elif key in contents:
            splices.append(Splice(following, following, markup.change(sources[key], {}, contents[key]).text))
    return markup.content(target, reversed(splices))


def _target_state(states: set[str | None], fillings: list[Filling]) -> _Attributes:
    """XLIFF 1.2 has one state for all the segments of a trans-unit, so the least finished one decides."""
    state = (
        "needs-translation" if "empty" in states else "needs-review-translation" if "draft" in states else ""
    )
    lowest = min((filling.percent for filling in fillings if filling.percent), default=None)
    qualifier = None if lowest is None else "exact-match" if lowest == 100 else "fuzzy-match"
    return {"state": state or "translated", "state-qualifier": qualifier}


def _unit_state(element: Element, state: str | None, filling: Filling) -> _Attributes:
    attributes: _Attributes = {"approved": "no"} if element.get("approved") and state != "translated" else {}
    if element.get(f"{MEMOQ}status"):
        prefix = prefix_of(MEMOQ[1:-1], element)
        typed = {"translated": "ManuallyConfirmed", "draft": "PartiallyEdited"}.get(filling.state or "")
        attributes[f"{prefix}status"] = "PreTranslated" if filling.percent else typed or "NotStarted"
        if filling.percent:
            attributes[f"{prefix}percent"] = str(filling.percent)
    return attributes


def _trados_state(filling: Filling) -> _Attributes:
    return {
        "conf": {"translated": "Translated", "draft": "Draft"}.get(filling.state or ""),
        "origin": "tm" if filling.percent else "interactive",
        "origin-system": ORIGIN if filling.percent else None,
        "percent": str(filling.percent) if filling.percent else None,
    }
