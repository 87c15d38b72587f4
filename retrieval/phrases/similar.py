"""Words that the corpus uses alike: the cosine of their neighbours, weighted by association."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from retrieval.index.vocabulary import Vocabulary
from retrieval.kernels import Floats, Ints
from retrieval.phrases.classes import bigram_matrix

_LEAST_COUNT = 3
_LEAST_COSINE = 0.1
_MOST_WORDS = 10_000
# Near-synonyms are sought among the commonest words, and must be this high on each other's lists.
_COMPARED = 2500
_MUTUAL_RANK = 4


@dataclass(frozen=True, eq=False)
class SimilarWords:
    vocabulary: Vocabulary
    """The commonest first. Each has a row in the sparse matrix of the next three arrays."""
    weights: Floats
    neighbours: Ints
    starts: Ints
    mutual_pairs: Ints

    @classmethod
    def learn(cls, stream: Ints, words: Sequence[str]) -> Self:
        counts = np.bincount(stream, minlength=len(words))
        ranked = np.argsort(-counts, kind="stable")[
            : min(np.count_nonzero(counts >= _LEAST_COUNT), _MOST_WORDS)
        ]
        ranked = ranked[np.array([words[number].isalpha() for number in ranked.tolist()], np.bool_)]
        after = bigram_matrix(stream, len(words))
        pairs = sparse.hstack([after[ranked], after.T.tocsr()[ranked]]).tocoo()
        expected = counts[ranked][pairs.row] * np.tile(counts, 2)[pairs.col] / len(stream)
        # A pair that was seen once would look as telling as any, so a count is trusted as it grows.
        values = np.maximum(np.log((pairs.data + 0.5) / (expected + 0.5)), 0) * pairs.data / (pairs.data + 2)
        values /= np.sqrt(np.bincount(pairs.row, values**2, len(ranked)) + 1e-9)[pairs.row]
        vectors = sparse.csr_array((values.astype(np.float32), (pairs.row, pairs.col)), pairs.shape)
        vectors.eliminate_zeros()
        vocabulary = Vocabulary.of(words[number] for number in ranked.tolist())
        return cls(vocabulary, vectors.data, vectors.indices, vectors.indptr, _mutual(vectors[:_COMPARED]))

    def nearest(self, word: str, count: int) -> list[str]:
        if not word or (row := self.vocabulary.ids.get(word)) is None:
            return []
        cosines = self._vectors @ self._vectors[[row]].toarray()[0]
        cosines[row] = 0
        best = np.argsort(-cosines, kind="stable")[:count].tolist()
        return [self.vocabulary.words[other] for other in best if cosines[other] >= _LEAST_COSINE]

    @cached_property
    def mutual(self) -> dict[str, list[str]]:
        """The near-synonyms of each word that has any."""
        found: dict[str, list[str]] = {}
        for one, other in self.mutual_pairs.tolist():
            found.setdefault(self.vocabulary.words[one], []).append(self.vocabulary.words[other])
        return found

    @cached_property
    def _vectors(self) -> sparse.csr_array:
        shape = len(self.starts) - 1, self.neighbours.max(initial=0) + 1
        return sparse.csr_array((self.weights, self.neighbours, self.starts), shape)


def _mutual(vectors: sparse.csr_array) -> Ints:
    cosines = (vectors @ vectors.T).toarray()
    np.fill_diagonal(cosines, 0)
    rank = min(_MUTUAL_RANK, len(cosines))
    near = cosines >= np.maximum(np.sort(cosines)[:, len(cosines) - rank :][:, :1], _LEAST_COSINE)
    return np.argwhere(near & near.T)
