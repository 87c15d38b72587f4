"""All that the writing aid estimates from a corpus, as one record of arrays.

A large corpus is sampled. The counts and examples that people see always come from all of it.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from retrieval.index.learned import joined_side
from retrieval.index.side import Rows
from retrieval.index.vocabulary import Vocabulary
from retrieval.kernels import Floats, Ints
from retrieval.phrases.calibration import Thresholds, calibrate, stream_of
from retrieval.phrases.counts import Counts
from retrieval.phrases.edits import Editor
from retrieval.phrases.fluency import Fluency
from retrieval.phrases.wording import Wording

MOST_TOKENS = 2_000_000


@dataclass(frozen=True, eq=False)
class Estimates:
    source: Wording
    target: Wording
    fluency: Fluency
    thresholds: Thresholds
    share: Floats
    """Of the corpus, that was sampled."""
    keys: Ints
    """Those of the sampled segments."""

    @classmethod
    def learn(cls, counts: Counts) -> Self:
        vocabulary, rows = _sample(counts)
        source = Wording.learn(stream_of(rows), vocabulary.words)
        fluency, thresholds = calibrate(vocabulary, rows, Editor(counts.language, source))
        target, share = learn_wording(Counts(counts.indexes, "target")), _share(counts)
        return cls(source, target, fluency, thresholds, np.array(share), _keys(counts, share))

    def drift(self, counts: Counts) -> float:
        """The segments that have come or gone since, as a share of those that were learned from."""
        changed = np.setxor1d(self.keys, _keys(counts, float(self.share)), assume_unique=True)
        return len(changed) / max(len(self.keys), 1)


def learn_wording(counts: Counts) -> Wording:
    vocabulary, rows = _sample(counts)
    return Wording.learn(stream_of(rows), vocabulary.words)


def _share(counts: Counts) -> float:
    return MOST_TOKENS / max(counts.tokens, 1)


def _chosen(counts: Counts, share: float) -> list[Ints]:
    """For each part, the rows that their fingerprints choose, whatever else the corpus holds."""
    return [np.flatnonzero(part.live & (part.keys / 2.0**63 < share)) for part in counts.parts]


def _keys(counts: Counts, share: float) -> Ints:
    """The source and the length of the target are near enough to tell a segment."""
    chosen = zip(counts.parts, _chosen(counts, share), strict=True)
    keys = ((part.keys ^ part.target.rows.lengths())[rows] for part, rows in chosen)
    return np.unique(np.concatenate([np.zeros(0, np.int64), *keys]))


def _sample(counts: Counts) -> tuple[Vocabulary, Rows]:
    """In the order of import."""
    chosen = _chosen(counts, _share(counts))
    vocabulary, rows = joined_side(counts.parts, chosen, counts.side)
    ids = (part.ids[own] for part, own in zip(counts.parts, chosen, strict=True))
    return vocabulary, rows.take(np.argsort(np.concatenate([np.zeros(0, np.int64), *ids]), kind="stable"))
