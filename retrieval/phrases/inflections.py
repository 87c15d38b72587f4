"""The forms of a word, from the corpus alone: two endings alternate when many stems take both."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Self

from retrieval.index.vocabulary import Vocabulary

_SHORTEST_STEM = 2
_LONGEST_ENDING = 4
# A short stem, such as `con`, begins many words that have nothing to do with each other.
_SHORTEST_WITNESS = 4
_MOST_ENDINGS = 30
_MOST_PAIRS = 150
_LEAST_SHARE = 0.03


@dataclass(frozen=True, eq=False)
class Inflections:
    pairs: Vocabulary
    """The endings that alternate, two by two, the best attested first."""

    @classmethod
    def learn(cls, words: Iterable[str]) -> Self:
        endings = defaultdict(list)
        for word in filter(str.isalpha, words):
            for cut in range(max(_SHORTEST_WITNESS, len(word) - _LONGEST_ENDING), len(word) + 1):
                endings[word[:cut]].append(word[cut:])
        pairs = Counter(
            (one, other)
            for found in endings.values()
            if 1 < len(found) <= _MOST_ENDINGS
            for one, other in combinations(sorted(found), 2)
            if one[:1] != other[:1]
        )
        least = max(2, _LEAST_SHARE * max(pairs.values(), default=0))
        usual = [pair for pair, count in pairs.most_common(_MOST_PAIRS) if count >= least]
        return cls(Vocabulary.of(ending for pair in usual for ending in pair))

    @cached_property
    def _alternatives(self) -> dict[str, list[str]]:
        alternatives: dict[str, list[str]] = {}
        for one, other in zip(self.pairs.words[::2], self.pairs.words[1::2], strict=False):
            alternatives.setdefault(one, []).append(other)
            alternatives.setdefault(other, []).append(one)
        return alternatives

    def of(self, word: str, known: Container[str]) -> list[str]:
        """The other forms of the word that are known. The word itself need not be."""
        forms = (
            word[:cut] + ending
            for cut in range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word) + 1)
            for ending in self._alternatives.get(word[cut:], ())
            # Two letters are a stem only before two endings: `us-e` and `us-ing`, but not `be` and `bed`.
            if cut > _SHORTEST_STEM or (ending and word[cut:])
        )
        return [form for form in dict.fromkeys(forms) if form in known]
