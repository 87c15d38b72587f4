"""The paper's baselines (section 4.2) and BM25. All but `naive` score each segment by itself."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from retrieval.covering.form import closest_holding
from retrieval.covering.query import Choice, Query, Searchable
from retrieval.covering.row_scores import (
    best_rows,
    count_distinct,
    lengths_of_sums,
    longest_shared,
    overlap_ratios,
    sum_rows,
    weigh_words,
)
from retrieval.errors import MissingVectorsError
from retrieval.index.side import Side
from retrieval.index.stored import Stored
from retrieval.index.vectors import Shard
from retrieval.kernels import Floats, Ints
from retrieval.matching.closest import Haystack, Wanted, closest
from retrieval.matching.hits import NO_OFFERS
from retrieval.text.tokens import fingerprint

DEFAULT_SIZE = 10

_distinct_words: "WeakKeyDictionary[Side, Ints]" = WeakKeyDictionary()
_mean_vectors: "WeakKeyDictionary[Shard, WeakKeyDictionary[Side, tuple[Floats, Floats]]]" = (
    WeakKeyDictionary()
)


def cover_by_rank(score: Callable[[Query, Searchable], Floats], query: Query) -> Choice:
    """The best of each source. Segments with nothing in common are left out, and ties go by fingerprint."""
    found = []
    for where in query.parts:
        scores, keys = score(query, where), where.part.keys
        rows = best_rows(scores, keys, where.part.live, _size(query)).tolist()
        found += [(-scores[row], int(keys[row]), where.at(row)) for row in rows]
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
        _distinct_words[side] = count_distinct(side.rows, len(side.vocabulary))
    return overlap_ratios(side.postings, np.unique(where.ids), len(set(query.words)), _distinct_words[side])


def fuzzy(query: Query, where: Searchable) -> Floats:
    part, scores = where.part, np.zeros(len(where.part.ids))
    haystack = Haystack(part.source.rows, part.source.postings, part.keys, part.live)
    rows, found, _ = closest(
        haystack, where.ids, fingerprint(query.text), NO_OFFERS, 0.0, Wanted(_size(query))
    )
    scores[rows] = found[:, 0]
    return scores


def ngram(_query: Query, where: Searchable) -> Floats:
    return longest_shared(where.part.source.rows, where.part.source.suffixes, where.ids)


def bm25(query: Query, where: Searchable) -> Floats:
    parts, side = [part for _, part, _ in query.parts], where.part.source
    size = sum(part.size for part in parts)
    mean_length = sum(part.source_tokens for part in parts) / max(size, 1)
    repeats = Counter(query.words[place] for place in query.word_places)
    holders = np.array([sum(part.count_holders(word) for part in parts) for word in repeats])
    weights = np.array(list(repeats.values())) * np.log(1 + (size - holders + 0.5) / (holders + 0.5))
    words = side.vocabulary.encode(list(repeats))
    return weigh_words(side.rows, side.postings, words, weights, max(mean_length, 1e-9))


def fasttext(query: Query, where: Searchable) -> Floats:
    """The cosine of mean word vectors, moved above zero. A mean's dot product is the sum of its words'."""
    vectors, side = where.owner.fasttext, where.part.source
    if not vectors:
        raise MissingVectorsError("This corpus has no FastText vectors. Give it a .vec file, or train them.")
    known = _mean_vectors.setdefault(vectors.shards[0], WeakKeyDictionary())
    if side not in known:
        words = vectors.get(side.vocabulary.keys)
        known[side] = words, lengths_of_sums(side.rows, words)
    words, lengths = known[side]
    mean = vectors.get(
        np.array([fingerprint(word) for word in query.words if word[0].isalpha()], np.int64)
    ).sum(axis=0)
    dots = sum_rows(side.rows, words @ mean)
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
