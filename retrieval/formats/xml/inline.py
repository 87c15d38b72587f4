"""Inline tags, from XML into a segment's text.

A tag stays in the text as its markup, `Turn <g id="1">left</g>`, and the text around it is literal. An
element that holds a document's own code is kept whole, its content escaped: `<bpt i="1">&lt;b&gt;</bpt>`.
"""

import re

from retrieval.formats.files import File
from retrieval.formats.limits import MAX_NESTING
from retrieval.formats.lines import check_characters
from retrieval.formats.xml.units import Element, line_of, local_name

CODES = frozenset({"bpt", "ept", "ph", "it", "ut"})

CARRIER = "x-quiltwork-tag"
"""The type of a code that carries another format's tag through an export. Reading unwraps it."""

_TEXT_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
_ATTRIBUTE_ESCAPES = _TEXT_ESCAPES | str.maketrans({'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})


def escape(text: str) -> str:
    return text.translate(_TEXT_ESCAPES)


def escape_attribute(text: str) -> str:
    return text.translate(_ATTRIBUTE_ESCAPES)


def inline_text(file: File, element: Element) -> str:
    if not len(element):
        return element.text or ""
    return _content(file, element, in_code=False, depth=0)


def _content(file: File, element: Element, in_code: bool, depth: int) -> str:
    if depth > MAX_NESTING:
        problem = f"Inline tags are nested more than {MAX_NESTING} deep."
        raise file.error(line_of(element), problem, "Simplify the segment's formatting.")
    literal = escape if in_code else str
    parts = [literal(element.text or "")]
    carried: set[str | None] = set()
    for child in element:
        if not isinstance(child.tag, str):
            problem = f"The entity {child.text} is not part of XML."
            raise file.error(line_of(element), problem, "Write the character itself in its place.")
        name = local_name(child)
        pair = child.get("i") or child.get("rid")
        if CARRIER in (child.get("type"), child.get("ctype")) or (name == "ept" and pair in carried):
            carried.update([pair] if name == "bpt" else [])
            parts.append(literal(child.text or ""))
        elif name == "cp" and re.fullmatch("[0-9A-Fa-f]{1,5}", code := child.get("hex", "")):
            parts.append(check_characters(file, line_of(child), chr(int(code, 16))))
        else:
            inner = _content(file, child, in_code or name in CODES, depth + 1)
            start = name + "".join(
                f' {str(key).rpartition("}")[2]}="{escape_attribute(str(value))}"'
                for key, value in child.items()
            )
            parts.append(f"<{start}>{inner}</{name}>" if inner else f"<{start}/>")
        parts.append(literal(child.tail or ""))
    return "".join(parts)
