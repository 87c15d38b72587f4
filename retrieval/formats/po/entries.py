"""The syntax of gettext's PO files, one entry at a time. polib would hold the whole file in memory."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from retrieval.formats.files import File
from retrieval.formats.limits import MAX_LINE_CHARACTERS
from retrieval.formats.lines import check_characters, read_lines

RIVAL_MARK = re.compile(r"\[translation \d+\]\Z")
"""PO allows one translation for a source in a context, so an export numbers the contexts of any others."""

_STATEMENT = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?)?\s*"((?:[^"\\]++|\\.)*+)"')
_CHARSET = re.compile(
    rb'(?im)^"Content-Type:[^\n]*charset=((?:utf-?8|iso|cp|windows|koi|gb|big|euc|shift)[\w-]*)'
)
_ESCAPE = re.compile(r"(?:\\[0-3]?[0-7]{1,2}|\\x[0-9a-fA-F]{1,2})+|\\(.)")
_NAMED = dict(zip('ntrabfv"\\', '\n\t\r\a\b\f\v"\\', strict=True))
_ESCAPES = {code: f"\\{code:03o}" for code in range(32)} | {ord(c): f"\\{n}" for n, c in _NAMED.items()}
_REMEDY = "Mend that line; `msgfmt --check` lists all such faults."


class Form(NamedTuple):
    keyword: str
    source: str
    target: str
    context: str


@dataclass
class Entry:
    line: int
    pieces: dict[str, list[str]] = field(default_factory=dict)
    """The text of each line, by keyword: msgid, msgstr[0] and so on."""
    comments: list[str] = field(default_factory=list)
    is_obsolete: bool = False

    @cached_property
    def strings(self) -> dict[str, str]:
        return {keyword: "".join(pieces) for keyword, pieces in self.pieces.items()}

    def forms(self) -> list[Form]:
        """One for each msgstr. Where there are several, each one's context ends in `[plural N]`."""
        keywords = sorted(keyword for keyword in self.strings if keyword.startswith("msgstr"))
        context = RIVAL_MARK.sub("", self.strings.get("msgctxt", ""))
        return [
            Form(
                keyword,
                self.strings.get("msgid_plural" if number else "msgid", ""),
                self.strings[keyword],
                f"{context}[plural {number}]" if len(keywords) > 1 else context,
            )
            for number, keyword in enumerate(keywords)
        ]

    @property
    def is_fuzzy(self) -> bool:
        return any(c.startswith("#,") and "fuzzy" in re.split(r"[\s,]+", c) for c in self.comments)


def quote(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def read_entries(file: File) -> Iterator[Entry]:
    encoding = declared_encoding(file)
    entry, keyword, size = Entry(1), "", 0
    for number, raw in enumerate(read_lines(file, encoding), 1):
        line = raw.strip()
        if is_obsolete := line.startswith("#~") and not line.startswith("#~|"):
            line = line[2:].lstrip()
        if not line:
            continue
        if keyword.startswith("msgstr") and line.startswith(("#", "msgid", "msgctxt")):
            yield entry
            entry, keyword, size = Entry(number), "", 0
        if (size := size + len(line)) > MAX_LINE_CHARACTERS:
            problem = f"The entry has more than {MAX_LINE_CHARACTERS:,} characters."
            raise file.error(entry.line, problem, "Split it into sentences.")
        if line.startswith("#"):
            entry.comments.append(line)
            continue
        statement = _STATEMENT.fullmatch(line)
        if not statement or not (keyword := statement[1] or keyword):
            raise file.error(number, "The line is not valid PO, or it is cut short.", _REMEDY)
        if statement[1] in entry.pieces or (keyword.startswith("msgstr") and "msgid" not in entry.pieces):
            raise file.error(number, f"{keyword} is out of place: each msgid needs its msgstr.", _REMEDY)
        if statement[1] == "msgid":
            entry.line, entry.is_obsolete = number, is_obsolete
        entry.pieces.setdefault(keyword, []).append(unquote(file, number, statement[2], encoding))
    if keyword.startswith("msgstr"):
        yield entry
    elif keyword:
        raise file.error(entry.line, "The last entry has no msgstr: the file is cut short.", "Get it again.")


def unquote(file: File, line: int, text: str, encoding: str = "") -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[1]:
            return _NAMED.get(escape[1], escape[0])
        numbers = escape[0].split("\\")[1:]
        data = bytes(int(number[1:], 16) if number[0] == "x" else int(number, 8) for number in numbers)
        return data.decode(encoding or "utf-8", "surrogateescape")

    return check_characters(file, line, _ESCAPE.sub(character, text)) if "\\" in text else text


def declared_encoding(file: File) -> str:
    declaration = _CHARSET.search(file.head())
    try:
        return codecs.lookup(declaration[1].decode()).name if declaration else ""
    except LookupError:
        return ""
