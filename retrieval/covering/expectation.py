"""How likely each target word is to be in the input's unknown translation.

The evidence is the word translations, the targets of segments that share an n-gram with the input, and the
targets of the segments most like it. A logistic model weighs them.
"""

from typing import NamedTuple

import numpy as np

from retrieval.covering.query import Query
from retrieval.index.index import Index
from retrieval.index.side import Rows, prefetch_row
from retrieval.index.stored import Stored
from retrieval.index.suffixes import Suffixes, narrow
from retrieval.index.translations import WordTable
from retrieval.index.vocabulary import Vocabulary
from retrieval.kernels import Bytes, Flags, Floats, Ints, kernel, prefetch

# The columns of the evidence.
_ANY_WORD, _EXPLAINED, _BEST_WORD, _UNIGRAM, _NGRAM, _ATTRIBUTED, _NEIGHBOURS, _FREQUENCY = range(8)
# Fitted on Multi30k's validation set by `python -m tests.benchmarks.fit_expectation`: for the evidence, then
# for its square roots, then the bias.
WEIGHTS = np.array([
    -0.82, -1.37, -2.45, -0.45, 2.29, 2.83, 3.88, 3.12,
    6.21, 2.15, 0.21, 0.69, 1.13, -1.81, 0.43, -5.63,
    -5.56,
])  # fmt: skip
LEAST_LIKELY = 0.01
MOST_WORDS = 600
# Segments looked at for each n-gram. For each start there are those of 1, 2 and 3 tokens, and the longest.
_SAMPLE = 12
_LENGTHS = 4
_LONGEST = 12
_AHEAD = 6


class Expected(NamedTuple):
    vocabulary: Vocabulary
    words: Ints
    chances: Floats


NOTHING_EXPECTED = Expected(Vocabulary.of([""]), np.zeros(0, np.int32), np.zeros(0))


def expected_words(query: Query, words: list[str], neighbours: list[tuple[Stored, float]]) -> Expected:
    """`words` is the input, with a synonym in place of any word that the corpus lacks."""
    found = []
    for index in query.indexes:
        if index.translations:
            targets, evidence = gather_evidence(query, index, words, neighbours)
            chances = 1 / (1 + np.exp(-(evidence @ WEIGHTS[:-1] + WEIGHTS[-1])))
            likely = np.flatnonzero(chances >= LEAST_LIKELY)
            likely = likely[np.argsort(-chances[likely], kind="stable")[:MOST_WORDS]]
            found.append(Expected(index.translations.target, targets[likely], chances[likely]))
    if len(found) < 2:
        return found[0] if found else NOTHING_EXPECTED
    best: dict[str, float] = {}
    for vocabulary, targets, chances in found:
        for target, chance in zip(targets.tolist(), chances.tolist(), strict=True):
            best[vocabulary.words[target]] = max(chance, best.get(vocabulary.words[target], 0))
    return Expected(Vocabulary.of(best), np.arange(len(best)), np.array(list(best.values())))


def gather_evidence(
    query: Query, index: Index, words: list[str], neighbours: list[tuple[Stored, float]]
) -> tuple[Ints, Floats]:
    """The target words that some word of the input can translate into, and a row of evidence for each."""
    translations = index.translations
    ids = translations.source.encode(words)
    targets, evidence, explained = _translate(translations.table, ids)
    numbers = np.arange(1, len(targets) + 1)
    counts, sizes = (
        np.zeros((_LENGTHS * len(ids), len(targets) + 1), np.uint8),
        np.zeros((_LENGTHS * len(ids), 2), np.int64),
    )
    near = np.zeros(len(targets) + 1)
    for owner, part, _ in query.parts:
        if owner is index:
            own_slots = np.zeros(len(part.target.vocabulary) + 1, np.int32)  # The last is for the id -1.
            own_slots[translations.target.ids_in(part.target.vocabulary)[targets]] = numbers
            source = part.source
            _count(
                source.vocabulary.encode(words),
                source.rows,
                source.suffixes,
                part.target.rows,
                part.live,
                own_slots,
                counts,
                sizes,
            )
            for stored, weight in neighbours:
                if stored.part is part:
                    near[own_slots[part.target.tokens(stored.row)]] += weight
    evidence[:, _NEIGHBOURS] = near[1:]
    _share(counts, sizes, explained, evidence)
    return targets, np.hstack((evidence, np.sqrt(evidence)))


@kernel
def _translate(table: WordTable, query: Ints) -> tuple[Ints, Floats, Floats]:
    """The candidates, their evidence, and p(input word | each)."""
    slots = np.zeros(len(table.target_counts), np.int32)  # Each word's number among the candidates, from 1.
    targets = [np.int32(0)][:0]
    for word in query:
        for entry in range(table.starts[word], table.starts[word + 1]) if word > 0 else range(0):
            if not slots[table.targets[entry]] and table.forward[entry] >= 0.003:
                targets.append(table.targets[entry])
                slots[table.targets[entry]] = len(targets)
    evidence, explained = (
        np.zeros((len(targets), _FREQUENCY + 1)),
        np.zeros((len(query), len(targets)), np.float32),
    )
    for place, word in enumerate(query):
        for entry in range(table.starts[word], table.starts[word + 1]) if word > 0 else range(0):
            if slots[table.targets[entry]]:
                number = slots[table.targets[entry]] - 1
                row, forward, backward = evidence[number], table.forward[entry], table.backward[entry]
                row[_ANY_WORD] += forward * (1 - row[_ANY_WORD])
                row[_EXPLAINED] = min(row[_EXPLAINED] + backward, 1)
                row[_BEST_WORD] = max(row[_BEST_WORD], (forward * backward) ** 0.5)
                explained[place, number] = backward
    for number, target in enumerate(targets):
        evidence[number, _FREQUENCY] = min(table.target_counts[target] / table.target_counts[0], 1)
    return np.array(targets), evidence, explained


@kernel
def _count(
    query: Ints,
    source: Rows,
    suffixes: Suffixes,
    target: Rows,
    live: Flags,
    slots: Ints,
    counts: Bytes,
    sizes: Ints,
) -> None:
    """Count the candidates in a sample of each n-gram's segments. `sizes` gets both their sizes."""
    sampled = [(0, 0)][:0]
    for start in range(len(query)):
        low = high = 0
        for depth in range(min(len(query) - start, _LONGEST)):
            low, high = narrow(source.tokens, suffixes, low, high, depth, query[start + depth])
            if low == high:
                break
            if _LENGTHS - 1 <= depth < _LONGEST - 1 and start + depth + 1 < len(query):
                longer = narrow(source.tokens, suffixes, low, high, depth + 1, query[start + depth + 1])
                if longer[0] < longer[1]:
                    continue
            group, sample = _LENGTHS * start + min(depth, _LENGTHS - 1), min(high - low, _SAMPLE)
            sizes[group, 1] = max(sizes[group, 1], depth + 1)
            for turn in range(sample):
                place = low + (2 * turn + 1) * (high - low) // (2 * sample)
                prefetch(suffixes.rows, place)
                sampled.append((group, place))
    rows = np.array([suffixes.rows[place] for _, place in sampled], np.int64)
    last_seen = np.full(counts.shape[1], -1)
    for visit, (group, _) in enumerate(sampled):
        prefetch(target.starts, rows[min(visit + 2 * _AHEAD, len(rows) - 1)])
        prefetch_row(target, rows[min(visit + _AHEAD, len(rows) - 1)])
        first, last = target.starts[rows[visit]], target.starts[rows[visit] + 1] - 1
        if live[rows[visit]] and sizes[group, 0] < 255 and first < last:
            sizes[group, 0] += 1
            for position in range(np.uint64(first), np.uint64(last)):
                slot = np.uint32(slots[np.uint32(target.tokens[position])])
                counts[group, slot] += last_seen[slot] != visit
                last_seen[slot] = visit


@kernel
def _share(counts: Bytes, sizes: Ints, explained: Floats, evidence: Floats) -> None:
    owed = np.empty(len(evidence), np.float32)  # How far the n-gram's own words account for each candidate.
    best = np.zeros((3, len(evidence)), np.float32)
    for group, (sample, length) in enumerate(sizes):
        if sample:
            owed[:] = 0
            for place in range(group // _LENGTHS, group // _LENGTHS + length):
                for number in range(len(owed)):
                    owed[number] += explained[place, number]
            kind, scale = int(length > 1), np.float32(1 / (sample + 1))
            for number in range(len(owed)):
                share = counts[group, number + 1] * scale
                best[kind, number] = max(best[kind, number], share)
                best[2, number] = max(
                    best[2, number], share * min(owed[number], np.float32(1)) * np.float32(kind)
                )
    evidence[:, _UNIGRAM], evidence[:, _NGRAM], evidence[:, _ATTRIBUTED] = best[0], best[1], best[2]
