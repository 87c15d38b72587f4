"""One language of a part: its rows as token ids, with a suffix array and postings over them."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from retrieval.index.arrays import frozen
from retrieval.index.postings import Postings, collect_postings
from retrieval.index.ragged import gather, starts_of
from retrieval.index.suffixes import Suffixes, find, sort_suffixes
from retrieval.index.vocabulary import END, Vocabulary, numbering
from retrieval.kernels import Ints, kernel, leaf, prefetch
from retrieval.records import Progress
from retrieval.text.tokens import words

_CACHE_LINE_TOKENS = 16


class Rows(NamedTuple):
    """Segments as token ids, each followed by the id 0."""

    tokens: Ints
    starts: Ints

    def lengths(self) -> Ints:
        return np.diff(self.starts) - 1

    def take(self, rows: Ints) -> "Rows":
        return Rows(*gather(self.tokens, self.starts, rows))


@kernel
def row_tokens(rows: Rows, row: int) -> Ints:
    return rows.tokens[rows.starts[row] : rows.starts[row + 1] - 1]


@leaf
def prefetch_row(rows: Rows, row: int) -> None:
    """Rows that a search visits lie far apart. Asking for many before reading any overlaps the waits."""
    for place in range(rows.starts[row], rows.starts[row + 1] + _CACHE_LINE_TOKENS - 1, _CACHE_LINE_TOKENS):
        prefetch(rows.tokens, place)


def encode_texts(texts: Sequence[str], progress: Progress) -> tuple[Vocabulary, Rows]:
    ids, tokens = numbering(), array("i")
    for number, text in enumerate(texts):
        if number % 4096 == 0:
            progress(number / len(texts))
        tokens.extend(map(ids.__getitem__, words(text)))
        tokens.append(END)
    encoded = np.frombuffer(tokens, np.int32)
    starts = np.concatenate(([0], np.flatnonzero(encoded == END) + 1))
    return Vocabulary.of(ids), frozen(Rows(encoded, starts))


@dataclass(frozen=True, eq=False)
class Side:
    vocabulary: Vocabulary
    rows: Rows
    suffixes: Suffixes
    postings: Postings

    @classmethod
    def build(cls, vocabulary: Vocabulary, rows: Rows) -> Self:
        tokens, starts = frozen(rows)
        size = len(vocabulary)
        return frozen(
            cls(vocabulary, rows, sort_suffixes(tokens, starts, size), collect_postings(tokens, starts, size))
        )

    def tokens(self, row: int) -> Ints:
        return self.rows.tokens[self.rows.starts[row] : self.rows.starts[row + 1] - 1]

    def words(self, row: int) -> list[str]:
        return [self.vocabulary.words[token] for token in self.tokens(row).tolist()]

    def rows_holding(self, ngram: Sequence[str]) -> Ints:
        """The row of each place of the n-gram, masked rows included."""
        low, high = find(self.rows.tokens, self.suffixes, self.vocabulary.encode(ngram))
        return self.suffixes.rows[low:high]

    def holders(self, word: str, times: int = 1) -> Ints:
        """The rows that have the word at least so many times, ascending, masked rows included."""
        number, postings = self.vocabulary.ids.get(word, END), self.postings
        feature = postings.first_features[number] + times - 1
        if feature >= postings.first_features[number + 1]:
            return postings.rows[:0]
        return postings.rows[postings.starts[feature] : postings.starts[feature + 1]]

    @cached_property
    def without_punctuation(self) -> tuple["Side", Ints]:
        """The side for the paper's setting S2, sorted by length again, and the old number of each row."""
        kept = ~self.vocabulary.punctuation
        vocabulary = Vocabulary.of(compress(self.vocabulary.words, kept))
        tokens = (np.cumsum(kept, dtype=np.int32) - 1)[self.rows.tokens[kept[self.rows.tokens]]]
        rows = frozen(Rows(tokens, starts_of(np.diff(np.flatnonzero(tokens == END), prepend=-1))))
        order = np.argsort(rows.lengths(), kind="stable")
        return Side.build(vocabulary, rows.take(order)), order
