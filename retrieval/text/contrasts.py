"""Words that exclude each other, by a language's lists of senses and by its affixes.

Cosine cannot tell red from blue, and public paraphrase tables pair buyer with seller. These lists can.
"""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple


class Profile(NamedTuple):
    forms: frozenset[str]
    """The word, and the dictionary forms that it might be an inflection of."""
    senses: frozenset[tuple[int, int]]
    """Where those are listed: the line, and the place in it."""
    lines: frozenset[int]
    opposites: frozenset[str]
    """What exchanging or dropping an affix makes of them. Most of these are no words, which does no harm."""


class Affix(NamedTuple):
    prefix: str
    suffix: str
    plain: str
    """The word without it, with `*` for the stem."""


def _read_affixes(pairs: list[str]) -> list[Affix]:
    """Each pair is written as `un* *` or `*less *ful`."""
    return [Affix(*affixed.partition("*")[::2], plain) for affixed, plain in map(str.split, pairs)]


class Contrasts:
    def __init__(self, listing: str, data: dict[str, Any]) -> None:
        self._senses: dict[str, set[tuple[int, int]]] = defaultdict(set)
        for number, line in enumerate(listing.casefold().splitlines()):
            for place, sense in enumerate(line.partition("#")[0].split("|")):
                for word in sense.split():
                    self._senses[word].add((number, place))
        self._endings: dict[str, list[str]] = defaultdict(list)
        for base, endings in data.get("inflections", {}).items():
            for ending in endings.split():
                self._endings[ending].append(base)
        self._shortest_stem, self._shortest_word = (2, 3) if data.get("spaced", True) else (1, 1)
        affixes = data.get("affixes", {})
        self._negating = _read_affixes(affixes.get("negating", []))
        self._affixes = self._negating + _read_affixes(affixes.get("opposing", []))
        self._lookalike = re.compile("|".join(affixes.get("lookalikes", "").split()) or "(?!)")
        shapes = (rf"{re.escape(prefix)}\w+{re.escape(suffix)}" for prefix, suffix, _ in self._negating)
        self._negated = re.compile(rf"(?<!\w)(?:{'|'.join(shapes) or '(?!)'})(?!\w)")
        self._profile = lru_cache(maxsize=50_000)(self._find_profile)
        self.positives = lru_cache(maxsize=20_000)(self._find_positives)
        """What the words between two spaces would be without their negating affixes: `safe` for `unsafe`."""

    def exclude(self, a: str, b: str) -> bool:
        """Whether an affix opposes the words, or a line has them in different senses and none in the same."""
        first, second = self._profile(a), self._profile(b)
        if first.senses & second.senses or first.forms & second.forms:
            return False
        return bool(
            first.lines & second.lines or first.opposites & second.forms or second.opposites & first.forms
        )

    def agree(self, a: str, b: str) -> bool:
        """Whether a line has the words in the same sense."""
        return not self._profile(a).senses.isdisjoint(self._profile(b).senses)

    def _find_positives(self, chunk: str) -> tuple[str, ...]:
        negated = self._negated.findall(chunk)
        return tuple(stem for word in negated for stem in self._exchange(word, word, self._negating))

    def _find_profile(self, word: str) -> Profile:
        cuts = range(max(self._shortest_stem, len(word) - 8), len(word))
        forms = frozenset(
            [word, *(word[:cut] + base for cut in cuts for base in self._endings.get(word[cut:], ()))]
        )
        senses = frozenset(sense for form in forms for sense in self._senses.get(form, ()))
        opposites = frozenset(
            opposite for form in forms for opposite in self._exchange(word, form, self._affixes)
        )
        return Profile(forms, senses, frozenset(line for line, _ in senses), opposites)

    def _exchange(self, word: str, form: str, affixes: list[Affix]) -> list[str]:
        """Each affix of a form of the word, exchanged. A lookalike such as `display` keeps it."""
        exchanged = []
        for prefix, suffix, plain in affixes:
            if form.startswith(prefix) and form.endswith(suffix):
                other = plain.replace("*", form[len(prefix) : len(form) - len(suffix)])
                if len(other) >= self._shortest_word and not (other in form and self._lookalike.match(word)):
                    exchanged.append(other)
        return exchanged
