"""The inline tags of an XLIFF source: as people see them, and as the file spells them."""

from collections.abc import Iterator
from copy import deepcopy

from retrieval.formats.documents.markup import Markup
from retrieval.formats.documents.tags import NO_TAGS, Tags
from retrieval.formats.documents.units import Unit
from retrieval.formats.files import File
from retrieval.formats.xml.inline import CODES, escape, inline_text
from retrieval.formats.xml.units import Element, local_name
from retrieval.formats.xml.xliff import accept_tracked_changes

_PARTING = "\ufdd0"  # A noncharacter, which XML allows and no text holds.


def accepted(side: Element) -> Element:
    """Its text with Trados's tracked changes accepted. The tree itself must stay as the file has it."""
    if len(side) and any(mark.get("mtype", "").startswith("x-sdl-") for mark in side.iter("{*}mrk")):
        accept_tracked_changes(side := deepcopy(side))
    return side


def tags_in(file: File, source: Element) -> Tags:
    if not len(source):
        return NO_TAGS
    _blank(blank := deepcopy(source))
    return Tags(inline_text(file, blank).split(_PARTING)[1:-1])


def target_xml(markup: Markup, source: Element, unit: Unit, target: str) -> str:
    """The target's text with the source's own markup for each tag."""
    spelled = list(_spelled(markup, source))
    parts = unit.tags.arrange(unit.source, target) if target else []
    return "".join(escape(part) if isinstance(part, str) else spelled[part] for part in parts)


def _wraps(tag: Element) -> bool:
    return local_name(tag) not in CODES and bool(tag.text or len(tag))


def _blank(element: Element) -> None:
    element.text = _PARTING
    for child in element:
        if _wraps(child):
            _blank(child)
        child.tail = _PARTING


def _spelled(markup: Markup, element: Element) -> Iterator[str]:
    for child in element:
        if (kind := child.get("mtype", "")).startswith("x-sdl-"):
            yield from () if kind.endswith("-deleted") else _spelled(markup, child)
        elif _wraps(accepted(child)):
            opening, closing = markup.edges(child)
            yield from (opening, *_spelled(markup, child), closing)
        else:
            yield markup.whole(child)
