"""Matches to choose from: `alt-trans` in XLIFF 1.2, the Translation Candidates module in 2."""

import re
from collections.abc import Iterator, Sequence

from lxml import etree

from retrieval.formats.documents.markup import Markup, prefix_of, with_attributes
from retrieval.formats.documents.spelling import Splice
from retrieval.formats.documents.units import Candidate
from retrieval.formats.xml.export import NOT_XML
from retrieval.formats.xml.inline import escape
from retrieval.formats.xml.inline_export import INLINE_TAG, XLIFF_TAGS, inline_xml
from retrieval.formats.xml.units import Element

ORIGIN = "Quiltwork"
"""Never the memory's name, which may be that of another client."""

_MATCHES = "urn:oasis:names:tc:xliff:matches:2.0"

_Offered = list[tuple[str, Sequence[Candidate]]]
"""Each segment's id, with its candidates."""


def has_our_candidates(unit: Element) -> bool:
    return any(found.get("origin") == ORIGIN for found in unit.iter("{*}alt-trans", f"{{{_MATCHES}}}match"))


def alt_trans(markup: Markup, unit: Element, offered: _Offered) -> Iterator[Splice]:
    namespace = etree.QName(unit).namespace
    for key, candidates in offered:
        # Other namespaces' elements must stay at the end.
        *_, last = unit.iterchildren(f"{{{namespace or ''}}}*")
        for candidate in candidates:
            attributes = {
                "xmlns": namespace if unit.nsmap.get(None) != namespace else None,
                "mid": key if key and not key.startswith("#") else None,
                "match-quality": str(candidate.percent),
                "origin": ORIGIN,
            }
            source, target = inline_xml(_sides(candidate), XLIFF_TAGS)
            note = f"<note>Check: {', '.join(candidate.warnings)}</note>" if candidate.warnings else ""
            content = f"<source>{source}</source><target>{target}</target>{note}"
            yield markup.after(last, f"{with_attributes('<alt-trans>', attributes)}{content}</alt-trans>")


def matches(markup: Markup, unit: Element, offered: _Offered) -> Iterator[Splice]:
    """Their tags are left out, since those refer to the original data of another unit."""
    if not offered:
        return
    existing = unit.find(f"{{{_MATCHES}}}matches")
    core = prefix_of(etree.QName(unit).namespace, unit if existing is None else existing)
    module = "mtc:" if existing is None else prefix_of(_MATCHES, existing)
    xml = ""
    for key, candidates in offered:
        for candidate in candidates:
            attributes = {
                "ref": f"#{key}",
                "type": "tm",
                "similarity": str(candidate.percent),
                "origin": ORIGIN,
            }
            source, target = (escape(INLINE_TAG.sub("", side)) for side in _sides(candidate))
            xml += with_attributes(f"<{module}match>", attributes)
            xml += (
                f"<{core}source>{source}</{core}source><{core}target>{target}</{core}target></{module}match>"
            )
    if existing is None:
        yield markup.before(unit[0], f'<mtc:matches xmlns:mtc="{_MATCHES}">{xml}</mtc:matches>')
    else:
        yield markup.change(existing, {}, markup.content(existing) + xml)


def _sides(candidate: Candidate) -> list[str]:
    return [re.sub(NOT_XML, " ", side) for side in (candidate.source, candidate.target)]
