"""A hash table from words to their ids, which a kernel reads without the GIL. Words are parted by NUL."""

from typing import NamedTuple

import numpy as np

from retrieval.kernels import Bytes, Ints, kernel, leaf


class Spellings(NamedTuple):
    utf8: Bytes
    starts: Ints
    slots: Ints
    """Ids, or -1. A power of two long, and at most half full."""


@kernel
def hash_spellings(utf8: Bytes) -> Spellings:
    starts = np.concatenate((np.zeros(1, np.int64), np.flatnonzero(utf8 == 0) + 1, np.full(1, len(utf8) + 1)))
    size = 2
    while size < 2 * len(starts):
        size *= 2
    spellings = Spellings(utf8, starts.astype(np.uint32), np.full(size, -1, np.int32))
    for word in range(len(starts) - 1):
        spellings.slots[_slot(spellings, utf8, starts[word])[0]] = word
    return spellings


@kernel
def look_up(spellings: Spellings, utf8: Bytes, count: int) -> Ints:
    """The ids of the `count` words in `utf8`, with -1 for one that is lacking."""
    ids, start = np.empty(count, np.int32), 0
    for number in range(count):
        slot, end = _slot(spellings, utf8, start)
        ids[number], start = spellings.slots[slot], end + 1
    return ids


@leaf
def _slot(spellings: Spellings, utf8: Bytes, start: int) -> tuple[int, int]:
    """The slot of the word at `start`, or the free one where it would go; and where the word ends."""
    end, mixed = start, 0
    while end < len(utf8) and utf8[end]:
        end, mixed = end + 1, (mixed ^ utf8[end]) * 0x100000001B3
    mask = len(spellings.slots) - 1
    slot = (mixed ^ mixed >> 29) & mask
    while spellings.slots[slot] >= 0:
        word = spellings.slots[slot]
        first, same = np.int64(spellings.starts[word]), 0
        if spellings.starts[word + 1] - 1 - first == end - start:
            while same < end - start and spellings.utf8[first + same] == utf8[start + same]:
                same += 1
            if same == end - start:
                break
        slot = (slot + 1) & mask
    return slot, end
