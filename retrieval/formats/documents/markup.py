"""An XML tree that knows where its elements stand in the file's text.

A serialiser would respell quotes, entities, empty elements and line ends. So changes are spliced in.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from lxml import etree

from retrieval.formats.documents.spelling import Splice, decode, marked_encoding, spliced
from retrieval.formats.documents.units import MAX_DOCUMENT_MARKUP, SPLIT_IT, read_whole
from retrieval.formats.files import File
from retrieval.formats.xml.inline import escape_attribute
from retrieval.formats.xml.units import Element, read_tree

# Enough for XML that lxml has accepted. A declaration ends where its internal subset starts.
_MARKUP = re.compile(
    r"""<!--.*?--> | <!\[CDATA\[.*?]]> | <\?.*?\?> | <!(?:[^>\["']++|"[^"]*+"|'[^']*+')*+[>\[]
      | <(?P<closing>/)?(?P<name>[^\s/>]++)(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""",
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_UNMARKED = {b"<\0": "utf-16-le", b"\0<": "utf-16-be"}


class Place(NamedTuple):
    name: str
    """With its prefix, as written."""
    start: int
    content_start: int
    content_end: int
    end: int


class Markup:
    def __init__(self, file: File) -> None:
        self.file, self._data = file, read_whole(file.quiet())
        if sum(map(self._data.count, b"<=&")) > MAX_DOCUMENT_MARKUP:
            raise file.error(None, f"It has more than {MAX_DOCUMENT_MARKUP:,} tags and attributes.", SPLIT_IT)
        self.root = read_tree(file)
        declared: str = self.root.getroottree().docinfo.encoding or "utf-8"
        self._encoding = marked_encoding(self._data) or _UNMARKED.get(self._data[:2], declared)

    @cached_property
    def text(self) -> str:
        return decode(self.file, self._data, self._encoding)

    @cached_property
    def places(self) -> dict[Element, Place]:
        elements = self.root.iter(etree.Element)
        places: dict[Element, Place] = {}
        unclosed: list[tuple[Element, re.Match[str]]] = []
        for tag in _MARKUP.finditer(self.text):
            if tag["closing"]:
                element, opening = unclosed.pop()
                places[element] = Place(tag["name"], *opening.span(), *tag.span())
            elif tag["name"] and tag[0].endswith("/>"):
                places[next(elements)] = Place(tag["name"], tag.start(), tag.end(), tag.end(), tag.end())
            elif tag["name"]:
                unclosed.append((next(elements), tag))
        return places

    def whole(self, element: Element) -> str:
        place = self.places[element]
        return self.text[place.start : place.end]

    def content(self, element: Element, splices: Iterable[Splice] = ()) -> str:
        place = self.places[element]
        return spliced(self.text, splices, place.content_start, place.content_end)

    def edges(self, element: Element) -> tuple[str, str]:
        """Its start tag and its end tag, even if it is written as one empty tag."""
        place = self.places[element]
        opening = self.text[place.start : place.content_start]
        return (f"{opening[:-2]}>" if opening.endswith("/>") else opening), f"</{place.name}>"

    def indent(self, element: Element) -> str:
        """The white space in front of it."""
        start = end = self.places[element].start
        while self.text[start - 1] in " \t\r\n":
            start -= 1
        return self.text[start:end]

    def change(
        self, element: Element, attributes: Mapping[str, str | None], content: str | None = None
    ) -> Splice:
        """Set attributes, or with None remove them. With `content`, replace what the element holds too."""
        place = self.places[element]
        if content is None:
            opening = self.text[place.start : place.content_start]
            return Splice(place.start, place.content_start, with_attributes(opening, attributes))
        opening, closing = self.edges(element)
        return Splice(place.start, place.end, with_attributes(opening, attributes) + content + closing)

    def after(self, element: Element, xml: str) -> Splice:
        end = self.places[element].end
        return Splice(end, end, self.indent(element) + xml)

    def before(self, element: Element, xml: str) -> Splice:
        start = self.places[element].start
        return Splice(start, start, xml + self.indent(element))

    def encode(self, splices: Iterable[Splice]) -> bytes:
        return spliced(self.text, splices).encode(self._encoding, "xmlcharrefreplace")


def with_attributes(opening: str, attributes: Mapping[str, str | None]) -> str:
    unset = dict(attributes)

    def update(found: re.Match[str]) -> str:
        if found[1] not in unset:
            return found[0]
        value = unset.pop(found[1])
        return (
            ""
            if value is None
            else f'{found.string[found.start() : found.start(2)]}"{escape_attribute(value)}"'
        )

    opening = _ATTRIBUTE.sub(update, opening)
    end = len(opening.rstrip("/> \t\r\n"))
    added = "".join(
        f' {name}="{escape_attribute(value)}"' for name, value in unset.items() if value is not None
    )
    return opening[:end] + added + opening[end:]


def prefix_of(namespace: str | None, within: Element) -> str:
    """What to write in front of a name of that namespace: `w:`, or nothing."""
    prefixes = [prefix or "" for prefix, bound in within.nsmap.items() if bound == namespace]
    return f"{prefix}:" if (prefix := min(prefixes, default="")) else ""
