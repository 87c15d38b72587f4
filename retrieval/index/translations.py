"""Word translations learned from a memory, and the word alignment of one pair that they give."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from retrieval.index.arrays import frozen
from retrieval.index.ibm import DIAGONAL, PLACES, Probabilities, estimate
from retrieval.index.part import Part
from retrieval.index.ragged import first_at_least
from retrieval.index.side import Rows
from retrieval.index.vocabulary import Vocabulary
from retrieval.kernels import Flags, Floats, Ints, kernel, leaf
from retrieval.records import Progress, stage

# The least geometric mean of the two directions' probabilities at which a link is shown.
_CONFIDENT = 0.08
_COMMON_SHARE = 0.003
_OWN_TRANSLATION = 0.3
_GRAMMATICAL_COUNT = 50  # In a tiny memory even its subject matter is common.
_CHANCE_LINKS = 2.5
# A word with many weak translations has a short vector, which would make much of the little that it shares.
_SHORTEST_VECTOR = 0.3


class WordTable(NamedTuple):
    """For each source word its translations, ascending, with the probability in each direction."""

    starts: Ints
    targets: Ints
    forward: Floats
    backward: Floats
    source_counts: Ints
    target_counts: Ints


@dataclass(frozen=True, eq=False)
class Translations:
    source: Vocabulary
    target: Vocabulary
    table: WordTable

    @classmethod
    def learn(
        cls, source: tuple[Vocabulary, Rows], target: tuple[Vocabulary, Rows], progress: Progress
    ) -> Self:
        (source_words, sources), (target_words, targets) = source, target
        sizes = len(source_words), len(target_words)
        forward = estimate(sources, targets, *sizes, stage(progress, 0, 0.5))
        backward = estimate(targets, sources, sizes[1], sizes[0], stage(progress, 0.5, 1))
        counts = (
            np.bincount(sources.tokens, minlength=sizes[0]),
            np.bincount(targets.tokens, minlength=sizes[1]),
        )
        return frozen(
            cls(source_words, target_words, WordTable(*forward, _reverse(forward, backward), *counts))
        )

    @classmethod
    def none(cls) -> Self:
        """What an index knows before it has learned anything."""
        nothing, ids = Vocabulary.of([""]), np.zeros(1, np.int64)
        values = np.zeros(0, np.float32)
        return frozen(
            cls(
                nothing,
                nothing,
                WordTable(np.zeros(2, np.int64), np.zeros(0, np.int32), values, values, ids, ids),
            )
        )

    def __bool__(self) -> bool:
        return len(self.table.targets) > 0

    @cached_property
    def common(self) -> Flags:
        """For each source word, whether it is among the few dozen that make up much of any text."""
        return _common(self.table.source_counts)

    @cached_property
    def grammatical(self) -> Flags:
        """For each source word, whether it is common and has no translation of its own, like *of*."""
        frequent = self.common & (self.table.source_counts >= _GRAMMATICAL_COUNT)
        return frequent & ~np.isin(np.arange(len(self.source)), self.sources[self._own])

    @cached_property
    def sources(self) -> Ints:
        """The source word of each entry of the table."""
        return np.repeat(np.arange(len(self.source)), np.diff(self.table.starts))

    @cached_property
    def telling(self) -> Floats:
        """The part of each forward probability that says something of the word's meaning.

        That leaves out the common target words that are short or translate no one word, and the first
        few links, which may be chance.
        """
        table = self.table
        own = np.isin(np.arange(len(self.target)), table.targets[self._own])
        grammatical = _common(table.target_counts) & ~(
            own & np.array([len(word) > 4 for word in self.target.words])
        )
        beyond_chance = np.maximum(table.forward - _CHANCE_LINKS / table.source_counts[self.sources], 0)
        telling: Floats = np.where(grammatical[table.targets], 0, beyond_chance).astype(np.float32)
        telling.flags.writeable = False
        return telling

    @property
    def _own(self) -> Flags:
        return self.table.forward * self.table.backward >= _OWN_TRANSLATION

    def count(self, word: str) -> int:
        """How often the word stood in the pairs that were learned from."""
        return int(self.table.source_counts[self.source.ids[word]]) if word in self.source.ids else 0

    def likeliest(self, word: str) -> str:
        """The word's best translation, or "" when it has no confident one."""
        number = self.source.ids.get(word)
        entries = slice(*self.table.starts[number : number + 2]) if number else slice(0)
        strengths = self.table.forward[entries] * self.table.backward[entries]
        if not len(strengths) or strengths.max() < _CONFIDENT**2:
            return ""
        return self.target.words[int(self.table.targets[entries][strengths.argmax()])]

    def agreement(self, word: str, other: str, *, strict: bool) -> float:
        """How far two source words get the same translations, or with `strict` the same telling ones."""
        shares = self.telling if strict else self.table.forward
        return agreement(self.table, shares, self.source.encode([word]), self.source.encode([other]))

    def links(self, source: Sequence[str], target: Sequence[str]) -> Flags:
        """For each source and target token, whether one confidently translates the other."""
        spellings = {word: number for number, word in enumerate(source)}
        alike = (np.array([spellings.get(word, -1) for word in side], np.int32) for side in (source, target))
        return _link(self.table, self.source.encode(source), self.target.encode(target), *alike)

    def links_in(self, part: Part, row: int) -> Flags:
        """The same for a stored pair, whose words need no looking up."""
        own, other = part.source.vocabulary, part.target.vocabulary
        source, target = part.source.tokens(row), part.target.tokens(row)
        ids = own.ids_in(self.source), other.ids_in(self.target), other.ids_in(own)
        return _link(self.table, ids[0][source], ids[1][target], source.astype(np.int32), ids[2][target])


@kernel
def _reverse(forward: Probabilities, backward: Probabilities) -> Floats:
    values = np.zeros(len(forward.values), np.float32)
    for word in range(len(forward.starts) - 1):
        for entry in range(forward.starts[word], forward.starts[word + 1]):
            other = forward.targets[entry]
            place = first_at_least(backward.targets, backward.starts[other], backward.starts[other + 1], word)
            if place < backward.starts[other + 1] and backward.targets[place] == word:
                values[entry] = backward.values[place]
    return values


def _common(counts: Ints) -> Flags:
    return counts > _COMMON_SHARE * int(counts.sum())


@kernel
def agreement(table: WordTable, shares: Floats, words: Ints, others: Ints) -> float:
    """The cosine of two phrases' translation vectors, each the sum of its words', counting `shares` only."""
    lengths = [
        max(_dot(table, table.forward, side, side) ** 0.5, _SHORTEST_VECTOR) for side in (words, others)
    ]
    return float(_dot(table, shares, words, others) / (lengths[0] * lengths[1]))


@leaf
def _dot(table: WordTable, values: Floats, words: Ints, others: Ints) -> float:
    total = 0.0
    for word in words:
        for other in others:
            if word > 0 and other > 0:
                left, right = table.starts[word], table.starts[other]
                while left < table.starts[word + 1] and right < table.starts[other + 1]:
                    order = table.targets[left] - table.targets[right]
                    if order == 0:
                        total += values[left] * values[right]
                    left += order <= 0
                    right += order >= 0
    return total


@kernel
def _link(table: WordTable, source: Ints, target: Ints, spellings: Ints, target_spellings: Ints) -> Flags:
    """A link is confident when it is strong, and the best for its target token or for its source token."""
    strengths = np.zeros((len(source), len(target)), np.float32)
    weighted = np.zeros_like(strengths)
    # For each word its last column, from 1, and for each column the one before it with the same word.
    columns, earlier = np.zeros(len(table.target_counts), np.int32), np.zeros(len(target), np.int32)
    for column, other in enumerate(target):
        if other > 0:
            earlier[column], columns[other] = columns[other], column + 1
    for row, word in enumerate(source):
        for entry in range(table.starts[word], table.starts[word + 1]) if word > 0 else range(0):
            column = columns[table.targets[entry]]
            while column:
                strengths[row, column - 1] = (table.forward[entry] * table.backward[entry]) ** 0.5
                column = earlier[column - 1]
        for column in range(len(target)):
            # Names and numbers are copied, and are too rare to have been learned.
            if spellings[row] == target_spellings[column] and (word < 0 or table.source_counts[word] < 5):
                strengths[row, column] = 1
            distance = abs((row + 0.5) / len(source) - (column + 0.5) / len(target))
            weighted[row, column] = strengths[row, column] * DIAGONAL[int(distance * PLACES)]
    links = np.zeros(strengths.shape, np.bool_)
    if len(source) and len(target):
        for column in range(len(target)):
            row = int(weighted[:, column].argmax())
            links[row, column] = strengths[row, column] >= _CONFIDENT
        for row in range(len(source)):
            column = int(weighted[row].argmax())
            # A second source word for one target word must stand beside the first, as in a compound.
            if strengths[row, column] >= _CONFIDENT and links[max(row - 1, 0) : row + 2, column].any():
                links[row, column] = True
    return links
