"""Coverage in form (section 3.1): maximal n-grams, the closest segment for each, and trimming."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from retrieval.covering.pieces import Piece, attested_pieces, host_in, rows_hosting
from retrieval.covering.query import Choice, Query
from retrieval.index.side import Side
from retrieval.index.stored import Stored, places_of
from retrieval.kernels import Ints, kernel
from retrieval.matching.closest import Haystack
from retrieval.matching.myers import distance, prepare

# What the input needs from some example: an n-gram, or a piece of a word.
Need = tuple[str, ...] | Piece


def maximal_ngrams(query: Query) -> list[tuple[str, ...]]:
    """Algorithm 1: the n-grams of the input that a corpus holds and that lie inside no longer such n-gram."""
    found, reached = [], 0
    for start, length in enumerate(query.longest):
        if length and start + length > reached:
            reached = start + length
            found.append(tuple(query.words[start:reached]))
    return found


def needs_of(query: Query) -> list[Need]:
    pieces = sorted(attested_pieces(query), key=lambda piece: -len(piece.text))
    return [*sorted(maximal_ngrams(query), key=len, reverse=True), *pieces]


def meets(example: Stored, need: Need) -> bool:
    if isinstance(need, Piece):
        return host_in(example.words, need.text) is not None
    return bool(places_of(need, example.words))


def pick_for_form(query: Query, needs: list[Need]) -> list[Stored]:
    picks = list(query.pinned)
    for need in needs:
        if not any(meets(pick, need) for pick in picks):
            picks += closest_holding(query, need)
    return picks


def cover_form(query: Query) -> Choice:
    needs = needs_of(query)
    return Choice(
        trim(query, pick_for_form(query, needs), lambda pick: {need for need in needs if meets(pick, need)})
    )


def trim(query: Query, picks: list[Stored], offered: Callable[[Stored], set[Hashable]]) -> list[Stored]:
    """Drop, first to last, each pick that offers nothing which the remaining others do not."""
    offers = {pick: offered(pick) for pick in picks}
    for pick in list(offers):
        others = set().union(*(offer for other, offer in offers.items() if other != pick))
        if pick not in query.pinned and offers[pick] <= others:
            del offers[pick]
    return list(offers)


def closest_holding(query: Query, need: Need, taken: Sequence[Stored] = ()) -> list[Stored]:
    """The segment with the best fuzzy score among those that meet the need, if there is one."""
    found, least = [], 0.0
    taken_keys = np.array([other.key for other in taken], np.int64)
    for where, known in zip(query.parts, query.distances, strict=True):
        side, keys = where.part.source, where.part.keys
        haystack, rows = Haystack(side.rows, side.postings, keys, where.part.live), _rows_meeting(side, need)
        row, score = _closest_of(haystack, where.ids, rows.copy(), taken_keys, known, least)
        if row >= 0:
            found.append((-score, int(keys[row]), where.at(row)))
            least = score
    return [min(found, key=lambda item: item[:2])[2]] if found else []


def _rows_meeting(side: Side, need: Need) -> Ints:
    if isinstance(need, Piece):
        return rows_hosting(side, need.text)
    return side.holders(need[0]) if len(need) == 1 else side.rows_holding(need)


@kernel
def _closest_of(
    haystack: Haystack, query: Ints, among: Ints, taken: Ints, known: Ints, least: float
) -> tuple[int, float]:
    """The best row from `least` up whose key is not `taken`. `known` keeps each distance, plus one."""
    rows, postings, keys, live = haystack
    pattern = prepare(query, len(postings.first_features))
    steps = np.empty(rows.starts[-1] - rows.starts[-2], np.int8)
    best, best_score = -1, least
    for row in among:
        first, last = rows.starts[row], rows.starts[row + 1] - 1
        longer = max(len(query), last - first)
        if live[row] and min(len(query), last - first) / longer >= best_score:
            known[row] = known[row] or 1 + distance(pattern, rows.tokens, first, last, steps)
            score = (longer + 1 - known[row]) / longer
            is_better = score > best_score or (score == best_score and (best < 0 or keys[row] < keys[best]))
            if is_better and keys[row] not in taken:
                best, best_score = row, score
    return best, best_score
