"""`balanced`: cover the input in form and meaning, and its likely translation too, with few examples.

Every feature has a weight, and an example is worth the weight that it adds, less a little for its length.
Examples are picked greedily, and then each is tried against all the others' company once more.
"""

import numpy as np

from retrieval.covering.expectation import expected_words
from retrieval.covering.features import ORDERS, Holdings, gain_of, left_over
from retrieval.covering.pool import Pool
from retrieval.covering.query import Choice, Query
from retrieval.covering.synonyms import Synonyms
from retrieval.index.stored import Stored
from retrieval.kernels import Floats, Ints, kernel

# Chosen on Multi30k's validation set. A word of the input is worth 1.
NGRAM_WEIGHTS = (1.0, 0.1, 0.07, 0.04)
PUNCTUATION_WEIGHT = 0.3
STAND_IN_WEIGHT = 0.9
TARGET_WEIGHT = 2.0
LENGTH_COST = 0.007
# With no size given: what a further example must add, outright and as a share of all the weight.
LEAST_GAIN = 0.8
LEAST_SHARE = 0.0125
MOST_BY_DEFAULT = 12
_LONG_INPUT = 200
_NEIGHBOURS = 10


def cover_balanced(query: Query) -> Choice:
    synonyms = Synonyms(query)
    stand_ins = {word: ORDERS * place for place, words in synonyms.stand_ins.items() for word in words}
    weights = source_weights(query)
    expected = expected_words(query, synonyms.reworded(), nearest_in_form(query, weights))
    pool = Pool(query, stand_ins, expected)
    weights = np.concatenate((weights, TARGET_WEIGHT * expected.chances))
    examples = [pool.stored(member) for member in _select(query, pool, weights)]
    meanings = synonyms.links([*query.pinned, *examples])
    return Choice(examples, meanings, notes=synonyms.notes)


def source_weights(query: Query) -> Floats:
    weights = np.tile(NGRAM_WEIGHTS, (len(query.words), 1))
    weights[:, 0] = PUNCTUATION_WEIGHT
    weights[query.word_places, 0] = [
        1 if query.longest[place] else STAND_IN_WEIGHT for place in query.word_places
    ]
    return weights.ravel()


def nearest_in_form(query: Query, weights: Floats) -> list[tuple[Stored, float]]:
    """The segments that share most with the input. Their weights add up to the best one's similarity."""
    if not any(index.translations for index in query.indexes):
        return []
    pool = Pool(query, {})
    pool.grow(weights)
    similarities = pool.gains(weights) / (weights.sum() * np.maximum(pool.lengths / len(query.words), 1))
    best = np.argsort(-similarities, kind="stable")[:_NEIGHBOURS]
    shares = similarities[best] ** 6
    shares *= similarities.max(initial=0) / max(shares.sum(), 1e-30)
    return [
        (pool.stored(member), share) for member, share in zip(best.tolist(), shares.tolist(), strict=True)
    ]


def _select(query: Query, pool: Pool, weights: Floats) -> list[int]:
    pinned = [pool.admit(stored) for stored in query.pinned]
    input_words = np.zeros(len(weights))
    input_words[ORDERS * np.array(query.word_places, np.int64)] = 1
    least = 1e-9 if query.options.size else max(LEAST_GAIN, LEAST_SHARE * min(weights.sum(), _LONG_INPUT))

    def best_beside(members: list[int], *, grow: bool) -> list[int]:
        """The best example to join these, if one is worth its place."""
        if grow:
            pool.grow(pool.left_by(members, weights))
        best = _worthiest(pool.holdings, np.array(members, np.int64), weights, input_words, least)
        return [best] if best >= 0 else []

    picks: list[int] = []
    while len(pinned + picks) < (query.options.size or MOST_BY_DEFAULT):
        if not (found := best_beside(pinned + picks, grow=True)):
            break
        picks += found
    for _ in range(len(picks)):
        picks = picks[1:] + best_beside(pinned + picks[1:], grow=False)
    ordered: list[int] = []
    while picks:  # Each comes before those that add less, so that a reader can stop anywhere.
        gains = pool.gains(pool.left_by(pinned + ordered, weights))
        ordered.append(picks.pop(int(gains[picks].argmax())))
    return ordered


@kernel
def _worthiest(holdings: Holdings, members: Ints, weights: Floats, input_words: Floats, least: float) -> int:
    """The best to join the members among those that gain enough and have a word of the input, or -1."""
    left, taken = left_over(holdings, weights, members), holdings.keys[members]
    best, most = -1, -np.inf
    for other in range(len(holdings.keys)):
        gain = gain_of(holdings, left, other)
        worth = gain - LENGTH_COST * holdings.lengths[other]
        if gain >= least and worth > most and gain_of(holdings, input_words, other) > 0:
            best, most = (best, most) if holdings.keys[other] in taken else (other, worth)
    return best
