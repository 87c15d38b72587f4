"""gettext's PO catalogues. Each plural form is a segment of its own, whose context ends in `[plural N]`."""

import re
from dataclasses import replace

from retrieval.formats.contents import FUZZY, Contents, NumberedSegments, Tally
from retrieval.formats.dates import read_date
from retrieval.formats.files import File
from retrieval.formats.labels import read_label
from retrieval.formats.po.entries import Entry, read_entries, unquote
from retrieval.formats.sides import Languages, choose_sides, settle_pair, stated_language
from retrieval.records import Segment

RIVAL_MARK = re.compile(r"\[translation \d+\]\Z")
"""PO allows one translation for a source in a context, so an export numbers the contexts of any others."""

_DETAIL = re.compile(r'#\. (document|author|date): "(.*)"')


def survey(file: File, asked: Languages) -> Contents:
    header = next(map(header_fields, read_entries(file.quiet())), {})
    source, target = (header_language(header.get(key, "")) for key in ("x-source-language", "language"))
    if not source and choose_sides(("", target), asked) == (1, 0):
        source = "en"  # Read backwards, its msgids are fit only for the language that gettext expects.
    entries = (entry for entry in read_entries(file.quiet()) if not header_fields(entry))
    translated = bool(target) or any(any(_forms(entry)) for entry in entries)
    languages = settle_pair(file, (source, target), asked)
    return Contents(
        file, languages, translated, lambda tally: _read(file, (source, target), languages, tally)
    )


def header_fields(entry: Entry) -> dict[str, str]:
    if entry.strings["msgid"] or "msgctxt" in entry.strings:
        return {}
    fields = (line.partition(":") for line in entry.strings.get("msgstr", "").split("\n"))
    return {name.strip().lower(): value.strip() for name, _, value in fields}


def header_language(value: str) -> str:
    """Older catalogues give a language's name, or the template's placeholder."""
    label = read_label(value) if len(value) > 3 and value.isalpha() else None
    return label.language if label else "" if value.upper() in ("LANGUAGE", "LL") else stated_language(value)


def _forms(entry: Entry) -> list[str]:
    return [text for keyword, text in sorted(entry.strings.items()) if keyword.startswith("msgstr")]


def _read(file: File, tags: tuple[str, str], languages: Languages, tally: Tally) -> NumberedSegments:
    sides = choose_sides(tags, languages)
    defaults = Segment("")
    position = 0
    for entry in read_entries(file):
        if header := header_fields(entry):
            author = header.get("last-translator", "").partition("<")[0].strip()
            date = read_date(header.get("po-revision-date"))
            defaults = Segment("", author="" if author == "FULL NAME" else author, date=date)
        elif entry.is_obsolete or entry.is_fuzzy:
            tally.skipped["obsolete" if entry.is_obsolete else FUZZY] += 1
        elif sides is None:
            tally.skip_languages(tags)
        else:
            position += 1
            details = _details(file, entry, replace(defaults, position=position))
            forms = _forms(entry)
            for number, form in enumerate(forms):
                texts = entry.strings.get("msgid_plural" if number else "msgid", ""), form
                context = f"{details.context}[plural {number}]" if len(forms) > 1 else details.context
                segment = replace(details, source=texts[sides[0]], target=texts[sides[1]], context=context)
                yield entry.line, segment


def _details(file: File, entry: Entry, segment: Segment) -> Segment:
    segment.context = RIVAL_MARK.sub("", entry.strings.get("msgctxt", ""))
    for detail in filter(None, map(_DETAIL.fullmatch, entry.comments)):
        value = unquote(file, entry.line, detail[2])
        setattr(segment, detail[1], read_date(value) if detail[1] == "date" else value)
    return segment
