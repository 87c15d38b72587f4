"""What a row can score at most, from the words that it has.

A token of the query is *met* by a row that has the same word, or the left side of an offer that gives it.
Every token that is not met costs a whole edit, and so does every token by which the row is longer still,
unless an offer takes it out.
"""

from typing import NamedTuple

import numpy as np

from retrieval.index.postings import Postings
from retrieval.kernels import Ints, kernel, leaf
from retrieval.matching.weighted import EDIT, stands_at
from retrieval.paraphrases.checked import COST, END, HEAD, LEFT, LENGTH, SAVING, START, TAIL

Pair = tuple[int, int]
_FEW_ONE_IN = 12


class Ways(NamedTuple):
    """For each token that some row can meet, the pairs of features that meet it, the rarer one first."""

    starts: Ints
    features: Ints
    shrink: float
    grow: float
    """By how many tokens the offers can shorten a row for nothing, and lengthen it."""
    any_shrink: float
    """`shrink` with the rare offers too, which `features` counts as further tokens."""


class Anchors(NamedTuple):
    """Chains of the offers by their rarest left word, to find those that a row can use. 0 ends a chain."""

    depths: Ints
    first: Ints
    following: Ints


@kernel
def anchor(offers: Ints, postings: Postings) -> Anchors:
    depths, following = np.zeros(len(offers), np.int32), np.zeros(len(offers), np.int32)
    first = np.zeros(len(postings.first_features) if len(offers) else 0, np.int32)
    for offer in range(len(offers)):
        depths[offer] = _rarest(offers, offer, postings, -1)
        word = offers[offer, LEFT + depths[offer]]
        following[offer], first[word] = first[word], offer + 1
    return Anchors(depths, first, following)


@leaf
def _rarest(offers: Ints, offer: int, postings: Postings, other_than: int) -> int:
    rarest, fewest = max(other_than, 0), len(postings.rows) + 1
    for depth in range(offers[offer, LENGTH]):
        feature = postings.first_features[offers[offer, LEFT + depth]]
        count = postings.starts[feature + 1] - postings.starts[feature]
        if count < fewest and depth != other_than:
            rarest, fewest = depth, count
    return rarest


@kernel
def find_ways(query: Ints, postings: Postings, offers: Ints, anchors: Anchors) -> Ways:
    pairs = np.empty((len(offers), 2), np.int64)  # The features of each offer's two rarest left words.
    for offer in range(len(offers)):
        second = _rarest(offers, offer, postings, anchors.depths[offer])
        pairs[offer, 0] = postings.first_features[offers[offer, LEFT + anchors.depths[offer]]]
        pairs[offer, 1] = postings.first_features[offers[offer, LEFT + second]]
    starts, features = [0], [(0, 0)][:0]
    _meet_tokens(query, postings, offers, pairs, starts, features)
    shrink, grow, any_shrink = _allow_lengths(len(query), postings, offers, pairs, starts, features)
    listed = np.array(features).reshape(-1, 2) if features else np.zeros((0, 2), np.int64)
    return Ways(np.array(starts), listed, shrink, grow, any_shrink)


@kernel
def _meet_tokens(
    query: Ints, postings: Postings, offers: Ints, pairs: Ints, starts: list[int], features: list[Pair]
) -> None:
    """A word that the query has three times is three features, and a row lacks the last one first.

    So if offers could give two of the three, they are ways to meet the last two.
    """
    firsts, ranks = np.arange(len(query)), np.zeros(len(query), np.int64)  # The first with the same word.
    unaided = np.zeros(len(query), np.int64)
    for place, word in enumerate(query):
        for earlier in range(place if word > 0 else 0):
            if query[earlier] == word:
                firsts[place] = earlier
                break
        ranks[place] = unaided[firsts[place]]
        unaided[firsts[place]] += 1

    given, aided = [(0, 0)][:0], np.zeros(len(query), np.bool_)
    for offer in range(len(offers)):
        start, end = offers[offer, START], offers[offer, END]
        left = offers[offer, LEFT + offers[offer, HEAD] : LEFT + offers[offer, LENGTH] - offers[offer, TAIL]]
        for place in range(start, end):
            if _count(query[start:end], query[place]) > _count(left, query[place]):
                given.append((firsts[place], offer))
                unaided[firsts[place]] -= not aided[place]
                aided[place] = True

    for place, word in enumerate(query):
        if word > 0 and postings.first_features[word] + ranks[place] < postings.first_features[word + 1]:
            feature = postings.first_features[word] + ranks[place]
            features.append((feature, feature))
        if ranks[place] >= unaided[firsts[place]]:
            for first, offer in given:
                if first == firsts[place]:
                    _add_way(pairs, offer, starts, features)
        if len(features) > starts[-1]:
            starts.append(len(features))


@kernel
def _allow_lengths(
    size: int, postings: Postings, offers: Ints, pairs: Ints, starts: list[int], features: list[Pair]
) -> tuple[float, float, float]:
    """An offer that shortens few rows counts as further tokens that they meet. Others ease every row's bound.

    Of the offers that start at one token of the query, only one can be used.
    """
    (shrinks, grows, any_shrinks), excesses = np.zeros((3, size)), np.zeros(len(offers))
    for offer in range(len(offers)):
        start, cost = offers[offer, START], offers[offer, COST] / EDIT
        left_length = offers[offer, LENGTH] - offers[offer, HEAD] - offers[offer, TAIL]
        longer_by = left_length - (offers[offer, END] - start)
        grows[start] = max(grows[start], -longer_by - cost)
        any_shrinks[start] = max(any_shrinks[start], longer_by - cost)
        row_count = postings.starts[pairs[offer, 0] + 1] - postings.starts[pairs[offer, 0]]
        if row_count * _FEW_ONE_IN > 64 * postings.bitsets.shape[1]:
            shrinks[start] = max(shrinks[start], longer_by - cost)
        else:
            excesses[offer] = longer_by - cost
    shortening = np.flatnonzero(excesses > 0)
    for start in range(size):
        for level in range(offers.shape[1]):
            for shorter in shortening:
                if offers[shorter, START] == start and excesses[shorter] > shrinks[start] + level:
                    _add_way(pairs, int(shorter), starts, features)
            if len(features) == starts[-1]:
                break
            starts.append(len(features))
    return shrinks.sum(), grows.sum(), any_shrinks.sum()


@kernel
def _add_way(pairs: Ints, offer: int, starts: list[int], features: list[Pair]) -> None:
    if (pairs[offer, 0], pairs[offer, 1]) not in features[starts[-1] :]:
        features.append((pairs[offer, 0], pairs[offer, 1]))


@leaf
def _count(tokens: Ints, word: int) -> int:
    count = 0
    for token in tokens:
        count += token == word
    return count


@leaf
def usable_offers(
    segment: Ints, offers: Ints, anchors: Anchors, usable: Ints, savings: Ints
) -> tuple[int, int]:
    """List the offers whose left side is in the segment. Say how many they are, and what they save at most.

    Of those that start at one token of the segment only one can be used, and likewise in the query.
    `savings` is scratch space for the latter, all zero before and after.
    """
    count = by_segment = by_query = 0
    for place in range(len(segment)):
        offer, most = anchors.first[segment[place]] - 1, 0
        while offer >= 0:
            if stands_at(offers, offer, segment, place - anchors.depths[offer]):
                saving, start = offers[offer, SAVING], offers[offer, START]
                # An anchor in the shared context does not tie the offer to this token.
                tied = (
                    offers[offer, HEAD] <= anchors.depths[offer] < offers[offer, LENGTH] - offers[offer, TAIL]
                )
                most, by_segment = (max(most, saving), by_segment) if tied else (most, by_segment + saving)
                by_query += max(saving - savings[start], 0)
                savings[start] = max(savings[start], saving)
                usable[count], listed = offer, 0
                while usable[listed] != offer:
                    listed += 1
                count += listed == count
            offer = anchors.following[offer] - 1
        by_segment += most
    for listed in range(count):
        savings[offers[usable[listed], START]] = 0
    return count, min(by_segment, by_query)
