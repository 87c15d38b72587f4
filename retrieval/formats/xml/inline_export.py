"""Inline tags, from a segment's text back into XML.

Tags that are valid in the format being written become its own elements. Any others, such as XLIFF's <g> in a
TMX, travel as the content of that format's codes, from which reading takes them out again.
"""

import re
from collections import Counter
from dataclasses import dataclass

from lxml import etree

from retrieval.errors import FormatError
from retrieval.formats.files import File
from retrieval.formats.xml.inline import CARRIER, CODES, escape, inline_text
from retrieval.formats.xml.units import Element

_ATTRIBUTES = r'(?:[ ][\w-]+="[^"<>]*")'
INLINE_TAG = re.compile(
    rf"""(?P<whole>
        <(?P<code>bpt|ept|ph|it|ut){_ATTRIBUTES}*>[^<]*+(?:<sub\b.{{0,2000}}?</sub>[^<]*+){{0,20}}</(?P=code)>
      | <(?:bpt|ept|ph|it|ut|x|bx|ex|sc|ec|sm|em|g|hi|mrk|pc){_ATTRIBUTES}+/>)
    | <(?P<start>g|hi|mrk|pc){_ATTRIBUTES}*>
    | </(?P<end>g|hi|mrk|pc)>""",
    re.VERBOSE | re.DOTALL,
)
_NO_FILE = File.of(b"", "")


@dataclass(frozen=True)
class TagSet:
    """A format's inline elements, and the codes that carry others' tags."""

    elements: dict[str, tuple[str, str]]
    """Each name's required and optional attributes."""
    pair_key: str
    opening: str
    closing: str
    standalone: str


TMX_TAGS = TagSet(
    {
        "bpt": ("i", "x type"),
        "ept": ("i", ""),
        "it": ("pos", "x type"),
        "ph": ("", "x assoc type"),
        "hi": ("", "x type"),
        "ut": ("", "x"),
        "sub": ("", "datatype type"),
    },
    pair_key="i",
    opening=f'<bpt i="{{0}}" x="{{0}}" type="{CARRIER}">{{1}}</bpt>',
    closing='<ept i="{0}">{1}</ept>',
    standalone=f'<ph x="{{0}}" type="{CARRIER}">{{1}}</ph>',
)
XLIFF_TAGS = TagSet(
    {
        "g": ("id", "ctype ts clone xid equiv-text"),
        "x": ("id", "ctype ts clone xid equiv-text"),
        "bx": ("id", "rid ctype ts clone xid equiv-text"),
        "ex": ("id", "rid ts xid equiv-text"),
        "bpt": ("id", "rid ctype ts crc xid equiv-text"),
        "ept": ("id", "rid ts crc xid equiv-text"),
        "ph": ("id", "ctype ts crc assoc xid equiv-text"),
        "it": ("id pos", "rid ctype ts crc xid equiv-text"),
        "mrk": ("mtype", "mid ts comment"),
        "sub": ("", "datatype ctype xid"),
    },
    pair_key="",
    opening=f'<bpt id="{{0}}" rid="{{0}}" ctype="{CARRIER}">{{1}}</bpt>',
    closing='<ept id="{0}" rid="{0}">{1}</ept>',
    standalone=f'<ph id="{{0}}" ctype="{CARRIER}">{{1}}</ph>',
)


def inline_xml(texts: list[str], tag_set: TagSet) -> list[str]:
    """The XML of a source and its target. The same tag gets the same number on both sides."""
    if not any("<" in text for text in texts):
        return [escape(text) for text in texts]
    native = [_native(text, tag_set) for text in texts]
    if all(xml is not None for xml in native):
        return [xml or "" for xml in native]
    numbers: dict[tuple[str, int], int] = {}
    return [_carried(text, tag_set, numbers) for text in texts]


def _with_tags(text: str, tags: list[re.Match[str]], markup: list[str]) -> str:
    ends = [0, *(tag.end() for tag in tags)]
    parts = (escape(text[end : tag.start()]) + xml for end, tag, xml in zip(ends, tags, markup, strict=False))
    return "".join(parts) + escape(text[ends[-1] :])


def _native(text: str, tag_set: TagSet) -> str | None:
    """The text's tags as they stand, provided that they are valid here and read back unchanged."""
    tags = list(INLINE_TAG.finditer(text))
    xml = _with_tags(text, tags, [tag[0] for tag in tags])
    try:
        root = etree.fromstring(f"<seg>{xml}</seg>")
        if inline_text(_NO_FILE, root) != text:
            return None
    except (etree.XMLSyntaxError, FormatError):
        return None
    if tags and not any(words.strip() for words in root.itertext()):
        return None
    if tag_set.pair_key:
        begins, ends = ([code.get(tag_set.pair_key, "") for code in root.iter(n)] for n in ("bpt", "ept"))
        if not sorted(set(begins)) == sorted(begins) == sorted(ends):
            return None
    return xml if all(_is_valid(element, tag_set) for element in root.iterdescendants()) else None


def _is_valid(element: Element, tag_set: TagSet) -> bool:
    if element.tag not in tag_set.elements or element.get("mtype") == "seg":
        return False
    required, optional = (set(names.split()) for names in tag_set.elements[element.tag])
    holds_code = element.tag not in CODES or all(child.tag == "sub" for child in element)
    return holds_code and required <= set(element.keys()) <= required | optional


def _carried(text: str, tag_set: TagSet, numbers: dict[tuple[str, int], int]) -> str:
    tags = list(INLINE_TAG.finditer(text))
    seen: Counter[str] = Counter()
    markup: list[str] = []
    unclosed: list[tuple[int, int]] = []
    for place, tag in enumerate(tags):
        if unclosed and tag["end"] == tags[unclosed[-1][0]]["start"]:
            start, number = unclosed.pop()
            markup[start] = tag_set.opening.format(number, escape(tags[start][0]))
            markup.append(tag_set.closing.format(number, escape(tag[0])))
            continue
        seen[tag[0]] += 1
        number = numbers.setdefault((tag[0], seen[tag[0]]), len(numbers) + 1)
        markup.append(tag_set.standalone.format(number, escape(tag[0])))
        if tag["start"]:
            unclosed.append((place, number))
    return _with_tags(text, tags, markup)
