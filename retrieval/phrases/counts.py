"""Exact counts of phrases, over every part of the searched corpora and without their masked rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from retrieval.index.index import Index
from retrieval.index.part import Part
from retrieval.index.side import Side
from retrieval.index.stored import Stored
from retrieval.kernels import Ints

SideName = Literal["source", "target"]


@dataclass(frozen=True)
class Counts:
    indexes: Sequence[Index]
    side: SideName = "source"

    @property
    def language(self) -> str:
        return self.indexes[0].language if self.side == "source" else self.indexes[0].target_language

    @property
    def parts(self) -> list[Part]:
        return [part for index in self.indexes for part in index.parts]

    @property
    def tokens(self) -> int:
        """With those of masked rows."""
        return sum(len(side.rows.tokens) for _, _, side in self.sides())

    def sides(self) -> Iterator[tuple[Index, Part, Side]]:
        for index in self.indexes:
            for part in index.parts:
                yield index, part, part.source if self.side == "source" else part.target

    def places(self, phrase: Sequence[str]) -> Iterator[tuple[Index, Part, Ints]]:
        """For each part, the row of each place of the phrase."""
        for index, part, side in self.sides():
            rows = side.rows_holding(phrase)
            yield index, part, rows if part.size == len(part.live) else rows[part.live[rows]]

    def of(self, phrase: Sequence[str]) -> int:
        return sum(len(rows) for _, _, rows in self.places(phrase))

    def holders(self, phrase: Sequence[str], most: int) -> list[Stored]:
        """Segments with the phrase, the shortest first."""
        found = [
            Stored(index, part, row)
            for index, part, rows in self.places(phrase)
            for row in distinct(rows, part)[:most].tolist()
        ]
        return sorted(found, key=lambda stored: len(stored.words))[:most]

    def segment_ids(self, phrase: Sequence[str]) -> Ints:
        ids = [part.ids[distinct(rows, part)] for _, part, rows in self.places(phrase)]
        return np.concatenate([np.zeros(0, np.int64), *ids])


def distinct(rows: Ints, part: Part) -> Ints:
    """Each of the rows once, ascending, which is the shortest first."""
    holding = np.zeros(len(part.live), np.bool_)
    holding[rows] = True
    return np.flatnonzero(holding)
