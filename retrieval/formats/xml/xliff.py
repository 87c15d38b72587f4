"""XLIFF 1.1, 1.2 and 2.x, with what Trados (SDLXLIFF) and memoQ add to them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from lxml import etree

from retrieval.formats.contents import FUZZY, NO_TRANSLATION, Contents, NumberedSegments, Tally
from retrieval.formats.dates import read_date
from retrieval.formats.files import File
from retrieval.formats.papers.details import PAPER_DETAILS, with_paper
from retrieval.formats.sides import Languages, choose_sides, settle_pair, stated_language
from retrieval.formats.xml.inline import inline_text
from retrieval.formats.xml.units import SURVEYED_UNITS, XML_LANG, Element, line_of, read_units, require_root
from retrieval.records import Segment

_UNITS = ["trans-unit", "unit"]
SDL = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
MEMOQ = "{MQXliff}"
UNTOUCHED_STATES = ("new", "needs-translation", "initial")
NEEDS_REVIEW = "quiltwork:needs-review"
"""XLIFF 2 has no state for a draft, so a pre-translation gives it this subState."""

_Pair = tuple[str, Element | None, Element | None]
"""A segment's id within its unit, its source and its target."""


def survey(file: File, asked: Languages) -> Contents:
    root = require_root(file, "xliff")
    stated: tuple[str, str] = "", ""
    has_targets = False
    for place, unit in enumerate(islice(read_units(file.quiet(), _UNITS), SURVEYED_UNITS)):
        has_targets = next(unit.iter("{*}target"), None) is not None
        if place == 0 or has_targets:
            stated = unit_languages(root, unit)
        if has_targets or stated[1]:
            break
    languages = settle_pair(file, stated, asked)
    translated = has_targets or bool(stated[1])
    return Contents(file, languages, translated, lambda tally: _read(file, root, languages, tally))


def unit_languages(root: Element, unit: Element) -> tuple[str, str]:
    part = next(unit.iterancestors("{*}file"), root)
    source = part.get("source-language") or root.get("srcLang") or _own_language(unit, "source")
    target = part.get("target-language") or root.get("trgLang") or _own_language(unit, "target")
    return stated_language(source), stated_language(target)


def _own_language(unit: Element, side: str) -> str | None:
    return next((child.get(XML_LANG) for child in unit.iterchildren(f"{{*}}{side}")), None)


def _read(file: File, root: Element, languages: Languages, tally: Tally) -> NumberedSegments:
    position = 0
    for unit in read_units(file, _UNITS):
        tags = unit_languages(root, unit)
        sides = choose_sides(tags, languages)
        details = unit_details(unit)
        trados = trados_marks(unit)
        if trados:
            accept_tracked_changes(unit)
        for key, source, target in segment_pairs(unit):
            position += 1
            texts = _text(file, source), _text(file, target)
            if sides is None:
                tally.skip_languages(tags)
            elif target is not None and (reason := _reason_to_skip(target, is_copy=texts[0] == texts[1])):
                tally.skipped[reason] += 1
            else:
                segment = replace(details, source=texts[sides[0]], target=texts[sides[1]], position=position)
                if (marks := trados.get(key)) is not None:
                    _add_trados_details(segment, marks)
                yield line_of(unit), segment


def segment_pairs(unit: Element) -> Iterator[_Pair]:
    children = {child.tag: child for child in unit}
    namespace = unit.tag[: unit.tag.find("}") + 1]
    for segment in unit.iterchildren(f"{namespace}segment"):
        yield "", segment.find(f"{namespace}source"), segment.find(f"{namespace}target")
    if unit.tag == f"{namespace}unit":
        return
    source, segmented, target = (
        children.get(namespace + name) for name in ("source", "seg-source", "target")
    )
    sources, targets = marked_segments(segmented), marked_segments(target)
    if sources and (targets or not has_text(target)):
        yield from ((key, mark, targets.get(key)) for key, mark in sources.items())
    else:
        yield "", source, target


def marked_segments(side: Element | None) -> dict[str, Element]:
    marks = [] if side is None else [mark for mark in side.iter("{*}mrk") if mark.get("mtype") == "seg"]
    return {mark.get("mid") or f"#{place}": mark for place, mark in enumerate(marks)}


def has_text(side: Element | None) -> bool:
    return side is not None and any(text.strip() for text in side.itertext())


def _text(file: File, side: Element | None) -> str:
    """Tools leave a unit of bare tags wherever a document has no words, and that is no segment."""
    return inline_text(file, side) if side is not None and has_text(side) else ""


def _reason_to_skip(target: Element, is_copy: bool) -> str:
    state = target.get("state") or next((s.get("state", "") for s in target.iterancestors("{*}segment")), "")
    if is_copy and state in UNTOUCHED_STATES:
        return NO_TRANSLATION
    if state == "initial" and any(s.get("subState") == NEEDS_REVIEW for s in target.iterancestors()):
        return FUZZY
    return FUZZY if state.startswith("needs-") and target.get("state-qualifier") == "fuzzy-match" else ""


def unit_details(unit: Element) -> Segment:
    contexts = {
        context.get("context-type"): context.text or ""
        for group in unit.iterchildren("{*}context-group")
        for context in group.iterchildren("{*}context")
    }
    segment = Segment(
        "",
        context=unit.get("resname") or unit.get("name") or contexts.get("x-mmq-context", ""),
        document=next((part.get("original", "") for part in unit.iterancestors("{*}file")), ""),
        author=contexts.get("x-author") or unit.get(f"{MEMOQ}lastchanginguser", ""),
        date=read_date(contexts.get("x-date") or unit.get(f"{MEMOQ}lastchangedtimestamp")),
    )
    return with_paper(segment, {name: contexts.get(f"x-{name}", "") for name in PAPER_DETAILS})


def trados_marks(unit: Element) -> dict[str, Element]:
    """What Trados says of each segment, by the segment's id, in which it may spell a space as `_x0020_`."""
    marks = {element.get("id", ""): element for element in unit.iter(f"{SDL}seg") if element.get("id")}
    return marks | {key.replace(" ", "_x0020_"): element for key, element in marks.items()}


def _add_trados_details(segment: Segment, marks: Element) -> None:
    values = {value.get("key"): value.text or "" for value in marks.iterchildren(f"{SDL}value")}
    segment.author = values.get("last_modified_by") or values.get("created_by", "")
    with suppress(ValueError):
        date = values.get("modified_on") or values.get("created_on", "")
        segment.date = datetime.strptime(date, "%m/%d/%Y %H:%M:%S").replace(tzinfo=UTC)


def accept_tracked_changes(unit: Element) -> None:
    """Trados wraps deletions, insertions, comments and bookmarks in marks that are no part of the text."""
    for mark in list(unit.iter("{*}mrk")):
        if (kind := mark.get("mtype", "")).startswith("x-sdl-"):
            mark.tag = "dropped" if kind.endswith("-deleted") else "unwrapped"
    etree.strip_elements(unit, "dropped", with_tail=False)
    etree.strip_tags(unit, "unwrapped")
