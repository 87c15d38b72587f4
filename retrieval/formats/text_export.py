"""Writes CSV, TSV, JSON Lines and plain text."""

import json
import re
from collections.abc import Iterable
from functools import partial

from retrieval.formats.dates import write_date
from retrieval.formats.exports import Export
from retrieval.formats.lines import NEVER_TEXT
from retrieval.formats.papers.details import PAPER_DETAILS, paper_details
from retrieval.formats.sides import stated_language
from retrieval.formats.tables.columns import DETAILS
from retrieval.formats.tables.rows import FORMULA
from retrieval.records import Segment

# Reading takes a carriage return before a line feed, or a byte order mark after one, as part of the line end.
_NOT_IN_CELLS = rf"[{NEVER_TEXT}]|\r(?=\n)|(?<=\n)\ufeff"
# Spreadsheets split at whichever separator is usual in the reader's country, so each is quoted in CSV.
_NEEDS_QUOTES = {",": re.compile(r'[",;|\t\r\n]|^[ \ufeff]| $'), "\t": re.compile(r'["\t\r\n]|^[ \ufeff]| $')}
_NOT_IN_LINES = re.compile(rf"[{NEVER_TEXT}\x01-\x1f\ufeff]")


def table_header(export: Export) -> list[str]:
    sides = [
        f"{side} ({language})" if stated_language(language) else side
        for side, language in export.languages._asdict().items()
        if language or side == "source"
    ]
    return [*sides, *_detail_columns(export)]


def table_row(segment: Segment, export: Export) -> list[str]:
    sides = [segment.source, segment.target] if export.languages.target else [segment.source]
    details = _details(segment)
    return [*sides, *(details.get(name, "") for name in _detail_columns(export))]


def _detail_columns(export: Export) -> list[str]:
    """Papers have no translations, so a memory needs no columns for them."""
    return [name for name in DETAILS if not (export.languages.target and name in PAPER_DETAILS)]


def _details(segment: Segment) -> dict[str, str]:
    own = {"context": segment.context, "document": segment.document, "author": segment.author}
    return {**own, "date": write_date(segment.date), **paper_details(segment)}


def _write_table(separator: str, segments: Iterable[Segment], export: Export) -> None:
    # Without the byte order mark, Excel reads UTF-8 as a Windows code page.
    export.write("\ufeff" + separator.join(table_header(export)) + "\r\n")
    for segment in export.without(_NOT_IN_CELLS, segments):
        cells = table_row(segment, export)
        # Such a row could not be told from two rows of prose with stray quotation marks.
        if separator == "\t" and "\t" in (text := "".join(cells)) and "\n" in text:
            export.lost["tabs replaced by spaces"] += 1
            cells = [cell.replace("\t", " ") for cell in cells]
        export.write(separator.join([quoted_cell(cell, separator) for cell in cells]) + "\r\n")


def quoted_cell(text: str, separator: str) -> str:
    text = "'" + text if FORMULA.match(text) else text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES[separator].search(text) else text


write_csv = partial(_write_table, ",")
write_tsv = partial(_write_table, "\t")


def write_jsonl(segments: Iterable[Segment], export: Export) -> None:
    source, target = export.languages
    for segment in export.without(f"[{NEVER_TEXT}]", segments):
        optional = {"source_language": source, "target_language": target, **_details(segment)}
        fields = {"source": segment.source, "target": segment.target}
        fields |= {key: value for key, value in optional.items() if value}
        # Readers that split at any Unicode line end would break the line at these three.
        line = json.dumps(fields, ensure_ascii=False)
        export.write(re.sub("[\x85\u2028\u2029]", lambda end: f"\\u{ord(end[0]):04x}", line) + "\n")


def write_plain(segments: Iterable[Segment], export: Export) -> None:
    for segment in segments:
        line = _NOT_IN_LINES.sub(" ", segment.source).strip(" ")
        losses = {
            "line breaks, tabs or outer spaces changed": line != segment.source,
            "translations left out": segment.target,
            "contexts, documents, authors or dates left out": any(_details(segment).values()),
        }
        export.lost.update(loss for loss, happened in losses.items() if happened)
        export.write(line + "\n")
