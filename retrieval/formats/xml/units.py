"""XML as a stream of units, each forgotten once it is read. No entity is expanded and nothing is fetched."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal

from lxml import etree

from retrieval.errors import FormatError
from retrieval.formats.files import File
from retrieval.formats.limits import MAX_UNIT_BYTES, MAX_UNIT_MARKUP

Element = etree._Element

SURVEYED_UNITS = 1000
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def line_of(element: Element) -> int:
    return element.sourceline or 1  # type: ignore[return-value]


def require_root(file: File, name: str) -> Element:
    """The root element with its attributes, and little else."""
    root = next(_elements(file.quiet(), "start", None))
    if local_name(root) != name:
        problem = f"It is not {name.upper()}: it starts with <{local_name(root)}>."
        raise file.error(line_of(root), problem, "Export it as TMX or XLIFF, with that format's extension.")
    return root


def read_units(file: File, names: Sequence[str]) -> Iterator[Element]:
    """The elements of these names, in any namespace. A unit's ancestors are there; earlier units are not."""
    return _elements(file, "end", [f"{{*}}{name}" for name in names])


def read_tree(file: File) -> Element:
    """The whole tree at once, of a file whose size the caller has bounded."""
    name = local_name(next(_elements(file.quiet(), "start", None)))
    *_, root = _elements(file, "end", [f"{{*}}{name}"], whole=True)
    return root


def _elements(
    file: File, event: Literal["start", "end"], tags: list[str] | None, whole: bool = False
) -> Iterator[Element]:
    parser = etree.XMLPullParser(
        events=[event],
        tag=tags,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
        huge_tree=True,  # The limits below stand in for libxml2's, which are too low for SDLXLIFF.
    )
    size = markup = 0
    line = 1
    for number, chunk in enumerate(chain(file.chunks(), [b""])):
        size += len(chunk)
        markup += chunk.count(b"<") + chunk.count(b"=") + chunk.count(b"&")
        if not whole and (size > MAX_UNIT_BYTES or markup > MAX_UNIT_MARKUP):
            problem = "The unit that follows this line is far too large to be a sentence."
            raise file.error(line, problem, "Remove it, or split it into sentences.")
        try:
            if chunk:
                parser.feed(chunk.lstrip(b" \t\r\n") if number == 0 else chunk)
            else:
                parser.close()
        except etree.XMLSyntaxError as error:
            raise _malformed(file, error, at_end=not chunk) from error
        elements: list[Element] = [element for _, element in parser.read_events()]  # type: ignore[misc]
        if elements:
            if line == 1:
                _refuse_entities(file, elements[0])
            yield from elements
            size, markup, line = 0, 0, line_of(elements[-1])
            last = elements[-1]
            del elements  # lxml frees a subtree cheaply only when Python holds no part of it.
            if not whole:
                _forget_before(last)


def _forget_before(element: Element) -> None:
    while (parent := element.getparent()) is not None:
        del parent[: parent.index(element)]
        element = parent


def _refuse_entities(file: File, element: Element) -> None:
    declarations = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():  # type: ignore[attr-defined]
        raise _entities(file, 1)


def _entities(file: File, line: int | None) -> FormatError:
    problem = "It declares XML entities, which can be used to read other files or to fill the memory."
    return file.error(line, problem, "Write their text out, and remove the <!ENTITY> declarations.")


def _malformed(file: File, error: etree.XMLSyntaxError, at_end: bool) -> FormatError:
    line = error.lineno or None
    if "amplification" in error.msg or "entity reference loop" in error.msg:
        return _entities(file, line)
    if at_end:
        problem = "The XML ends too early: the file is empty or cut short."
        return file.error(line, problem, "Export or download it again.")
    cause = re.sub(r",? line \d+, column \d+$", "", error.msg).strip()[:200]
    return file.error(line, f"The XML is not well formed ({cause}).", "Mend that line, or export it again.")
