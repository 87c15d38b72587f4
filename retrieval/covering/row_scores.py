"""The kernels of the baselines, which give every row of a part a score and keep the best."""

import numpy as np

from retrieval.index.postings import Postings
from retrieval.index.side import Rows, row_tokens
from retrieval.index.suffixes import Suffixes, narrow
from retrieval.kernels import Flags, Floats, Ints, kernel

# BM25 is Lucene's formula, with the constants of the bm25s package.
_K1, _B = 1.5, 0.75


@kernel
def best_rows(scores: Floats, keys: Ints, live: Flags, count: int) -> Ints:
    """The first live row of each of the best keys, among scores above zero. Ties go to the lower key."""
    best, least = [(0.0, 0, 0)][:0], 0.0
    for row, score in enumerate(scores):
        if score >= least and score > 0 and live[row]:
            rank, place = (-np.float64(score), keys[row]), len(best)
            while place and best[place - 1][:2] > rank:
                place -= 1
            if place < count and not (place and best[place - 1][:2] == rank):
                best.insert(place, (rank[0], rank[1], row))
                if len(best) > count:
                    best.pop()
                least = -best[-1][0] if len(best) == count else 0.0
    return np.array([row for _, _, row in best], np.int64)


@kernel
def overlap_ratios(postings: Postings, words: Ints, size: int, distinct: Ints) -> Floats:
    shared = np.zeros(len(distinct), np.int32)
    for word in words[words > 0]:
        feature = postings.first_features[word]
        for row in postings.rows[postings.starts[feature] : postings.starts[feature + 1]]:
            shared[np.uint32(row)] += 1
    ratios: Floats = shared / (distinct + size - shared)
    return ratios


@kernel
def weigh_words(rows: Rows, postings: Postings, words: Ints, weights: Floats, mean_length: float) -> Floats:
    """Each further occurrence of a word adds its increment, which is the same for all rows of one length."""
    scores = np.zeros(len(rows.starts) - 1)
    for number in np.flatnonzero(words > 0):
        first = postings.first_features[words[number]]
        for feature in range(first, postings.first_features[words[number] + 1]):
            count, known_length, gain = feature - first + 1, -1, 0.0
            for row in postings.rows[postings.starts[feature] : postings.starts[feature + 1]]:
                length = rows.starts[np.uint32(row + 1)] - rows.starts[np.uint32(row)] - 1
                if length != known_length:
                    known_length, damping = length, _K1 * (1 - _B + _B * length / mean_length)
                    gain = weights[number] * (count / (count + damping) - (count - 1) / (count - 1 + damping))
                scores[np.uint32(row)] += gain
    return scores


@kernel
def sum_rows(rows: Rows, values: Floats) -> Floats:
    sums = np.zeros(len(rows.starts) - 1, np.float32)
    for row in range(len(sums)):
        total = 0.0
        for position in range(np.uint64(rows.starts[row]), np.uint64(rows.starts[row + 1] - 1)):
            total += values[np.uint32(rows.tokens[position])]
        sums[row] = total
    return sums


@kernel
def count_distinct(rows: Rows, vocabulary_size: int) -> Ints:
    counts, last_seen = np.zeros(len(rows.starts) - 1, np.int32), np.full(vocabulary_size, -1)
    for row in range(len(counts)):
        for word in row_tokens(rows, row):
            counts[row] += last_seen[word] != row
            last_seen[word] = row
    return counts


@kernel
def longest_shared(rows: Rows, suffixes: Suffixes, query: Ints) -> Floats:
    lengths = np.zeros(len(rows.starts) - 1, np.float32)
    for start in range(len(query)):
        low = high = 0
        for depth in range(len(query) - start):
            low, high = narrow(rows.tokens, suffixes, low, high, depth, query[start + depth])
            if low == high:
                break
            if depth or query[start] not in query[:start]:
                for row in suffixes.rows[low:high]:
                    lengths[np.uint32(row)] = max(lengths[np.uint32(row)], depth + 1)
    return lengths


@kernel
def lengths_of_sums(rows: Rows, vectors: Floats) -> Floats:
    lengths, total = np.zeros(len(rows.starts) - 1, np.float32), np.zeros(vectors.shape[1], np.float32)
    for row in range(len(lengths)):
        total[:] = 0
        for word in row_tokens(rows, row):
            total += vectors[word]
        lengths[row] = (total * total).sum() ** 0.5
    return lengths
