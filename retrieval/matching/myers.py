"""Edit distance between token sequences, 64 cells of the table at a time (Myers 1999; Hyyrö 2003)."""

from typing import NamedTuple

import numpy as np

from retrieval.kernels import Bits, Ints, kernel, leaf

_ONE = np.uint64(1)


class Pattern(NamedTuple):
    """A query, prepared to be compared with many segments."""

    length: int
    slots: Ints
    """For each word of the vocabulary, its column in `places`; 0 when the query lacks it."""
    places: Bits
    """For each 64 tokens of the query and each of its words, a bit for each place of the word."""


@kernel
def prepare(query: Ints, vocabulary_size: int) -> Pattern:
    slots = np.zeros(vocabulary_size, np.int16)
    places = np.zeros(((len(query) + 63) // 64, len(query) + 1), np.uint64)
    for position, word in enumerate(query):
        if word > 0:
            slots[word] = slots[word] or position + 1
            places[position >> 6, slots[word]] |= _ONE << np.uint64(position & 63)
    return Pattern(len(query), slots, places)


@leaf
def distance(pattern: Pattern, tokens: Ints, first: int, last: int, steps: Ints) -> int:
    """The distance to `tokens[first:last]`. `steps` is scratch space, as long as the longest segment.

    `up` and `down` mark where a column of the table rises and falls by one. Between two bands of 64 rows,
    `steps` holds how the last row of the upper band changes from each column to the next.
    """
    total = pattern.length if pattern.length else last - first
    for band in range(len(pattern.places)):
        top_bit = np.uint64(min(pattern.length - 64 * band, 64) - 1)
        up, down = ~np.uint64(0), np.uint64(0)
        total = pattern.length
        for offset in range(np.uint64(last - first)):
            step = steps[offset] if band else 1
            equal = pattern.places[
                band, np.uint16(pattern.slots[np.uint32(tokens[np.uint64(first) + offset])])
            ]
            vertical = equal | down
            equal |= np.uint64(step < 0)
            horizontal = (((equal & up) + up) ^ up) | equal
            rises, falls = down | ~(horizontal | up), up & horizontal
            steps[offset] = change = np.int64(rises >> top_bit & _ONE) - np.int64(falls >> top_bit & _ONE)
            total += int(change)
            rises, falls = rises << _ONE | np.uint64(step > 0), falls << _ONE | np.uint64(step < 0)
            up, down = falls | ~(vertical | rises), rises & vertical
    return total
