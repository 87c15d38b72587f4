"""The methods of matching. Each finds *hits*: rows with their scores and the rules that earned them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from retrieval.index.index import Index
from retrieval.index.part import Part
from retrieval.index.side import Rows, Side
from retrieval.index.vocabulary import Vocabulary, join_utf8
from retrieval.kernels import Ints
from retrieval.matching import lattice
from retrieval.matching.batch import Batch, closest_to_each
from retrieval.matching.closest import Haystack, Wanted
from retrieval.matching.options import MatchOptions
from retrieval.paraphrases import checked
from retrieval.paraphrases.rulebook import Rulebook
from retrieval.paraphrases.table import RuleTable

NO_OFFERS = np.zeros((0, checked.LEFT), np.int32)


class Input(NamedTuple):
    words: list[str]
    key: int
    """Its fingerprint, which an exact match has too."""


@dataclass(frozen=True, slots=True)
class Use:
    """A rule as used, with the tokens of the input and of the segment that its differing words stand on."""

    table: RuleTable
    rule: int
    trust: float
    start: int
    end: int
    source_start: int
    source_end: int


@dataclass(slots=True)
class Hit:
    index: Index
    part: Part
    row: int
    key: int
    score: float
    plain_score: float
    penalty: float
    side: Side
    tokens_row: int
    """The row in `side`, which differs from `row` when punctuation is dropped."""
    uses: list[Use] = field(default_factory=list)


def closest_hits(
    indexes: Sequence[Index],
    inputs: Sequence[Input],
    threshold: float,
    wanted: Wanted,
    punctuation: bool,
    rulebook: Rulebook | None = None,
) -> list[list[Hit]]:
    """For each input the best hits of each part: by `weighted` when given rules, and otherwise by `plain`."""
    found: list[list[Hit]] = [[] for _ in inputs]
    words, starts = [], [0]
    for each in inputs:
        words += each.words
        words.append("")  # The word with the id that ends a row.
        starts.append(len(words))
    batch = Batch(join_utf8(words), np.array(starts), np.array([each.key for each in inputs]))
    tables = rulebook.tables if rulebook else []
    for index in indexes:
        penalty = index.penalty if len(indexes) > 1 else 0.0
        floors = np.array([float(threshold)] * len(inputs))
        for part in index.parts:
            side, order = (part.source, None) if punctuation else part.source.without_punctuation
            keys, live = (part.keys, part.live) if order is None else (part.keys[order], part.live[order])
            haystack, spellings = Haystack(side.rows, side.postings, keys, live), side.vocabulary.spellings
            offers = find_offers(index, side, words, rulebook) if rulebook else NO_OFFERS
            rows, scores, uses = closest_to_each(haystack, spellings, batch, offers, floors, wanted)
            hits = []
            for (number, row, key), (score, plain) in zip(rows.tolist(), scores.tolist(), strict=True):
                part_row = row if order is None else int(order[row])
                hits.append(Hit(index, part, part_row, key, score, plain, penalty, side, row))
                found[number].append(hits[-1])
            for hit, table, rule, trust, *places in uses.tolist():
                hits[hit].uses.append(Use(tables[table], rule, trust / 100, *places))
    return found


def ranked(hits: list[Hit], exact_key: int, limit: int) -> list[Hit]:
    """The best hit of each of the best sources."""
    if len(hits) < 2:
        return hits
    best: dict[int, Hit] = {}
    for hit in sorted(
        hits,
        key=lambda hit: (round(hit.penalty - hit.score, 9), -hit.plain_score, hit.key != exact_key, hit.key),
    ):
        best.setdefault(hit.key, hit)
    return list(best.values())[:limit]


def lattice_hits(
    indexes: Sequence[Index], given: Input, options: MatchOptions, rulebook: Rulebook
) -> list[Hit]:
    """`dp` and `dpga`: the candidates that pass the four filters (section 3.3), scored on their lattices."""
    wanted = Wanted(options.max_filter, float(options.beam_filter), float(options.length_filter))
    [hits] = closest_hits(indexes, [given], options.similarity_filter, wanted, options.punctuation)
    hits = ranked(hits, given.key, options.max_filter)
    floor = max((hit.score for hit in hits), default=0) - options.beam_filter - 1e-9
    hits = [hit for hit in hits if hit.score >= floor]
    for side in {hit.side for hit in hits} if rulebook.tables else ():
        _score_lattices([hit for hit in hits if hit.side is side], side, given.words, options, rulebook)
    return hits


def _score_lattices(
    hits: list[Hit], side: Side, words: list[str], options: MatchOptions, rulebook: Rulebook
) -> None:
    segments, greedy = side.rows.take(np.array([hit.tokens_row for hit in hits])), options.method == "dpga"
    paths = lattice_paths(side.vocabulary, segments, words, rulebook, every=greedy)
    places = lattice.input_places(side.vocabulary.encode(words), len(side.vocabulary))
    first_places = {word: place for place, word in reversed(list(enumerate(words)))}
    query = np.array([first_places[word] for word in words], np.int16)
    distances, uses = lattice.lattice_distances(
        query, Rows(places[segments.tokens], segments.starts), paths, greedy
    )
    longer = np.maximum(segments.lengths(), len(words))
    for hit, score in zip(hits, ((longer - distances) / longer).tolist(), strict=True):
        hit.score = max(hit.score, score)
    used = np.flatnonzero(uses[:, 0] >= 0)
    for (candidate, table, rule, start, end), use in zip(
        paths[used, : lattice.LENGTH].tolist(), uses[used].tolist(), strict=True
    ):
        if hits[candidate].score > max(hits[candidate].plain_score, options.threshold - 1e-9):
            hits[candidate].uses.append(Use(rulebook.tables[table], rule, 1.0, use[0], use[1], start, end))


def lattice_paths(
    own: Vocabulary, segments: Rows, words: list[str], rulebook: Rulebook, *, every: bool
) -> Ints:
    width = max(table.longest for table in rulebook.tables)
    found = []
    for number, table in enumerate(rulebook.tables):
        vocabulary = table.compiled.vocabulary
        places = lattice.input_places(vocabulary.encode(words), len(vocabulary))
        in_table = Rows(own.ids_in(vocabulary)[segments.tokens], segments.starts)
        found.append(
            lattice.find_paths(table.compiled.rules, rulebook.judged, places, in_table, number, width, every)
        )
    return np.concatenate(found)


def find_offers(index: Index, side: Side, words: list[str], rulebook: Rulebook) -> Ints:
    if not rulebook.tables:
        return NO_OFFERS
    width = max(table.longest for table in rulebook.tables)
    return np.concatenate(
        [
            checked.find_offers(
                table.compiled.rules,
                checked.check_table(index, table),
                rulebook.judged,
                table.compiled.vocabulary.encode(words),
                table.compiled.vocabulary.ids_in(side.vocabulary),
                number,
                width,
            )
            for number, table in enumerate(rulebook.tables)
        ]
    )
