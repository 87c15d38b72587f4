"""Writes TMX 1.4b and XLIFF 1.2, the versions that every translation tool reads."""

from collections.abc import Iterable, Iterator
from importlib.metadata import version
from itertools import groupby

from retrieval.errors import FormatError
from retrieval.formats.dates import in_utc, write_date
from retrieval.formats.exports import Export
from retrieval.formats.lines import NEVER_TEXT
from retrieval.formats.papers.details import paper_details
from retrieval.formats.xml.inline import escape, escape_attribute
from retrieval.formats.xml.inline_export import TMX_TAGS, XLIFF_TAGS, inline_xml
from retrieval.records import Segment

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
NOT_XML = rf"[{NEVER_TEXT}\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"


def write_tmx(segments: Iterable[Segment], export: Export) -> None:
    segments = _writable(segments, export)
    export.write(
        f'{_DECLARATION}<tmx version="1.4">\n'
        f'  <header creationtool="Quiltwork" creationtoolversion="{version("quiltwork")}" segtype="sentence"'
        f' o-tmf="Quiltwork" adminlang="en" srclang="{export.languages.source}" datatype="unknown"/>\n'
        "  <body>\n"
    )
    for segment in segments:
        date = segment.date and in_utc(segment.date).strftime("%Y%m%dT%H%M%SZ")
        lines = [f"    <tu{_attributes({'changeid': segment.author, 'changedate': date or ''})}>"]
        details = {"context": segment.context, "document": segment.document, **paper_details(segment)}
        lines += (
            f'      <prop type="x-{name}">{escape(text)}</prop>' for name, text in details.items() if text
        )
        for language, xml in zip(export.languages, inline_xml(_sides(segment), TMX_TAGS), strict=False):
            lines.append(f'      <tuv xml:lang="{language}"><seg>{xml}</seg></tuv>')
        export.write("\n".join([*lines, "    </tu>\n"]))
    export.write("  </body>\n</tmx>\n")


def write_xliff(segments: Iterable[Segment], export: Export) -> None:
    numbered = enumerate(_writable(segments, export), 1)
    source, target = export.languages
    languages = _attributes({"source-language": source, "target-language": target})
    start = f'  <file original="{{}}"{languages} datatype="plaintext">\n    <body>\n'
    end = "    </body>\n  </file>\n"
    export.write(f'{_DECLARATION}<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">\n')
    is_empty = True
    for document, run in groupby(numbered, key=lambda pair: pair[1].document):
        is_empty = False
        export.write(start.format(escape_attribute(document)))
        for number, segment in run:
            export.write(_trans_unit(number, segment))
        export.write(end)
    if is_empty:  # The schema asks for at least one file.
        export.write(start.format("") + end)
    export.write("</xliff>\n")


def _trans_unit(number: int, segment: Segment) -> str:
    source, *targets = inline_xml(_sides(segment), XLIFF_TAGS)
    lines = [
        f'      <trans-unit id="{number}"{_attributes({"resname": segment.context})} xml:space="preserve">',
        f"        <source>{source}</source>",
        *(f'        <target state="translated">{target}</target>' for target in targets),
    ]
    details = {"author": segment.author, "date": write_date(segment.date), **paper_details(segment)}
    contexts = [
        f'<context context-type="x-{kind}">{escape(text)}</context>' for kind, text in details.items() if text
    ]
    if contexts:
        lines.append(f'        <context-group purpose="information">{"".join(contexts)}</context-group>')
    return "\n".join([*lines, "      </trans-unit>\n"])


def _sides(segment: Segment) -> list[str]:
    return [segment.source, segment.target] if segment.target else [segment.source]


def _attributes(values: dict[str, str]) -> str:
    return "".join(f' {name}="{escape_attribute(value)}"' for name, value in values.items() if value)


def _writable(segments: Iterable[Segment], export: Export) -> Iterator[Segment]:
    if not export.languages.source:
        raise FormatError(
            export.name, None, "This format must name its languages.", "Give the source language."
        )
    return export.without(NOT_XML, segments)
