"""TMX 1.1 to 1.4b."""

from itertools import islice

from retrieval.formats.contents import Contents, NumberedSegments, Tally
from retrieval.formats.dates import read_date
from retrieval.formats.files import File
from retrieval.formats.limits import MAX_UNIT_LANGUAGES
from retrieval.formats.papers.details import with_paper
from retrieval.formats.sides import (
    UNDETERMINED,
    Languages,
    choose_sides,
    choose_source,
    late_translation,
    settle_languages,
    stated_language,
)
from retrieval.formats.xml.inline import inline_text
from retrieval.formats.xml.units import SURVEYED_UNITS, XML_LANG, Element, line_of, read_units, require_root
from retrieval.records import Segment

# The types of <prop> under which Quiltwork, OmegaT, memoQ and the European Commission keep these details.
_DETAILS = {
    "x-context": "context",
    "id": "context",
    "x-document": "document",
    "file": "document",
    "Txt::Doc. No.": "document",
}


def survey(file: File, asked: Languages) -> Contents:
    namespace = require_root(file, "tmx").tag.removesuffix("tmx")
    found = [] if all(asked) else _languages_found(file)
    languages = asked if all(asked) else settle_languages(file, found, asked)
    translated = bool(languages.target) or len(found) > 1
    return Contents(file, languages, translated, lambda t: _read(file, namespace, languages, translated, t))


def _language(variant: Element) -> str:
    tag = variant.get(XML_LANG) or variant.get("lang")
    return stated_language(tag) or ("" if tag == UNDETERMINED else "unmarked")


def _languages_found(file: File) -> list[str]:
    """Those of the first units, the header's source language first."""
    declared = ""
    found: dict[str, None] = {}
    for element in islice(read_units(file.quiet(), ["header", "tu"]), SURVEYED_UNITS):
        declared = declared or stated_language(element.get("srclang"))
        found.update((_language(variant), None) for variant in element.iterchildren("{*}tuv"))
    tags = list(found)
    if place := choose_source(tags, declared):
        tags.insert(0, tags.pop(place))
    return tags


def _read(
    file: File, namespace: str, languages: Languages, translated: bool, tally: Tally
) -> NumberedSegments:
    tuv, seg, prop = (namespace + name for name in ("tuv", "seg", "prop"))
    for position, unit in enumerate(read_units(file, ["tu"]), 1):
        segment = Segment("", position=position)
        variants, others = [], {}
        for child in unit:
            if child.tag == tuv:
                variants.append(child)
            elif child.tag == prop and (detail := _DETAILS.get(child.get("type", ""))):
                setattr(segment, detail, child.text or "")
            elif child.tag == prop:
                others[child.get("type", "").removeprefix("x-")] = child.text or ""
        if len(variants) > MAX_UNIT_LANGUAGES:
            raise file.error(line_of(unit), f"The unit has over {MAX_UNIT_LANGUAGES} languages.", "Split it.")
        tags = tuple(map(_language, variants))
        if translated and (sides := choose_sides(tags, languages)):
            source, latest = variants[sides[0]], variants[sides[1]]
            segment.target = _text(file, latest, seg)
        elif not translated and len(set(tags)) > 1:
            raise late_translation(file, line_of(unit))
        elif not translated and (place := choose_source(tags, languages.source)) is not None:
            source = latest = variants[place]
        else:
            tally.skip_languages(tags)
            continue
        segment.source = _text(file, source, seg)
        # The translation's own marks outrank the unit's, and a change outranks the creation.
        marks = dict((*unit.items(), *latest.items()))
        segment.author = str(marks.get("changeid") or marks.get("creationid") or "")
        if date := marks.get("changedate") or marks.get("creationdate"):
            segment.date = read_date(str(date))
        yield line_of(unit), with_paper(segment, others) if others else segment


def _text(file: File, variant: Element, seg: str) -> str:
    for child in variant:
        if child.tag == seg:
            return inline_text(file, child)
    return ""
