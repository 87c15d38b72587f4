"""The suffix array, which finds every place of an n-gram in a few steps."""

from typing import NamedTuple

import numpy as np

from retrieval.kernels import Flags, Ints, kernel, leaf


class Suffixes(NamedTuple):
    positions: Ints
    """Every position of a word, sorted by the tokens from there on."""
    rows: Ints
    """The row that each of those positions lies in."""
    word_starts: Ints
    """Where the suffixes that begin with each word start."""


def sort_suffixes(tokens: Ints, starts: Ints, vocabulary_size: int) -> Suffixes:
    from pydivsufsort import divsufsort

    row_count = len(starts) - 1
    # The suffixes that begin with the end of a row sort first, and no n-gram needs them.
    positions = divsufsort(tokens.copy())[row_count:].astype(np.int32) if row_count else tokens
    rows = np.repeat(np.arange(row_count, dtype=np.int32), np.diff(starts))[positions]
    counts = np.bincount(tokens, minlength=vocabulary_size)
    return Suffixes(positions, rows, np.concatenate(([0], np.cumsum(counts) - row_count)))


@leaf
def narrow(tokens: Ints, suffixes: Suffixes, low: int, high: int, depth: int, word: int) -> tuple[int, int]:
    """Of the suffixes from `low` up to `high`, which share `depth` tokens, those that go on with `word`.

    Each row ends in id 0, which no word has, so an n-gram never crosses into the next row.
    """
    if word <= 0:
        return 0, 0
    if depth == 0:
        return suffixes.word_starts[word], suffixes.word_starts[word + 1]
    low = _first_from(tokens, suffixes.positions, low, high, depth, word)
    return low, _first_from(tokens, suffixes.positions, low, high, depth, word + 1)


@leaf
def _first_from(tokens: Ints, positions: Ints, low: int, high: int, depth: int, word: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        if tokens[positions[middle] + depth] < word:
            low = middle + 1
        else:
            high = middle
    return low


@leaf
def find(tokens: Ints, suffixes: Suffixes, ngram: Ints) -> tuple[int, int]:
    """The range of suffixes that begin with the n-gram."""
    low = high = 0
    for depth in range(len(ngram)):
        low, high = narrow(tokens, suffixes, low, high, depth, ngram[depth])
        if low == high:
            break
    return low, high


@kernel
def longest_ngrams(tokens: Ints, suffixes: Suffixes, live: Flags, query: Ints) -> Ints:
    """For each position of the query, the length of the longest n-gram from there that a live row holds."""
    lengths = np.zeros(len(query), np.int64)
    for start in range(len(query)):
        low = high = 0
        for depth in range(len(query) - start):
            low, high = narrow(tokens, suffixes, low, high, depth, query[start + depth])
            while low < high and not live[suffixes.rows[low]]:
                low += 1
            if low == high:
                break
            lengths[start] = depth + 1
    return lengths
