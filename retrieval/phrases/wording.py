"""The words of one side of a corpus: which it has, their forms, and which it uses alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from retrieval.index.vocabulary import Vocabulary
from retrieval.kernels import Ints
from retrieval.phrases.inflections import Inflections
from retrieval.phrases.similar import SimilarWords

_MOST_STEMMED = 50_000


@dataclass(frozen=True, eq=False)
class Wording:
    vocabulary: Vocabulary
    """Words of letters only, the commonest first."""
    inflections: Inflections
    similar: SimilarWords

    @classmethod
    def learn(cls, stream: Ints, words: Sequence[str]) -> Self:
        counts = np.bincount(stream, minlength=len(words))
        ranked = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
        known = [words[number] for number in ranked if words[number].isalpha()]
        inflections = Inflections.learn(known[:_MOST_STEMMED])
        return cls(Vocabulary.of(known), inflections, SimilarWords.learn(stream, words))

    @cached_property
    def known(self) -> frozenset[str]:
        return frozenset(filter(None, self.vocabulary.words))
