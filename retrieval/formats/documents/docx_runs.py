"""Pieces of a Word paragraph as XML again."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby

from lxml import etree

from retrieval.formats.documents.docx_pieces import Piece
from retrieval.formats.documents.markup import Markup, prefix_of
from retrieval.formats.documents.spelling import Splice
from retrieval.formats.xml.inline import escape
from retrieval.formats.xml.units import Element, local_name

# In the order of run properties (ECMA-376, CT_RPr), which Word insists on.
_AFTER_HIGHLIGHT = (
    "u effect bdr shd fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath rPrChange"
)
_AS_ELEMENTS = {"\n": "br", "\t": "tab", "\u2011": "noBreakHyphen"}


def runs_xml(markup: Markup, pieces: Iterable[Piece], spell: Callable[[Element], str], draft: bool) -> str:
    """`spell` gives the XML of a piece that is not text. A draft's text is highlighted."""
    parts = []
    for (run, highlighted), group in groupby(
        pieces, key=lambda piece: (piece.run, draft and bool(piece.text))
    ):
        if run is None:
            for piece in group:
                is_edge = piece.kind in ("opening", "closing")
                parts.append(
                    markup.edges(piece.element)[piece.kind == "closing"] if is_edge else spell(piece.element)
                )
            continue
        namespace = etree.QName(run).namespace
        prefix, properties = prefix_of(namespace, run), run.find(f"{{{namespace}}}rPr")
        opening, closing = markup.edges(run)
        if highlighted:
            opening += f"<{prefix}rPr>{_highlighted(markup, properties, prefix)}</{prefix}rPr>"
        elif properties is not None:
            opening += markup.whole(properties)
        content = (_text_xml(piece.text, prefix) if piece.text else spell(piece.element) for piece in group)
        parts += [opening, *content, closing]
    return "".join(parts)


def _text_xml(text: str, prefix: str) -> str:
    return "".join(
        f"<{prefix}{_AS_ELEMENTS[part]}/>"
        if part in _AS_ELEMENTS
        else f'<{prefix}t xml:space="preserve">{escape(part)}</{prefix}t>'
        for part in filter(None, re.split("([\n\t\u2011])", text))
    )


def _highlighted(markup: Markup, properties: Element | None, prefix: str) -> str:
    highlight = f'<{prefix}highlight {prefix}val="yellow"/>'
    if properties is None:
        return highlight
    for child in properties.iterchildren("{*}*"):
        place, name = markup.places[child], local_name(child)
        if name == "highlight" or name in _AFTER_HIGHLIGHT.split() or child.prefix != properties.prefix:
            end = place.end if name == "highlight" else place.start
            return markup.content(properties, [Splice(place.start, end, highlight)])
    return markup.content(properties) + highlight
