"""`fewest`: the smallest set of examples that holds every word of the input that the corpus has.

It is a set cover, solved as an integer program. Then each example gives way to the one with the longest
shared n-grams among those that would do in its place.
"""

import numpy as np

from retrieval.covering.features import ORDERS
from retrieval.covering.pool import Pool
from retrieval.covering.query import Choice, Query
from retrieval.errors import InputError
from retrieval.index.part import Part
from retrieval.index.stored import Stored
from retrieval.kernels import Bits, Floats, Ints, kernel, leaf

MAX_WORDS = 200
# The solver is limited by its nodes and by the size of the problem, not by time, so that results repeat.
NODE_LIMIT = 500
COLUMN_LIMIT = 5000
_RIVALS = 2000


def cover_fewest(query: Query) -> Choice:
    held = {word for pick in query.pinned for word in pick.words}
    wanted = sorted({query.words[place] for place in query.word_places if query.longest[place]} - held)
    if len(wanted) > MAX_WORDS:
        raise InputError(f"`fewest` takes up to {MAX_WORDS} different words. Split the input into sentences.")
    if not wanted:
        return Choice([], proven_fewest=True)
    sets = np.concatenate([_word_sets(where.part, wanted) for where in query.parts])
    chosen, proven = _solve(sets, len(wanted))
    choice = Choice(_lengthen_spans(query, sets, chosen), proven_fewest=proven)
    if not proven:
        choice.notes.append("The solver reached its limit, so a smaller set may exist.")
    if len(query.pinned) + len(chosen) > (query.options.size or MAX_WORDS + len(query.pinned)):
        choice.proven_fewest = None
        choice.notes.append(f"Covering every word takes {len(query.pinned) + len(chosen)} examples.")
    return choice


def _word_sets(part: Part, wanted: list[str]) -> Bits:
    """For each row, a bit for each wanted word that it holds."""
    sets = np.zeros((len(part.ids), (len(wanted) + 63) // 64), np.uint64)
    for number, word in enumerate(wanted):
        sets[part.source.holders(word), number // 64] |= np.uint64(1 << number % 64)
    sets[~part.live] = 0
    return sets


def _largest_first(sets: Bits) -> Ints:
    """The sets that are not empty. NumPy sorts 16-bit numbers by radix."""
    sizes = np.bitwise_count(sets).sum(axis=1, dtype=np.int16)
    return np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]


def _solve(sets: Bits, word_count: int) -> tuple[list[int], bool]:
    from scipy.optimize import Bounds, LinearConstraint, milp

    columns, complete = _undominated(sets, _largest_first(sets))
    holds = np.unpackbits(sets[columns].view(np.uint8), axis=1, bitorder="little")[:, :word_count].T
    ones = np.ones(len(columns))
    solved = milp(
        ones,
        integrality=ones,
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(holds, lb=1),
        options={"node_limit": NODE_LIMIT, "mip_rel_gap": 0, "presolve": False},
    )
    chosen = np.flatnonzero(solved.x > 0.5) if solved.x is not None else np.unique(holds.argmax(axis=1))
    return columns[chosen].tolist(), complete and solved.status == 0


@kernel
def _undominated(sets: Bits, largest_first: Ints) -> tuple[Ints, bool]:
    """The rows whose words no other row has all of. Past the limit, only rows that bring a new word."""
    kept, union = np.empty(COLUMN_LIMIT + MAX_WORDS, np.int64), np.zeros((1, sets.shape[1]), np.uint64)
    found, complete, first = 0, True, np.zeros(1, np.int64)
    for row in largest_first:
        if found >= COLUMN_LIMIT:
            complete = False
            needed = not _within(sets, row, union, first)
        else:
            needed = not _within(sets, row, sets, kept[:found])
        if needed:
            kept[found] = row
            union[0] |= sets[row]
            found += 1
    return kept[:found], complete


@leaf
def _within(sets: Bits, row: int, others: Bits, other_rows: Ints) -> bool:
    """Whether one of the others has all the row's words."""
    for other in other_rows:
        outside = np.uint64(0)
        for place in range(sets.shape[1]):
            outside |= sets[row, place] & ~others[other, place]
        if outside == 0:
            return True
    return False


def _lengthen_spans(query: Query, sets: Bits, chosen: list[int]) -> list[Stored]:
    bounds = np.cumsum([0, *(len(part.ids) for _, part, _ in query.parts)])
    weights: Floats = np.ones(ORDERS * len(query.words))
    picks = []
    for turn in range(len(chosen)):
        only_here = sets[chosen[turn]] & ~np.bitwise_or.reduce(
            sets[chosen[:turn] + chosen[turn + 1 :]], axis=0
        )
        if not only_here.any():
            chosen[turn] = chosen[turn - 1]  # An unproven set can have an example to spare.
            continue
        rivals = np.flatnonzero((sets & only_here == only_here).all(axis=1))
        rivals = np.sort(rivals[_largest_first(sets[rivals])[:_RIVALS]])
        pool = Pool(query, {})
        for number, rows in enumerate(np.split(rivals, np.searchsorted(rivals, bounds[1:-1]))):
            pool.add(number, (rows - bounds[number]).astype(np.int32))
        best = int(np.argmax(pool.gains(weights) - pool.lengths / (pool.lengths.max() + 1)))
        chosen[turn], weights = int(rivals[best]), pool.left_by([best], weights)
        picks.append(pool.stored(best))
    return picks
