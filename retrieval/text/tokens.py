"""Tokens: runs of letters and digits, single marks, and whole placeholders or inline tags.

A token's *word* is its case-folded form, which is what the index stores and the methods compare.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import accumulate

import regex

from retrieval.errors import InputError
from retrieval.records import Span

MAX_INPUT_CHARACTERS = 10_000

PLACEHOLDER = regex.compile(
    r"""
      <(?:bpt|ept|ph|it|ut)(?:\s[^<>\0]{0,1000})?(?<!/)>[^\0]{0,2000}?</(?:bpt|ept|ph|it|ut)>
    | </?[A-Za-z][\w:.-]{0,50}(?:\s[\w:.\s-]{1,80}=[^<>\0]{1,1000}|\s)?/?>
    | </?\d{1,3}/?>
    | %(?<!\d%)(?:\d{1,2}\$|\(\w{1,50}\))?[-+\#]?\d{0,3}(?:\.\d{1,2})?l{0,2}[sdifuxXcge@]
    | \{\{\s?[\w.]{1,50}\s?\}\}
    | \$?\{[\w.]{0,50}(?:[:!][^{}\s\0]{1,20})?\}
    """,
    regex.VERBOSE,
)
# Joiners and soft hyphens sit inside words. Other invisible characters part words, as spaces do.
_TOKEN = regex.compile(
    rf"""([\p{{L}}\p{{N}}][\p{{L}}\p{{N}}\p{{M}}\u200c\u200d\u00ad]*+
    | (?=[<%{{$])(?:{PLACEHOLDER.pattern})
    | [^\s\p{{Cc}}\p{{Cf}}]\p{{M}}*+)""",
    regex.VERBOSE,
)
# Most text has only characters that join nothing and open no placeholder. `re` reads that twice as fast.
_SIMPLE = "".join(
    regex.findall(r"[^\p{M}\p{Cf}<%{$]", "".join(map(chr, [*range(0x530), *range(0x2000, 0x20D0)])))
)
_NOT_SIMPLE = re.compile(f"[^{re.escape(_SIMPLE)}]")
_SIMPLE_TOKEN = re.compile(
    "([{}]+|[{}])".format(
        *(re.escape("".join(regex.findall(kind, _SIMPLE))) for kind in (r"[\p{L}\p{N}]", r"[^\s\p{Cc}]"))
    )
)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_NEEDLESS_SPACE = regex.compile(
    rf" (?=[-'.,;:)])|(?<=[-'(]) |(?<={_UNSPACED.pattern}) (?={_UNSPACED.pattern})"
)


@dataclass(frozen=True, slots=True)
class Tokens:
    words: list[str]
    offsets: list[tuple[int, int]]

    def span(self, first: int, last: int) -> Span:
        """The stretch of text under the tokens from `first` up to `last`, exclusive."""
        return Span(self.offsets[first][0], self.offsets[last - 1][1])


def tokenise(text: str) -> Tokens:
    is_simple = not _NOT_SIMPLE.search(text)
    pieces = (_SIMPLE_TOKEN if is_simple else _TOKEN).split(text)  # Gaps and tokens, in turn.
    ends = list(accumulate(map(len, pieces)))
    offsets = list(zip(ends[:-1:2], ends[1::2], strict=True))
    if is_simple or not is_unspaced(text):
        return Tokens(_fold(pieces[1::2]), offsets)
    offsets = [piece for start, end in offsets for piece in _break_run(text[start:end], start)]
    return Tokens(_fold([text[start:end] for start, end in offsets]), offsets)


def words(text: str) -> list[str]:
    """The same as `tokenise(text).words`, sooner."""
    if not _NOT_SIMPLE.search(text):
        return _fold(_SIMPLE_TOKEN.findall(text))
    return tokenise(text).words if is_unspaced(text) else _fold(_TOKEN.findall(text))


def join_words(tokens: Sequence[str]) -> str:
    """Tokens as people write them, in a way that gives the same tokens again."""
    spaced = " ".join(tokens)
    closed = _NEEDLESS_SPACE.sub("", spaced)
    return closed if words(closed) == list(tokens) else spaced


def is_unspaced(text: str) -> bool:
    """Whether the text has letters of a script that puts no spaces between words."""
    return not text.isascii() and _UNSPACED.search(text) is not None


def is_punctuation(word: str) -> bool:
    return not word[0].isalnum() and (len(word) == 1 or word[0] not in "<%{$")


def fingerprint(text: str) -> int:
    """A number below 2**63 that two texts share when they are the same after NFC and trimming."""
    canonical = unicodedata.normalize("NFC", text).strip().encode(errors="surrogatepass")
    return int.from_bytes(blake2b(canonical, digest_size=8).digest()) >> 1


def check_input(text: str) -> None:
    if len(text) > MAX_INPUT_CHARACTERS:
        raise InputError(
            f"The input has {len(text):,} characters, and the limit is {MAX_INPUT_CHARACTERS:,}. "
            "Split it into sentences."
        )


def _fold(tokens: list[str]) -> list[str]:
    # No token holds a NUL, so one pass over the joined tokens folds them all.
    joined = "\0".join(tokens).casefold()
    if not joined.isascii():
        joined = unicodedata.normalize("NFC", joined.replace("’", "'").replace("\u00ad", ""))
    return joined.split("\0") if tokens else []


def _break_run(run: str, start: int) -> list[tuple[int, int]]:
    """The words in a run of letters, by ICU's dictionaries. ICU's own offsets count UTF-16 units."""
    if not (run[0].isalnum() and is_unspaced(run)):
        return [(start, start + len(run))]
    from icu4py.breakers import WordBreaker

    offsets = []
    for word in WordBreaker(run, "und"):
        offsets.append((start, start + len(word)))
        start += len(word)
    return offsets
