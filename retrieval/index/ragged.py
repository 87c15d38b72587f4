"""Lists of unequal length, kept as one array and the place where each list starts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from retrieval.kernels import Bytes, Ints, kernel, leaf


def starts_of(lengths: Ints) -> Ints:
    """Where each list starts, and after them where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


@kernel
def gather(values: Ints, starts: Ints, lists: Ints) -> tuple[Ints, Ints]:
    """The chosen lists one after another, and their starts."""
    new_starts = np.zeros(len(lists) + 1, np.int64)
    for place, chosen in enumerate(lists):
        new_starts[place + 1] = new_starts[place] + starts[chosen + 1] - starts[chosen]
    gathered = np.empty(new_starts[-1], values.dtype)
    for place, chosen in enumerate(lists):
        for offset in range(starts[chosen + 1] - starts[chosen]):
            gathered[new_starts[place] + offset] = values[starts[chosen] + offset]
    return gathered, new_starts


@leaf
def first_at_least(values: Ints, low: int, high: int, wanted: int) -> int:
    """The first place from `low` up to `high` whose value is `wanted` or more, in ascending values."""
    while low < high:
        middle = (low + high) >> 1
        if values[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low


@dataclass(frozen=True, eq=False)
class Texts:
    utf8: Bytes
    starts: Ints

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        encoded = [text.encode(errors="surrogatepass") for text in texts]
        lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
        return cls(np.frombuffer(b"".join(encoded), np.uint8), starts_of(lengths))

    def __getitem__(self, number: int) -> str:
        utf8, starts = self._views
        return str(utf8[starts[number] : starts[number + 1]], "utf-8", "surrogatepass")

    @cached_property
    def _views(self) -> tuple[memoryview, memoryview]:
        # A memoryview yields one item several times sooner than an array does.
        return self.utf8.data, self.starts.data
