"""Which rules fire most in a memory, so that people review those first."""

from collections import Counter

import numpy as np

from retrieval.index.index import Index
from retrieval.matching.closest import Wanted
from retrieval.matching.hits import Input, closest_hits
from retrieval.matching.options import MatchOptions
from retrieval.paraphrases.rulebook import Paraphrases, as_rulebook

_LONGEST = 200


def count_rule_use(index: Index, paraphrases: Paraphrases, sample: int = 1000) -> Counter[tuple[str, str]]:
    """Match a sample of the memory's own sources against the rest, and count the rules that are used."""
    rulebook, defaults = as_rulebook(paraphrases), MatchOptions()
    counts: Counter[tuple[str, str]] = Counter()
    for part in index.parts:
        usable = part.live & (part.source.rows.lengths() <= _LONGEST)
        rows = part.rows_by_key[usable[part.rows_by_key]]  # In the order of fingerprints, which is random.
        chosen = rows[: int(np.ceil(sample * part.size / max(len(index), 1)))].tolist()
        for row in chosen:
            given, wanted = Input(part.source.words(row), int(part.keys[row])), Wanted(defaults.limit + 1)
            [hits] = closest_hits([index], [given], defaults.threshold, wanted, True, rulebook)
            counts.update({use.table.sides(use.rule) for hit in hits for use in hit.uses})
    return counts
