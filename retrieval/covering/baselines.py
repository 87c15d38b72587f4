"""The paper's baselines (section 4.2) and BM25. All but `naive` score each segment by itself."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from retrieval.covering.form import closest_holding
from retrieval.covering.query import Choice, Query, Searchable
from retrieval.errors import MissingVectorsError
from retrieval.index.side import Rows, Side, row_tokens
from retrieval.index.stored import Stored
from retrieval.index.suffixes import Suffixes, narrow
from retrieval.index.vectors import Shard
from retrieval.kernels import Floats, Ints, kernel
from retrieval.matching.closest import Haystack, Wanted, closest
from retrieval.matching.hits import NO_OFFERS
from retrieval.text.tokens import fingerprint

DEFAULT_SIZE = 10
# Lucene's formula, with the constants of the bm25s package.
_K1, _B = 1.5, 0.75

_distinct_words: "WeakKeyDictionary[Side, Ints]" = WeakKeyDictionary()
_mean_vectors: "WeakKeyDictionary[Shard, WeakKeyDictionary[Side, tuple[Floats, Floats]]]" = (
    WeakKeyDictionary()
)


def cover_by_rank(score: Callable[[Query, Searchable], Floats], query: Query) -> Choice:
    """The best of each source. Segments with nothing in common are left out, and ties go by fingerprint."""
    found = []
    for where in query.parts:
        scores = np.where(where.part.live, score(query, where), 0)
        asked, best = _size(query), dict[int, int]()
        while len(best) < _size(query):
            least = np.partition(scores, -asked)[-asked] if asked < len(scores) else 0
            rows = np.flatnonzero((scores >= least) & (scores > 0))
            rows = rows[np.lexsort((where.part.keys[rows], -scores[rows]))][:asked]
            best, asked = (
                dict(zip(where.part.keys[rows[::-1]].tolist(), rows[::-1].tolist(), strict=True)),
                4 * asked,
            )
            if least <= 0:
                break
        found += [(-scores[row], key, where.at(row)) for key, row in best.items()]
    return _first(query, (stored for *_, stored in sorted(found, key=lambda item: item[:2])))


def cover_sbert(query: Query) -> Choice:
    return _first(query, query.neighbours(_size(query)))


def cover_naive(query: Query) -> Choice:
    """One more segment for each word of the input, rarest first: the closest that holds it."""
    counts = {word: sum(len(part.source.holders(word)) for _, part, _ in query.parts) for word in query.words}
    picks = list(query.pinned)
    for word in sorted(counts, key=counts.__getitem__):
        if len(picks) != query.options.size:
            picks += closest_holding(query, (word,), picks)
    return Choice(picks)


def jaccard(query: Query, where: Searchable) -> Floats:
    side = where.part.source
    if side not in _distinct_words:
        _distinct_words[side] = _count_distinct(side.rows, len(side.vocabulary))
    shared = np.zeros(len(where.part.ids))
    for word in set(query.words):
        shared[side.holders(word)] += 1
    return shared / (_distinct_words[side] + len(set(query.words)) - shared)


def fuzzy(query: Query, where: Searchable) -> Floats:
    part, scores = where.part, np.zeros(len(where.part.ids))
    haystack = Haystack(part.source.rows, part.source.postings, part.keys, part.live)
    rows, found, _ = closest(
        haystack, where.ids, fingerprint(query.text), NO_OFFERS, 0.0, Wanted(_size(query))
    )
    scores[rows] = found[:, 0]
    return scores


def ngram(_query: Query, where: Searchable) -> Floats:
    return _longest_shared(where.part.source.rows, where.part.source.suffixes, where.ids)


def bm25(query: Query, where: Searchable) -> Floats:
    side, size = where.part.source, sum(part.size for _, part, _ in query.parts)
    mean_length = sum(part.source.rows.lengths()[part.live].sum() for _, part, _ in query.parts) / max(
        size, 1
    )
    damping = _K1 * (1 - _B + _B * side.rows.lengths() / max(mean_length, 1e-9))
    scores = np.zeros(len(where.part.ids))
    for word, repeats in Counter(query.words[place] for place in query.word_places).items():
        holders = sum(np.count_nonzero(part.live[part.source.holders(word)]) for _, part, _ in query.parts)
        weight = repeats * np.log(1 + (size - holders + 0.5) / (holders + 0.5))
        count = 0
        while len(rows := side.holders(word, count + 1)):  # Each further occurrence adds its increment.
            count += 1
            scores[rows] += weight * (
                count / (count + damping[rows]) - (count - 1) / (count - 1 + damping[rows])
            )
    return scores


def fasttext(query: Query, where: Searchable) -> Floats:
    """The cosine of mean word vectors, moved above zero. A mean's dot product is the sum of its words'."""
    vectors, side = where.owner.fasttext, where.part.source
    if not vectors:
        raise MissingVectorsError("This corpus has no FastText vectors. Give it a .vec file, or train them.")
    known = _mean_vectors.setdefault(vectors.shards[0], WeakKeyDictionary())
    if side not in known:
        words = vectors.get(side.vocabulary.keys)
        known[side] = words, _lengths_of_sums(side.rows, words)
    words, lengths = known[side]
    mean = vectors.get(
        np.array([fingerprint(word) for word in query.words if word[0].isalpha()], np.int64)
    ).sum(axis=0)
    dots = np.add.reduceat((words @ mean)[side.rows.tokens], side.rows.starts[:-1])
    scale = lengths * np.linalg.norm(mean)
    return np.where(scale > 0, 2 + dots / np.maximum(scale, 1e-9), 0)


RANKINGS = {
    score.__name__: partial(cover_by_rank, score) for score in (jaccard, fuzzy, ngram, bm25, fasttext)
}


def _size(query: Query) -> int:
    return query.options.size or max(DEFAULT_SIZE, len(query.pinned))


def _first(query: Query, ranked: Iterable[Stored]) -> Choice:
    examples = {pick.key: pick for pick in query.pinned}
    for stored in ranked:
        examples.setdefault(stored.key, stored)
    return Choice(list(examples.values())[: _size(query)])


@kernel
def _count_distinct(rows: Rows, vocabulary_size: int) -> Ints:
    counts, last_seen = np.zeros(len(rows.starts) - 1, np.int32), np.full(vocabulary_size, -1)
    for row in range(len(counts)):
        for word in row_tokens(rows, row):
            counts[row] += last_seen[word] != row
            last_seen[word] = row
    return counts


@kernel
def _longest_shared(rows: Rows, suffixes: Suffixes, query: Ints) -> Floats:
    lengths = np.zeros(len(rows.starts) - 1)
    for start in range(len(query)):
        low = high = 0
        for depth in range(len(query) - start):
            low, high = narrow(rows.tokens, suffixes, low, high, depth, query[start + depth])
            if low == high:
                break
            for row in suffixes.rows[low:high]:
                lengths[row] = max(lengths[row], depth + 1)
    return lengths


@kernel
def _lengths_of_sums(rows: Rows, vectors: Floats) -> Floats:
    lengths, total = np.zeros(len(rows.starts) - 1, np.float32), np.zeros(vectors.shape[1], np.float32)
    for row in range(len(lengths)):
        total[:] = 0
        for word in row_tokens(rows, row):
            total += vectors[word]
        lengths[row] = (total * total).sum() ** 0.5
    return lengths
