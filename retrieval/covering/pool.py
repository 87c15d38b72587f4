"""The candidates of one covering, with their features. It grows towards whatever is still uncovered."""

import threading
from collections.abc import Mapping
from itertools import repeat

import numpy as np

from retrieval.covering.expectation import NOTHING_EXPECTED, Expected
from retrieval.covering.features import (
    Holdings,
    feature_ranges,
    gains_of,
    left_over,
    promising_rows,
    with_rows,
    word_features,
)
from retrieval.covering.query import Query
from retrieval.index.stored import Stored
from retrieval.kernels import Floats, Ints

# For each part, each time that the pool grows: the postings to visit, and the rows to take.
VISITS = 8000
INTAKE = 50

_thread = threading.local()


def _scratch(size: int) -> Floats:
    """A zero for each row. A thread keeps these, as clearing new ones would take longer than using them."""
    if len(getattr(_thread, "scores", ())) < size:
        _thread.scores = np.zeros(size, np.float32)
    scores: Floats = _thread.scores
    return scores


class Pool:
    def __init__(
        self, query: Query, stand_ins: Mapping[str, int], expected: Expected = NOTHING_EXPECTED
    ) -> None:
        self.holdings = Holdings(np.zeros(1, np.int64), np.zeros(0, np.int32), *np.zeros((2, 0), np.int64))
        self._parts = query.parts
        self._members: list[tuple[int, int]] = []
        self._wordings = [word_features(where, stand_ins, expected) for where in query.parts]
        self._ranges = [
            feature_ranges(
                wording, part.source.rows, part.source.suffixes, part.source.postings, part.target.postings
            )
            for wording, (_, part, _) in zip(self._wordings, query.parts, strict=True)
        ]
        self._taken = [np.zeros(0, np.int32) for _ in query.parts]

    @property
    def lengths(self) -> Ints:
        return self.holdings.lengths

    @property
    def keys(self) -> Ints:
        return self.holdings.keys

    def grow(self, weights: Floats) -> None:
        """Take in the rows that promise most under these weights."""
        for number, (_, part, _) in enumerate(self._parts):
            lists = part.source.suffixes.rows, part.source.postings.rows, part.target.postings.rows
            ranges, taken, scores = self._ranges[number], self._taken[number], _scratch(len(part.ids))
            self.add(number, promising_rows(ranges, lists, weights, part.live, taken, scores, VISITS, INTAKE))

    def add(self, number: int, rows: Ints) -> None:
        part, wording = self._parts[number].part, self._wordings[number]
        self.holdings = with_rows(self.holdings, wording, part.source.rows, part.target.rows, part.keys, rows)
        self._members += zip(repeat(number), rows.tolist())
        self._taken[number] = np.concatenate((self._taken[number], rows))

    def admit(self, stored: Stored) -> int:
        """Take in one segment, and give its number in the pool."""
        number = next(number for number, where in enumerate(self._parts) if where.part is stored.part)
        self.add(number, np.array([stored.row], np.int32))
        return len(self._members) - 1

    def gains(self, weights: Floats) -> Floats:
        return gains_of(self.holdings, weights)

    def left_by(self, members: list[int], weights: Floats) -> Floats:
        return left_over(self.holdings, weights, np.array(members, np.int64))

    def stored(self, member: int) -> Stored:
        number, row = self._members[member]
        return self._parts[number].at(row)
