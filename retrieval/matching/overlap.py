"""A counter for each row of a block, kept as bit planes, so that one operation adds to hundreds of rows.

Plane p holds bit p of every row's counter.
"""

import numpy as np

from retrieval.index.postings import Postings
from retrieval.index.ragged import first_at_least
from retrieval.kernels import Bits, Ints, leaf, prefetch

BLOCK_WORDS = 256
BLOCK_ROWS = 64 * BLOCK_WORDS
_CACHE_LINE_WORDS = 8
_ONE = np.uint64(1)


@leaf
def planes_for(total: int) -> int:
    count = 0
    while total >> count:
        count += 1
    return count


@leaf
def count_met(planes: Bits, waiting: Bits, postings: Postings, starts: Ints, pairs: Ints, block: int) -> None:
    """Count, for each row of the block, the groups of `pairs` in which it has some pair of features.

    This is a carry-save adder: `waiting[p]` holds marks of weight 2**p until there are more to add with them.
    It has one plane more than `planes`, and is all zero before and after.
    """
    planes[:] = 0
    for group in range(len(starts) - 1):
        weight = 0
        while group >> weight & 1:
            weight += 1
        for pair in range(starts[group], starts[group + 1]):
            _fetch_bitset(postings, pairs[min(pair + 2, len(pairs) - 1), 0], block)
            _mark_feature(waiting[weight], postings, pairs[pair, 0], pairs[pair, 1], block)
        _carry(planes, waiting, weight)
    _carry(planes, waiting, len(planes))


@leaf
def fetch_postings(postings: Postings, pairs: Ints) -> None:
    """Ask for the short lists of all the features at once, as each block will search them."""
    for feature in pairs[:, 0]:
        if postings.bitset_numbers[feature] < 0:
            for place in range(postings.starts[feature], postings.starts[feature + 1], 2 * _CACHE_LINE_WORDS):
                prefetch(postings.rows, place)


@leaf
def _carry(planes: Bits, waiting: Bits, weight: int) -> None:
    """Add `waiting[weight]`, as marks of weight 1, and all the marks below it. It is left with the carry."""
    carry = waiting[weight]
    for plane in range(weight):
        sums, marks = planes[plane], waiting[plane]
        for word in range(BLOCK_WORDS):
            first, second, third = sums[word], marks[word], carry[word]
            sums[word], marks[word] = first ^ second ^ third, 0
            carry[word] = first & second | third & (first ^ second)


@leaf
def _fetch_bitset(postings: Postings, feature: int, block: int) -> None:
    if postings.bitset_numbers[feature] >= 0:
        first = postings.bitset_numbers[feature] * postings.bitsets.shape[1] + block * BLOCK_WORDS
        for word in range(first, first + BLOCK_WORDS, _CACHE_LINE_WORDS):
            prefetch(postings.bitsets, word)


@leaf
def _mark_feature(marks: Bits, postings: Postings, feature: int, other: int, block: int) -> None:
    """Set the rows of the block that have a feature. If it has a bitset, they must have the other one too."""
    if postings.bitset_numbers[feature] >= 0:
        first = block * BLOCK_WORDS
        bits = postings.bitsets[postings.bitset_numbers[feature]][first : first + BLOCK_WORDS]
        other_bits = postings.bitsets[postings.bitset_numbers[other]][first : first + BLOCK_WORDS]
        for word in range(len(bits)):
            marks[word] |= bits[word] & other_bits[word]
    else:
        end = postings.starts[feature + 1]
        place = first_at_least(postings.rows, postings.starts[feature], end, block * BLOCK_ROWS)
        while place < end and postings.rows[place] < (block + 1) * BLOCK_ROWS:
            row = postings.rows[place] - block * BLOCK_ROWS
            marks[row >> 6] |= _ONE << np.uint64(row & 63)
            place += 1


@leaf
def mark_at_least(planes: Bits, least: int, marks: Bits) -> None:
    """Mark the rows whose counter is `least` or more, which the planes must be able to hold."""
    marks[:] = ~np.uint64(0)
    for plane in range(len(planes)):
        if least >> plane & 1:
            for word in range(BLOCK_WORDS):
                marks[word] &= planes[plane, word]
        else:
            for word in range(BLOCK_WORDS):
                marks[word] |= planes[plane, word]


@leaf
def counter(planes: Bits, offset: int) -> int:
    value = np.int64(0)
    for plane in range(len(planes)):
        value |= np.int64(planes[plane, offset >> 6] >> np.uint64(offset & 63) & _ONE) << plane
    return int(value)
