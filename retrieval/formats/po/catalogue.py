"""gettext's PO catalogues. Each plural form is a segment of its own, whose context ends in `[plural N]`."""

import re
from dataclasses import replace

from retrieval.formats.contents import FUZZY, Contents, NumberedSegments, Tally
from retrieval.formats.dates import read_date
from retrieval.formats.files import File
from retrieval.formats.labels import read_label
from retrieval.formats.papers.details import PAPER_DETAILS, with_paper
from retrieval.formats.po.entries import Entry, read_entries, unquote
from retrieval.formats.sides import Languages, choose_sides, settle_pair, stated_language
from retrieval.records import Segment

_DETAIL = re.compile(r'#\. (document|author|date|paper_\w+): "(.*)"')


def survey(file: File, asked: Languages) -> Contents:
    header = next(map(header_fields, read_entries(file.quiet())), {})
    source, target = header_languages(header)
    if not source and choose_sides(("", target), asked) == (1, 0):
        source = "en"  # Read backwards, its msgids are fit only for the language that gettext expects.
    entries = (entry for entry in read_entries(file.quiet()) if not header_fields(entry))
    translated = bool(target) or any(form.target for entry in entries for form in entry.forms())
    languages = settle_pair(file, (source, target), asked)
    return Contents(
        file, languages, translated, lambda tally: _read(file, (source, target), languages, tally)
    )


def header_fields(entry: Entry) -> dict[str, str]:
    if entry.strings["msgid"] or "msgctxt" in entry.strings:
        return {}
    fields = (line.partition(":") for line in entry.strings.get("msgstr", "").split("\n"))
    return {name.strip().lower(): value.strip() for name, _, value in fields}


def header_languages(header: dict[str, str]) -> tuple[str, str]:
    return _language(header.get("x-source-language", "")), _language(header.get("language", ""))


def _language(value: str) -> str:
    """Older catalogues give a language's name, or the template's placeholder."""
    label = read_label(value) if len(value) > 3 and value.isalpha() else None
    return label.language if label else "" if value.upper() in ("LANGUAGE", "LL") else stated_language(value)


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
            for form in entry.forms():
                source, target = ((form.source, form.target)[side] for side in sides)
                yield entry.line, replace(details, source=source, target=target, context=form.context)


def _details(file: File, entry: Entry, segment: Segment) -> Segment:
    comments = filter(None, map(_DETAIL.fullmatch, entry.comments))
    details = {comment[1]: unquote(file, entry.line, comment[2]) for comment in comments}
    for name in details.keys() - PAPER_DETAILS:
        setattr(segment, name, read_date(details[name]) if name == "date" else details[name])
    return with_paper(segment, details)
