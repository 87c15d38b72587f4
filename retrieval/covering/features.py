"""What an example can be good for, as numbered *features*, and which rows of a part have which.

The features are the input's n-grams, then the words that the translation is expected to have. A word of the
input that the corpus lacks has *stand-ins* instead: other words that cover it in meaning or in part.
"""

import heapq
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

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


class Holdings(NamedTuple):
    """The features of each of some rows."""

    starts: Ints
    features: Ints


def word_features(where: Searchable, stand_ins: Mapping[str, int], expected: Sequence[str]) -> Wording:
    source, target = where.part.source.vocabulary, where.part.target.vocabulary
    pairs = np.stack([source.encode(list(stand_ins)), np.array(list(stand_ins.values()), np.int32)], axis=1)
    return Wording(where.ids, pairs[pairs[:, 0] > 0], target.encode(expected))


@kernel
def holdings_of(wording: Wording, source: Rows, target: Rows, sizes: tuple[int, int], rows: Ints) -> Holdings:
    query, first_expected = wording.query, ORDERS * len(wording.query)
    # Each word's last place in the query, from 1, and the place before each. Below 0 is a stand-in.
    places, earlier = np.zeros(sizes[0], np.int32), np.zeros(len(query), np.int32)
    for word, feature in wording.stand_ins:
        places[word] = -1 - feature
    for place, word in enumerate(query):
        if word > 0:
            earlier[place], places[word] = max(places[word], 0), place + 1
    numbers = np.zeros(sizes[1], np.int32)
    for number, word in enumerate(wording.expected):
        if word > 0:
            numbers[word] = number + 1

    feature_count = first_expected + len(wording.expected)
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
            for word in row_tokens(target, row):
                if numbers[word]:
                    found = _note(features, found, last_holder, number, first_expected + numbers[word] - 1)
        starts[number + 1] = found
    return Holdings(starts, features[:found].copy())


@leaf
def _note(features: Ints, found: int, last_holder: Ints, holder: int, feature: int) -> int:
    features[found] = feature
    is_new = last_holder[feature] != holder
    last_holder[feature] = holder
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
    values = np.empty(found, np.float32)
    for place in range(found):
        row = np.uint32(touched[place])
        values[place], scores[row] = scores[row] * live[row], 0
    return touched[:found][_highest(values, count)]


@kernel
def _highest(values: Floats, count: int) -> Ints:
    """The places of about the `count` highest values above zero, by a histogram. Earlier places win ties."""
    top = values.max() if len(values) else 0
    if top <= 0:
        return np.zeros(0, np.int64)
    scale, sizes = 255 / top, np.zeros(257, np.int64)
    for value in values:
        sizes[int(value * scale)] += 1
    level, above = 255, 0
    while level and above + sizes[level] < count:
        above += sizes[level]
        level -= 1
    chosen, found, room = np.empty(count, np.int64), 0, count - above
    for place, value in enumerate(values):
        if int(value * scale) > level or (int(value * scale) == level and value > 0 and room > 0):
            room -= int(value * scale) == level
            chosen[found] = place
            found += 1
    return chosen[:found]
