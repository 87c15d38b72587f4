"""What every reader of papers hands over."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from unicodedata import normalize

from retrieval.formats.files import File
from retrieval.formats.limits import MAX_PAPER_CHARACTERS
from retrieval.formats.lines import NEVER_TEXT, read_lines
from retrieval.records import Segment

GAP = "\ufffc"
"""Stands where a formula or a cross-reference was, so that the words around it do not become neighbours."""

_NOT_TEXT = re.compile(f"[{NEVER_TEXT}]")
_YEAR = re.compile(r"(?<!\d)(1[6-9]|20)\d\d(?!\d)")
_BETWEEN_AUTHORS = re.compile(r"\s*(?:[;,·]|\band\b|&)\s*")
_MOST_AUTHORS = 100
_SENTENCE_END = re.compile(r"[.?!:;…。！？।؟۔።։] ?[\"'”’»«“)\]」』]*(?: ?\[[\d,– -]+\])?\Z")


@dataclass(frozen=True, slots=True)
class Paper:
    name: str
    """Its file, or its id in a file of many."""
    title: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    key: str = ""
    """What `\\cite` takes, if the file says."""


@dataclass(slots=True)
class Sentence(Segment):
    paper: Paper = Paper("")


@dataclass(frozen=True)
class Text:
    paper: Paper
    paragraphs: Iterable[str]
    line: int = 1


def describe(
    name: str, title: str = "", authors: str | list[str] = "", date: str = "", key: str = ""
) -> Paper:
    """A paper from its details as files write them. Authors in one string are told apart here."""
    if isinstance(authors, str):
        # `Doe, Jo; Roe, Al` and `Doe, Jo` have commas within names, and `Jo Doe, Al Roe` between them.
        parts = _BETWEEN_AUTHORS.split(_one_line(authors, 10_000))
        inverted = any(part and (" " not in part or part.endswith(".")) for part in parts)
        authors = re.split(r";|\band\b|&", authors) if inverted else parts
    names = [" ".join(reversed(author.strip(" ,").split(",", 1))) for author in authors[:_MOST_AUTHORS]]
    year = _YEAR.search(date)
    return Paper(
        _one_line(name, 1000),
        _one_line(title, 1000),
        tuple(filter(None, (_one_line(author, 200) for author in names))),
        int(year[0]) if year else None,
        _one_line(key, 200),
    )


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-40:]))


def whole_text(file: File) -> str:
    lines, size = [], 0
    for line in read_lines(file):
        lines.append(line)
        size += len(line) + 1
        check_length(file, size)
    return "\n".join(lines)


def check_length(file: File, characters: int) -> None:
    if characters > MAX_PAPER_CHARACTERS:
        raise file.error(None, f"It has more than {MAX_PAPER_CHARACTERS:,} characters.", "Split it.")


def _one_line(text: str, longest: int) -> str:
    return " ".join(normalize("NFC", _NOT_TEXT.sub("", text[:longest])).replace(GAP, "…").split())
