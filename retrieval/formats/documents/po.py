"""A gettext catalogue. Each plural form is a unit, and gettext's `fuzzy` flag marks a draft."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from retrieval.formats.documents.spelling import can_encode, decode, line_end, marked_encoding, split_lines
from retrieval.formats.documents.units import Document, Filling, State, Unit, languages_agree, read_whole
from retrieval.formats.files import File
from retrieval.formats.lines import detect_encoding
from retrieval.formats.po.catalogue import header_fields, header_languages
from retrieval.formats.po.entries import Entry, declared_encoding, quote, read_entries
from retrieval.formats.sides import Languages

_CHARSET = re.compile(r'(?im)(^"Content-Type:[^\n\r]*charset=)[\w-]*')
_FUZZY = re.compile(r"(?<=,)\s*fuzzy\s*,|,\s*fuzzy\b")


@dataclass(frozen=True, slots=True)
class _Message:
    line: int
    """The index of the line that holds `msgid`."""
    is_fuzzy: bool
    forms: dict[str, int]
    """The unit of each `msgstr` keyword."""


class PoDocument(Document):
    def __init__(self, file: File, languages: Languages) -> None:
        super().__init__(file, languages)
        self._data = read_whole(file)
        self._messages: list[_Message] = []
        for entry in read_entries(file):
            if header := header_fields(entry):
                if not languages_agree(stated := header_languages(header), languages):
                    raise self._other_languages(stated)
            elif not entry.is_obsolete and entry.strings["msgid"].strip():
                self._add_message(entry)

    def _add_message(self, entry: Entry) -> None:
        note = " ".join(comment[2:].strip() for comment in entry.comments if comment[:2] in ("#.", "# "))
        forms, places = entry.forms(), {}
        for number, form in enumerate(forms):
            state: State = "empty" if not form.target else "draft" if entry.is_fuzzy else "translated"
            unit = Unit(form.source, form.target, state, form.context, note)
            unit.needs_context = number > 0 and len(forms) > 2
            places[form.keyword] = self._add(unit, entry.line)
        self._messages.append(_Message(entry.line - 1, entry.is_fuzzy, places))

    def _write(self, fillings: Mapping[int, Filling]) -> bytes | None:
        stated = marked_encoding(self._data) or declared_encoding(self.file)
        encoding = stated or detect_encoding(self.file)
        original = decode(self.file, self._data, encoding)
        mark = "\ufeff" * original.startswith("\ufeff")
        lines, end = split_lines(original[len(mark) :]), line_end(original)
        # Each changed line keeps its place in the list, so that the numbers of the others stay right.
        for message in reversed(self._messages):
            own = {p: fillings[p] for p in message.forms.values() if p in fillings and fillings[p].state}
            if own:
                self._write_forms(lines, end, message, own)
                self._write_flags(lines, end, message, own)
        text = mark + "".join(lines)
        if text == original:
            return None
        if stated and can_encode(text, encoding):
            return text.encode(encoding)
        return _CHARSET.sub(r"\g<1>UTF-8", text, count=1).encode()

    def _write_forms(self, lines: list[str], end: str, message: _Message, own: dict[int, Filling]) -> None:
        changed = {
            keyword: _strings(keyword, _with_line_breaks_of(self.units[place].source, own[place].target), end)
            for keyword, place in message.forms.items()
            if place in own and own[place].target != self.units[place].target
        }
        keyword, unwritten = "", set(changed)
        for number in range(message.line + 1, len(lines)):
            line = lines[number].strip()
            if line.startswith("msgstr"):
                keyword = line.partition('"')[0].strip()
                unwritten.discard(keyword)
                if keyword in changed:
                    lines[number] = changed[keyword] + end * lines[number].endswith(("\n", "\r"))
            elif line.startswith('"') and keyword in changed:
                lines[number] = ""
            elif keyword and line and not line.startswith('"'):
                break
        if unwritten:
            raise self.file.error(message.line + 1, "Part of the entry is behind #~.", "Mend that entry.")

    def _write_flags(self, lines: list[str], end: str, message: _Message, own: dict[int, Filling]) -> None:
        """The flag is the whole entry's. One that lacks a form needs it, or programs would show nothing."""
        states = {(own.get(place) or self.units[place]).state for place in message.forms.values()}
        fuzzy = states not in ({"translated"}, {"empty"})
        first, comments = _comments_before(lines, message.line)
        flags = [number for number in comments if lines[number].lstrip().startswith("#,")]
        previous = [number for number in comments if lines[number].lstrip().startswith("#|")]
        if message.is_fuzzy and not fuzzy:
            for number in flags:
                rest = _FUZZY.sub("", lines[number])
                lines[number] = "" if rest.strip() == "#" else rest
            for number in previous:
                lines[number] = ""
        elif fuzzy and not message.is_fuzzy:
            filling = next(iter(own.values()))
            if len(message.forms) == 1 and filling.percent and filling.candidates and not previous:
                # As msgmerge does. Editors show how that source differs from this one.
                lines[first] = f"#| msgid {quote(filling.candidates[0].source)}{end}{lines[first]}"
            if flags:
                lines[flags[0]] = lines[flags[0]].replace("#,", "#, fuzzy,", 1)
            else:
                number = min([*previous, first])
                lines[number] = f"#, fuzzy{end}{lines[number]}"


def _comments_before(lines: list[str], msgid: int) -> tuple[int, list[int]]:
    """The line on which an entry's strings start, and the lines of its comments."""
    first, comments = msgid, []
    for number in range(msgid - 1, -1, -1):
        line = lines[number].strip()
        if line.startswith("msgctxt"):
            first = number
        elif line.startswith(("msgstr", "#~")):
            break
        elif line.startswith("#"):
            comments.append(number)
    return first, comments[::-1]


def _with_line_breaks_of(source: str, target: str) -> str:
    """msgfmt refuses a translation that does not begin and end with a line break where its source does."""
    if not target or all(edge(source, "\n") == edge(target, "\n") for edge in (str.startswith, str.endswith)):
        return target
    return "\n" * source.startswith("\n") + target.strip("\n") + "\n" * source.endswith("\n")


def _strings(keyword: str, text: str, end: str) -> str:
    pieces = re.findall(r"[^\n]*\n|[^\n]+", text)
    return f"{keyword} " + end.join(map(quote, ["", *pieces] if len(pieces) > 1 else [text]))
