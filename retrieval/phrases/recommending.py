"""Examples for a draft: those that hold most of what the sentence is likely to say once it is polished.

Covering the draft alone mostly repeats it. So each word and word pair of the candidates gets the chance that
the final sentence has it, by a logistic model, and examples are picked for the chance that they add.
"""

from typing import NamedTuple

import numpy as np

from retrieval.covering.features import ORDERS
from retrieval.covering.pool import Pool
from retrieval.covering.query import Choice, Query
from retrieval.index.stored import Stored
from retrieval.kernels import Floats, Ints
from retrieval.phrases.counts import Counts
from retrieval.phrases.usage import Usage, usage_of

# Fitted and chosen on SMITH's development set: python -m tests.benchmarks.recommendations fit
WORD_WEIGHTS = np.array([0.19, 0.87, 0.44, -0.38, 0.79, -0.48, -0.34, 3.03, 0.26])
PAIR_WEIGHTS = np.array([0.65, 1.57, 0.55, -0.43, 0.06, 0.27, 0.85, 0.69, 0.59, 0.01, -0.96])
PAIR_WORTH = 1.8
NEW_WORTH = 1.4
LENGTH_COST = 0.051
_NEIGHBOURS = 30


class Candidates:
    """Segments that share much with the draft, and the words and pairs that each of them holds."""

    def __init__(self, query: Query) -> None:
        self.usage: Usage = usage_of(Counts(query.indexes))
        self._fluency = self.usage.fluency
        self.size = len(self._fluency.counts)
        self._draft = self._fluency.encode(query.words).astype(np.int64)
        counts = self._fluency.counts
        self._frequencies = np.log((counts + 0.5) / counts[0])
        self._forms = self._fluency.encode(
            [form for word in query.words for form in self.usage.editor.forms(word)]
        )
        synonyms = self.usage.editor.wording.similar.mutual
        self._alike = self._fluency.encode(
            [other for word in query.words for other in synonyms.get(word, ())]
        )

        rarities = np.maximum(-self._frequencies[self._draft], 0.2)
        pool = Pool(query, {})
        for weights in _searches(rarities):
            pool.grow(weights.ravel())
        self.segments: list[Stored] = [pool.stored(member) for member in range(len(pool.keys))]
        self.lengths, self.keys = pool.lengths, pool.keys
        likeness = pool.gains(_searches(rarities)[0].ravel()) / np.sqrt(pool.lengths + len(query.words))
        self._votes = np.zeros(len(likeness))
        nearest = np.argsort(-likeness, kind="stable")[:_NEIGHBOURS]
        self._votes[nearest] = likeness[nearest] ** 2 / max((likeness[nearest] ** 2).sum(), 1e-9)

        rows = [
            s.part.source.vocabulary.ids_in(self._fluency.vocabulary)[s.part.source.tokens(s.row)]
            for s in self.segments
        ]
        tokens = np.concatenate([np.zeros(0, np.int64), *rows])
        tokens[tokens < 0] = self.size - 1  # Words that came after the learning.
        owners = np.repeat(np.arange(len(rows)), self.lengths)
        joined = owners[:-1] == owners[1:]
        self.words = Holdings.of(tokens, owners)
        self.pairs = Holdings.of((tokens[:-1] * self.size + tokens[1:])[joined], owners[1:][joined])
        self.words_drafted = np.isin(self.words.items, self._draft)
        self.pairs_drafted = np.isin(self.pairs.items, self._draft[:-1] * self.size + self._draft[1:])

    def word_signs(self) -> Floats:
        words, drafted = self.words.items, self.words_drafted
        frequency, votes = self._frequencies[words], np.log(self.words.votes(self._votes) + 0.01)
        length = np.full(len(words), np.log(len(self._draft)))
        related = [np.isin(words, others) & ~drafted for others in (self._forms, self._alike)]
        return np.column_stack(
            [
                np.ones(len(words)),
                drafted,
                frequency,
                frequency * drafted,
                votes,
                votes * drafted,
                length * ~drafted,
                *related,
            ]
        )

    def pair_signs(self, word_chances: Floats) -> Floats:
        first, second = np.divmod(self.pairs.items, self.size)
        frequency = np.log((self._fluency.pair_counts(first, second) + 0.5) / self._fluency.counts[0])
        bond = frequency - self._frequencies[first] - self._frequencies[second]
        places = [np.searchsorted(self.words.items, word) for word in (first, second)]
        chances = np.log(word_chances[places])
        drafted, votes = self.pairs_drafted, np.log(self.pairs.votes(self._votes) + 0.01)
        near = [self._draft[:-gap] * self.size + self._draft[gap:] for gap in (2, 3)]
        return np.column_stack(
            [
                *(np.ones(len(first)), drafted, bond, bond * drafted, frequency, votes),
                *(
                    chances.min(axis=0),
                    chances.max(axis=0),
                    np.isin(self.pairs.items, np.concatenate(near)) & ~drafted,
                ),
                self.words_drafted[places].all(axis=0) * np.log(len(self._draft)),
                self.words_drafted[places].all(axis=0),
            ]
        )


class Holdings(NamedTuple):
    """Which candidate holds which item, once for each such pair."""

    items: Ints
    numbers: Ints
    owners: Ints

    @classmethod
    def of(cls, values: Ints, owners: Ints) -> "Holdings":
        order = np.argsort(values, kind="stable")
        values, owners = values[order], owners[order]
        is_new = np.diff(values, prepend=-1) != 0
        kept = is_new | (np.diff(owners, prepend=-1) != 0)
        return cls(values[is_new], (np.cumsum(is_new) - 1)[kept], owners[kept])

    def votes(self, weights: Floats) -> Floats:
        return np.bincount(self.numbers, weights[self.owners], len(self.items)).astype(np.float64)


def choose_examples(query: Query, size: int) -> Choice:
    found = Candidates(query)
    if not found.segments:
        return Choice([])
    word_chances = chances(found.word_signs(), WORD_WEIGHTS)
    pair_chances = chances(found.pair_signs(word_chances), PAIR_WEIGHTS)
    worths = [
        (found.words, word_chances * np.where(found.words_drafted, 1, NEW_WORTH)),
        (found.pairs, pair_chances * np.where(found.pairs_drafted, 1, NEW_WORTH) * PAIR_WORTH),
    ]

    def best_beside(others: list[int]) -> list[int]:
        gains = -LENGTH_COST * found.lengths
        for held, worth in worths:
            left = worth.copy()
            left[held.numbers[np.isin(held.owners, others, kind="sort")]] = 0
            gains += np.bincount(held.owners, left[held.numbers], len(gains))
        gains[np.isin(found.keys, found.keys[others])] = -np.inf
        return [int(gains.argmax())] if np.isfinite(gains).any() else []

    picks: list[int] = []
    for _ in range(size):
        picks += best_beside(picks)
    for _ in range(len(picks)):  # Each is tried once more, in the company of the others.
        picks = picks[1:] + best_beside(picks[1:])
    return Choice([found.segments[pick] for pick in picks])


def chances(signs: Floats, weights: Floats) -> Floats:
    found: Floats = 1 / (1 + np.exp(-signs @ weights))
    return found


def _searches(rarities: Floats) -> list[Floats]:
    """Weights for the draft's n-grams: by rarity, all alike, and by rarity for each half of the sentence."""
    rare = np.zeros((len(rarities), ORDERS))
    rare[:, 0], rare[:, 1], rare[:, 2] = rarities, 1.5, 0.5
    flat = np.tile((1, 1, 0.2, 0), (len(rarities), 1))
    is_early = (np.arange(len(rarities)) < len(rarities) / 2)[:, None]
    return [rare, flat, (rare + flat) * is_early, (rare + flat) * ~is_early]
