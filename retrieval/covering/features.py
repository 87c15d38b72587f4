"""What an example can be good for, as numbered *features*, and which rows of a part have which.

The features are the input's n-grams, then the words that the translation is expected to have. A word of the
input that the corpus lacks has *stand-ins* instead: other words that cover it in meaning or in part.
"""

import heapq
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from retrieval.covering.expectation import Expected
from retrieval.covering.query import Searchable
from retrieval.index.postings import Postings
from retrieval.index.side import Rows, prefetch_row, row_tokens
from retrieval.index.suffixes import Suffixes, narrow
from retrieval.kernels import Flags, Floats, Ints, kernel, leaf, prefetch

# The n-gram of n tokens that ends at token i is feature ORDERS * i + n - 1.
ORDERS = 4


class Wording(NamedTuple):
    """The features in one part's ids."""

    query: Ints
    stand_ins: Ints
    """Rows of a word and the feature that it gives."""
    expected: Ints
    places: Ints
    """For each source word its last place in the query, from 1. Below 0 is a stand-in."""
    earlier: Ints
    """For each place of the query, the one before it with the same word."""
    target_features: Ints
    """For each target word its feature, or the number after the last if it is not expected."""


class Holdings(NamedTuple):
    """The features of each of some rows, with its length and key."""

    starts: Ints
    features: Ints
    lengths: Ints
    keys: Ints


def word_features(where: Searchable, stand_ins: Mapping[str, int], expected: Expected) -> Wording:
    source, target = where.part.source.vocabulary, where.part.target.vocabulary
    others = source.encode(list(stand_ins)), np.array(list(stand_ins.values()), np.int32)
    wanted = expected.vocabulary.ids_in(target)[expected.words]
    return _word_features(where.ids, *others, wanted, len(source), len(target) if len(wanted) else 0)


@kernel
def _word_features(
    query: Ints, others: Ints, features: Ints, expected: Ints, source_size: int, target_size: int
) -> Wording:
    stand_ins = np.stack((others[others > 0], features[others > 0]), axis=1)
    places, earlier = np.zeros(source_size, np.int32), np.zeros(len(query), np.int32)
    for word, feature in stand_ins:
        places[word] = -1 - feature
    for place, word in enumerate(query):
        if word > 0:
            earlier[place], places[word] = max(places[word], 0), place + 1
    target_features = np.full(target_size, ORDERS * len(query) + len(expected), np.int32)
    for number, word in enumerate(expected):
        if word > 0:
            target_features[word] = ORDERS * len(query) + number
    return Wording(query, stand_ins, expected, places, earlier, target_features)


@kernel
def with_rows(
    held: Holdings, wording: Wording, source: Rows, target: Rows, keys: Ints, rows: Ints
) -> Holdings:
    query, _, _, places, earlier, target_features = wording
    feature_count = ORDERS * len(query) + len(wording.expected)
    starts, features = np.zeros(len(rows) + 1, np.int64), np.empty(len(rows) * feature_count + 1, np.int32)
    last_holder, found = np.full(feature_count + 1, -1, np.int32), 0
    for row in rows:
        prefetch_row(source, row)
        if len(wording.expected):
            prefetch_row(target, row)
    for number, row in enumerate(rows):
        tokens = row_tokens(source, row)
        for position, word in enumerate(tokens):
            place = places[word]
            if place < 0:
                found = _note(features, found, last_holder, number, -1 - place)
            while place > 0:
                for back in range(min(ORDERS, place, position + 1)):
                    if tokens[position - back] != query[place - 1 - back]:
                        break
                    found = _note(features, found, last_holder, number, ORDERS * (place - 1) + back)
                place = earlier[place - 1]
        if len(wording.expected):
            last_holder[feature_count] = number  # So the words that are not expected need no branch.
            for word in row_tokens(target, row):
                found = _note(features, found, last_holder, number, target_features[np.uint32(word)])
        starts[number + 1] = found
    return Holdings(
        np.concatenate((held.starts, held.starts[-1] + starts[1:])),
        np.concatenate((held.features, features[:found])),
        np.concatenate((held.lengths, source.starts[rows + 1] - source.starts[rows] - 1)),
        np.concatenate((held.keys, keys[rows])),
    )


@leaf
def _note(features: Ints, found: int, last_holder: Ints, holder: int, feature: int) -> int:
    features[np.uint32(found)] = feature
    is_new = last_holder[np.uint32(feature)] != holder
    last_holder[np.uint32(feature)] = holder
    return found + 1 if is_new else found


@leaf
def gain_of(holdings: Holdings, weights: Floats, member: int) -> float:
    gain = 0.0
    for place in range(np.uint64(holdings.starts[member]), np.uint64(holdings.starts[member + 1])):
        gain += weights[np.uint32(holdings.features[place])]
    return gain


@kernel
def gains_of(holdings: Holdings, weights: Floats) -> Floats:
    return np.array([gain_of(holdings, weights, member) for member in range(len(holdings.starts) - 1)])


@kernel
def left_over(holdings: Holdings, weights: Floats, members: Ints) -> Floats:
    """The weights, less those of the features that these members have."""
    left = weights.copy()
    for member in members:
        left[holdings.features[holdings.starts[member] : holdings.starts[member + 1]]] = 0
    return left


@kernel
def feature_ranges(
    wording: Wording, source: Rows, suffixes: Suffixes, postings: Postings, target: Postings
) -> Ints:
    """Rows of a feature, the list with its rows (suffixes, source or target postings), a start and an end."""
    query = wording.query
    ranges: list[Any] = [(0, 0, 0, 0)][:0]
    for start in range(len(query)):
        low = high = 0
        for depth in range(min(ORDERS, len(query) - start)):
            low, high = narrow(source.tokens, suffixes, low, high, depth, query[start + depth])
            if low == high:
                break
            if depth:
                ranges.append((ORDERS * (start + depth) + depth, 0, low, high))
            else:
                ranges.append((ORDERS * start, 1, *_bounds(postings, query[start])))
    for word, feature in wording.stand_ins:
        ranges.append((np.int64(feature), 1, *_bounds(postings, word)))
    for number, word in enumerate(wording.expected):
        if word > 0:
            ranges.append((ORDERS * len(query) + number, 2, *_bounds(target, word)))
    return np.array(ranges).reshape(-1, 4) if ranges else np.zeros((0, 4), np.int64)


@leaf
def _bounds(postings: Postings, word: int) -> tuple[int, int]:
    feature = postings.first_features[word]
    return postings.starts[feature], postings.starts[feature + 1]


@kernel
def promising_rows(
    ranges: Ints,
    lists: tuple[Ints, Ints, Ints],
    weights: Floats,
    live: Flags,
    taken: Ints,
    scores: Floats,
    budget: int,
    count: int,
) -> Ints:
    """The new rows with the most weight among the features that give the most for the rows to be visited.

    At most `budget` rows are visited. `scores` is scratch space for every row, all zero before and after.
    """
    queue = [
        (-weights[ranges[entry, 0]] / (ranges[entry, 3] - ranges[entry, 2] + 1), entry)
        for entry in range(len(ranges))
        if weights[ranges[entry, 0]] > 0
    ]
    heapq.heapify(queue)
    touched, found, visits = np.empty(budget + 1, np.int32), 0, [(0, 0)][:0]
    while queue and budget > 0:
        entry = heapq.heappop(queue)[1]
        prefetch(lists[ranges[entry, 1]], ranges[entry, 2])
        # Postings list the shortest rows first, which are the ones to keep when not all can be visited.
        visits.append((entry, min(ranges[entry, 3], ranges[entry, 2] + budget)))
        budget -= ranges[entry, 3] - ranges[entry, 2]
    for entry, end in visits:
        weight = weights[ranges[entry, 0]]
        for row in lists[ranges[entry, 1]][ranges[entry, 2] : end]:
            touched[np.uint32(found)] = row
            found += scores[np.uint32(row)] == 0
            scores[np.uint32(row)] += weight
    scores[taken] = 0
    values, top = np.empty(found, np.float32), np.float32(0)
    for place in range(found):
        row = np.uint32(touched[place])
        values[place], scores[row] = scores[row] * live[row], 0
        top = max(top, values[place])
    return touched[:found][_highest(values, top, count)]


@kernel
def _highest(values: Floats, top: np.float32, count: int) -> Ints:
    """The places of about the `count` highest values above zero, by a histogram. Earlier places win ties."""
    if top <= 0:
        return np.zeros(0, np.int64)
    scale, levels, sizes = 255 / top, np.empty(len(values), np.uint8), np.zeros((4, 256), np.int32)
    for place in range(len(values)):
        levels[place] = np.int32(values[place] * scale)
    for place in range(len(values)):
        sizes[place & 3, levels[place]] += 1  # Four of them, as neighbours mostly have the same level.
    level, above, totals = 255, 0, sizes[0] + sizes[1] + sizes[2] + sizes[3]
    while level and above + totals[level] < count:
        above += totals[level]
        level -= 1
    chosen, found, room = np.empty(count, np.int64), 0, count - above
    for place in range(len(values)):
        if levels[place] >= level and (levels[place] > level or (values[place] > 0 and room > 0)):
            room -= levels[place] == level
            chosen[found] = place
            found += 1
    return chosen[:found]
