"""Many queries in one kernel call. Taking the GIL back after each would cost threads most of their gain."""

from typing import NamedTuple

import numpy as np

from retrieval.index.side import Rows, row_tokens
from retrieval.index.spellings import Spellings, look_up
from retrieval.kernels import Bytes, Floats, Ints, kernel
from retrieval.matching.closest import Haystack, Wanted, closest
from retrieval.matching.weighted import trace
from retrieval.paraphrases.checked import END, RULE, START, TABLE, TRUST


class Batch(NamedTuple):
    utf8: Bytes
    """The words of all the queries, with the empty word after each query."""
    starts: Ints
    keys: Ints


class Found(NamedTuple):
    hits: Ints
    """Rows of a query's number, a row of the part, and its key."""
    scores: Floats
    """The score and the plain score of each hit."""
    uses: Ints
    """Rows of a hit's number, a table, a rule, its trust, and its ends in the query and in the segment."""


@kernel
def closest_to_each(
    haystack: Haystack, spellings: Spellings, batch: Batch, offers: Ints, floors: Floats, wanted: Wanted
) -> Found:
    """`offers` count places through all the queries. `floors` are raised, ready for the next part."""
    queries, exact_keys = Rows(look_up(spellings, batch.utf8, batch.starts[-1]), batch.starts), batch.keys
    hits = np.empty((len(floors) * wanted.limit, 3), np.int64)
    scores, uses, found = np.empty((len(hits), 2)), [0][:0], 0
    for number in range(len(floors)):
        query = row_tokens(queries, number)
        own = _offers_within(offers, queries.starts[number], queries.starts[number + 1])
        rows, scored, floors[number] = closest(
            haystack, query, exact_keys[number], own, floors[number], wanted
        )
        for rank, row in enumerate(rows):
            hits[found, 0], hits[found, 1], hits[found, 2] = number, row, haystack.keys[row]
            scores[found, 0], scores[found, 1] = scored[rank, 0], scored[rank, 1]
            if scored[rank, 0] > scored[rank, 1]:
                for step in trace(query, row_tokens(haystack.rows, row), own):
                    if step[4] >= 0:
                        offer = own[step[4]]
                        uses.extend([found, offer[TABLE], offer[RULE], offer[TRUST]])
                        uses.extend([step[0], step[1], step[2], step[3]])
            found += 1
    return Found(hits[:found], scores[:found], np.array(uses).reshape(len(uses) // 8, 8))


@kernel
def _offers_within(offers: Ints, start: int, end: int) -> Ints:
    own = offers[np.flatnonzero((offers[:, START] >= start) & (offers[:, START] < end))]
    for offer in own:
        offer[START] -= start
        offer[END] -= start
    return own
