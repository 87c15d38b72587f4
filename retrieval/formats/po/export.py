"""Writes a PO catalogue. Plural forms that follow one another become one entry again."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from retrieval.formats.dates import write_date
from retrieval.formats.exports import Export
from retrieval.formats.lines import NEVER_TEXT
from retrieval.formats.papers.details import paper_details
from retrieval.formats.po.entries import RIVAL_MARK, quote
from retrieval.records import Segment

_CONTEXT_SEPARATOR = r"\x04"  # gettext's own, which it allows in no string
_MAX_FORMS = 10


def write_po(segments: Iterable[Segment], export: Export) -> None:
    source, target = (language.replace("-", "_") for language in export.languages)
    header = [
        "MIME-Version: 1.0",
        "Content-Type: text/plain; charset=UTF-8",
        "Content-Transfer-Encoding: 8bit",
        f"Language: {target}",
        f"X-Source-Language: {source}",
        "X-Generator: Quiltwork",
    ]
    export.write('msgid ""\nmsgstr ""\n' + "".join(quote(field + "\n") + "\n" for field in header))
    written: Counter[int] = Counter()
    for forms in _entries(export.without(f"[{NEVER_TEXT}{_CONTEXT_SEPARATOR}]", segments)):
        first = forms[0]
        context = first.context.removesuffix("[plural 0]") if len(forms) > 1 else first.context
        key = hash((context, first.source))
        written[key] += 1
        if written[key] > 1 or RIVAL_MARK.search(context):
            context += f"[translation {written[key]}]"
        details = {"document": first.document, "author": first.author, "date": write_date(first.date)}
        details |= paper_details(first)
        lines = [f"#. {name}: {quote(value)}" for name, value in details.items() if value]
        lines += [f"msgctxt {quote(context)}"] if context else []
        lines.append(f"msgid {quote(first.source)}")
        if len(forms) > 1:
            lines.append(f"msgid_plural {quote(forms[1].source)}")
            lines += (f"msgstr[{number}] {quote(form.target)}" for number, form in enumerate(forms))
        else:
            lines.append(f"msgstr {quote(first.target)}")
        export.write("\n".join(["", *lines, ""]))


def _entries(segments: Iterable[Segment]) -> Iterator[list[Segment]]:
    forms: list[Segment] = []
    for segment in segments:
        if forms and not _is_next_form(forms, segment):
            yield forms
            forms = []
        forms.append(segment)
    if forms:
        yield forms


def _is_next_form(forms: list[Segment], segment: Segment) -> bool:
    first = forms[0]
    if not first.context.endswith("[plural 0]") or len(forms) == _MAX_FORMS:
        return False
    context = f"{first.context.removesuffix('[plural 0]')}[plural {len(forms)}]"
    source = forms[1].source if len(forms) > 1 else segment.source
    return segment == replace(
        first, source=source, target=segment.target, context=context, position=segment.position
    )
