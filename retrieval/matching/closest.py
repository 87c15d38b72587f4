"""The closest rows to a query, exactly, without looking at most of them.

A bound on the score is counted for a block of rows at a time, starting with the rows nearest the query's
length. Distances are then computed from the highest bound down, while a row could still get onto the list.
"""

import math
from typing import NamedTuple

import numpy as np

from retrieval.index.postings import Postings
from retrieval.index.side import Rows, prefetch_row, row_tokens
from retrieval.kernels import Bits, Flags, Floats, Ints, kernel, leaf, lowest_bit
from retrieval.matching.bounds import Ways, anchor, find_ways, usable_offers
from retrieval.matching.myers import distance, prepare
from retrieval.matching.overlap import (
    BLOCK_ROWS,
    BLOCK_WORDS,
    count_met,
    counter,
    fetch_postings,
    mark_at_least,
    planes_for,
)
from retrieval.matching.subsequence import find_meetings, met_in_order
from retrieval.matching.weighted import EDIT, fill_costs

_SLACK = 1e-7


class Wanted(NamedTuple):
    limit: int
    """Rows with the same key count once."""
    beam: float = 1.0
    """How far below the best score a row may be."""
    length_ratio: float = 0.0


class Haystack(NamedTuple):
    """What is read of one part."""

    rows: Rows
    postings: Postings
    keys: Ints
    live: Flags


@kernel
def closest(
    haystack: Haystack, query: Ints, exact_key: int, offers: Ints, floor: float, wanted: Wanted
) -> tuple[Ints, Floats, float]:
    """The best rows from `floor` up, their scores and plain scores, and what it now takes to join them.

    Ties go by plain score, then exactness, then key.
    """
    rows, postings, keys, live = haystack
    best, scores = np.zeros(wanted.limit + 1, np.int64), np.zeros((wanted.limit + 1, 2))
    found, size, vocabulary_size = 0, len(query), len(postings.first_features)
    if len(keys) == 0 or size == 0:
        return best[:0], scores[:0], floor
    pattern, anchors = prepare(query, vocabulary_size), anchor(offers, postings)
    meetings = find_meetings(query if len(offers) else query[:0], offers, len(anchors.first))
    ways = find_ways(query, postings, offers, anchors)
    fetch_postings(postings, ways.features)
    most = len(ways.starts) - 1
    planes, marks = np.empty((planes_for(most), BLOCK_WORDS), np.uint64), np.empty(BLOCK_WORDS, np.uint64)
    waiting = np.zeros((len(planes) + 1, BLOCK_WORDS), np.uint64)
    first_with, next_with = np.empty(most + 1, np.int32), np.empty(BLOCK_ROWS, np.int32)
    steps = np.empty(_length(rows, len(keys) - 1), np.int8)
    usable, savings = np.empty(len(offers) + 1, np.int64), np.zeros(size, np.int64)

    for block in _blocks_by_closeness(rows, size):
        first_row = block * BLOCK_ROWS
        longest = _length(rows, min(first_row + BLOCK_ROWS, len(keys)) - 1)
        easiest = min(max(size + ways.shrink, _length(rows, first_row)), longest)
        least = max(math.ceil(_needed(ways, size, easiest, floor)), 0)
        if least > most or longest + ways.grow < floor * size - _SLACK:
            continue
        count_met(planes, waiting, postings, ways.starts, ways.features, block)
        mark_at_least(planes, least, marks)
        _chain_by_count(planes, marks, rows, first_row, first_with, next_with)
        for met in range(most, least - 1, -1):
            offset = first_with[met]
            while offset >= 0 and met >= _needed(ways, size, easiest, floor):
                row, offset = first_row + offset, next_with[offset]
                start, length = rows.starts[row], _length(rows, row)
                longer = max(size, length)
                if met < _needed(ways, size, length, floor) or not live[row]:
                    continue
                if min(size, length) < wanted.length_ratio * longer - _SLACK:
                    continue
                whole = EDIT * longer
                allowed = whole * (1 - floor) + _SLACK
                if len(offers):
                    in_order = met_in_order(meetings, rows.tokens, start, start + length, steps)
                    if EDIT * (max(size - ways.grow, length - ways.any_shrink) - in_order) > allowed:
                        continue
                cost = plain = EDIT * distance(pattern, rows.tokens, start, start + length, steps)
                if len(offers):
                    count, saving = usable_offers(row_tokens(rows, row), offers, anchors, usable, savings)
                    if count and plain - saving <= allowed:
                        cost = fill_costs(query, row_tokens(rows, row), offers, usable[:count])[-1, -1]
                if cost <= allowed:
                    scored = (whole - cost) / whole, (whole - plain) / whole
                    found = min(_rank(best, scores, found, keys, exact_key, row, *scored), wanted.limit)
                    last = scores[found - 1, 0] if found == wanted.limit else 0
                    floor = max(floor, scores[0, 0] - wanted.beam, last)
    while found and scores[found - 1, 0] < floor - _SLACK:
        found -= 1
    return best[:found], scores[:found], floor


@leaf
def _needed(ways: Ways, size: int, length: float, floor: float) -> float:
    """The tokens that a row of this length must meet to score `floor`."""
    return max(size, length - ways.shrink) - (1 - floor) * max(size, length) - _SLACK


@leaf
def _length(rows: Rows, row: int) -> int:
    return int(rows.starts[row + 1] - rows.starts[row] - 1)


@leaf
def _chain_by_count(
    planes: Bits, marks: Bits, rows: Rows, first_row: int, first_with: Ints, next_with: Ints
) -> None:
    """Chain the marked rows that have the same count. -1 ends a chain."""
    first_with[:] = -1
    for word in range(BLOCK_WORDS):
        marked = marks[word]
        while marked:
            offset = 64 * word + lowest_bit(marked)
            if first_row + offset < len(rows.starts) - 1:
                prefetch_row(rows, first_row + offset)
                met = counter(planes, offset)
                next_with[offset], first_with[met] = first_with[met], offset
            marked &= marked - np.uint64(1)


@kernel
def _blocks_by_closeness(rows: Rows, size: int) -> Ints:
    row_count = len(rows.starts) - 1
    gaps = np.empty((row_count + BLOCK_ROWS - 1) // BLOCK_ROWS, np.int64)
    order = np.empty_like(gaps)
    for block in range(len(gaps)):
        gaps[block] = abs(_length(rows, min(block * BLOCK_ROWS + BLOCK_ROWS // 2, row_count - 1)) - size)
        place = block
        while place and gaps[order[place - 1]] > gaps[block]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = block
    return order


@leaf
def _rank(
    best: Ints, scores: Floats, found: int, keys: Ints, exact_key: int, row: int, score: float, plain: float
) -> int:
    """Put a row in its place on the list, unless its source is there already. Returns the list's length."""
    rank, place = (-score, -plain, keys[row] != exact_key, keys[row]), found
    while place:
        key = keys[best[place - 1]]
        above = (-scores[place - 1, 0], -scores[place - 1, 1], key != exact_key, key)
        if above == rank:
            return found
        if above < rank:
            break
        place -= 1
    for lower in range(found, place, -1):
        best[lower], scores[lower, 0], scores[lower, 1] = (
            best[lower - 1],
            scores[lower - 1, 0],
            scores[lower - 1, 1],
        )
    best[place], scores[place, 0], scores[place, 1] = row, score, plain
    return found + 1
