"""A form part: a batch of segments that never changes, and a mask over those that have gone since."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from retrieval.index.arrays import frozen
from retrieval.index.ragged import Texts
from retrieval.index.side import Side, encode_texts
from retrieval.kernels import Flags, Ints
from retrieval.records import Entry, Progress, stage
from retrieval.text.tokens import fingerprint


@dataclass(frozen=True, eq=False)
class Part:
    """Rows are sorted by the length of the source, so a threshold on the score is one range of rows."""

    ids: Ints
    keys: Ints
    """The fingerprint of each source. Matches are grouped by it, and vectors are stored under it."""
    sorted_keys: Ints
    rows_by_key: Ints
    dates: Ints
    counts: Ints
    sources: Texts
    targets: Texts
    source: Side
    target: Side
    live: Flags

    @classmethod
    def build(cls, entries: Sequence[Entry], progress: Progress | None = None) -> Self:
        vocabulary, rows = encode_texts([entry.source for entry in entries], stage(progress, 0, 0.3))
        order = np.argsort(rows.lengths(), kind="stable")
        entries = [entries[row] for row in order.tolist()]
        source = Side.build(vocabulary, rows.take(order))
        target = Side.build(*encode_texts([entry.target for entry in entries], stage(progress, 0.5, 0.8)))
        keys = np.array([fingerprint(entry.source) for entry in entries], np.int64)
        rows_by_key = np.argsort(keys, kind="stable")
        part = cls(
            ids=np.array([entry.id for entry in entries], np.int64),
            keys=keys,
            sorted_keys=keys[rows_by_key],
            rows_by_key=rows_by_key,
            dates=np.array([entry.date for entry in entries], np.int64),
            counts=np.array([entry.count for entry in entries], np.int32),
            sources=Texts.of(entry.source for entry in entries),
            targets=Texts.of(entry.target for entry in entries),
            source=source,
            target=target,
            live=np.ones(len(entries), np.bool_),
        )
        return frozen(part)

    @cached_property
    def size(self) -> int:
        return int(np.count_nonzero(self.live))

    @cached_property
    def source_tokens(self) -> int:
        return int(self.source.rows.lengths()[self.live].sum())

    def count_holders(self, word: str) -> int:
        """The live rows whose source has the word."""
        rows = self.source.holders(word)
        return len(rows) if self.size == len(self.live) else int(np.count_nonzero(self.live[rows]))

    def without(self, ids: Ints) -> Self:
        """This part with some segments masked, or itself when it has none of them."""
        gone = np.isin(self.ids, ids) & self.live
        return frozen(replace(self, live=self.live & ~gone)) if gone.any() else self

    def rows_of(self, key: int) -> list[int]:
        """The live rows whose source has this fingerprint."""
        keys, rows, live = self._views
        place, found = bisect_left(keys, key), []
        while place < len(keys) and keys[place] == key:
            if live[rows[place]]:
                found.append(rows[place])
            place += 1
        return found

    def entries(self) -> Iterator[Entry]:
        for row in np.flatnonzero(self.live).tolist():
            date, count = int(self.dates[row]), int(self.counts[row])
            yield Entry(int(self.ids[row]), self.sources[row], self.targets[row], date, count)

    @cached_property
    def _views(self) -> tuple[memoryview, memoryview, memoryview]:
        return self.sorted_keys.data, self.rows_by_key.data, self.live.data
