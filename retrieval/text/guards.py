"""The differences between two texts that a high score hides: numbers, negation, placeholders and modal verbs.

Texts are read as they are written, since tokens lose signs and separators.
"""

import re
import unicodedata
from collections import Counter
from itertools import chain
from typing import Literal, NamedTuple

from retrieval.text.lexicon import NEGATION, Lexicon, fold
from retrieval.text.numbers import DIGITS, FIGURE, SIGNS
from retrieval.text.tokens import PLACEHOLDER

Difference = Literal["number", "negation", "placeholder", "modal"]

_FIGURE_CHARACTER = re.compile(f"[{DIGITS}{SIGNS}]")
_FIGURE_OR_SIGN = re.compile(rf"{FIGURE.pattern} | (?:(?<!\w)[-−](?=[$€£¥]))?[{SIGNS}]", re.VERBOSE)
_PLAIN_FIGURES = str.maketrans("−–‑％０１２３４５６７８９", "---%0123456789")
_WORD = re.compile(r"\w{1,40}")


class Guarded(NamedTuple):
    """What a text holds of each guarded kind, in order."""

    numbers: list[str]
    negations: list[int]
    """The offsets in `folded` at which they end."""
    placeholders: list[str]
    modals: list[str]
    folded: str
    chunks: frozenset[str]
    """What stands between the spaces of `folded`."""


def read_guarded(text: str, lexicon: Lexicon) -> Guarded:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\u00ad", "")
    placeholders = []
    if "<" in text or "%" in text or "{" in text:
        placeholders = PLACEHOLDER.findall(text)
        text = PLACEHOLDER.sub(" ", text)
    folded = fold(text)
    numbers, negations, modals = [], [], []
    for end, label in lexicon.find_labels(text, folded):
        if label == NEGATION:
            negations.append(end)
        elif label.startswith("modal"):
            modals.append(label)
        else:
            numbers.append((end, label))
    if first := _FIGURE_CHARACTER.search(folded):
        for found in _FIGURE_OR_SIGN.finditer(folded, folded.rfind(" ", 0, first.start()) + 1):
            figure = found[0] if found[0].isascii() else found[0].translate(_PLAIN_FIGURES)
            numbers.append((found.end(), lexicon.label_figure(figure)))
        numbers.sort()
    labels = [label for _, label in numbers]
    return Guarded(labels, negations, placeholders, modals, folded, frozenset(folded.split()))


def differences(text: str | Guarded, other: str | Guarded, lexicon: Lexicon) -> list[Difference]:
    """The kinds in which two texts differ. Read a text with `read_guarded` to compare it with many."""
    a = read_guarded(text, lexicon) if isinstance(text, str) else text
    b = read_guarded(other, lexicon) if isinstance(other, str) else other
    found: list[Difference] = []
    if a.numbers != b.numbers:
        found.append("number")
    if (
        len(a.negations) != len(b.negations)
        or _negation_moved(a, b)
        or _negates_by_affix(a, b, lexicon)
        or _negates_by_affix(b, a, lexicon)
    ):
        found.append("negation")
    if a.placeholders != b.placeholders:
        found.append("placeholder")
    if a.modals != b.modals:
        found.append("modal")
    return found


def _negation_moved(a: Guarded, b: Guarded) -> bool:
    """Whether each text negates a word that the other has too: `stop, do not go` and `do not stop, go`."""
    if not a.negations:
        return False
    moved = [(x, y) for x, y in zip(_negated_words(a), _negated_words(b), strict=True) if x != y]
    if not moved:
        return False
    in_a, in_b = _count_words(a), _count_words(b)
    return any(in_b[x] and in_a[y] for x, y in moved)


def _negates_by_affix(a: Guarded, b: Guarded, lexicon: Lexicon) -> bool:
    """Whether `a` has a word such as `unsafe` in place of one of `b`'s, `safe`."""
    found = chain.from_iterable(map(lexicon.contrasts.positives, a.chunks - b.chunks))
    positives = [word for word in found if word in b.folded]
    return bool(positives) and not (_count_words(b) - _count_words(a)).keys().isdisjoint(positives)


def _negated_words(text: Guarded) -> list[str]:
    return [found[0] if (found := _WORD.search(text.folded, end)) else "" for end in text.negations]


def _count_words(text: Guarded) -> Counter[str]:
    return Counter(_WORD.findall(text.folded))
