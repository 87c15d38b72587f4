"""What counts as odd, rare or common in one corpus, read off sentences that the model was not shown."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from retrieval.index.side import Rows
from retrieval.index.vocabulary import Vocabulary
from retrieval.kernels import Floats, Ints
from retrieval.phrases.edits import ALARMS, MOVES, Editor, Edits
from retrieval.phrases.fluency import Fluency
from retrieval.phrases.kneser_ney import ngram_counts

_HELD_OUT = 2000
_FOLDS = 10
_MOST_FOLDS_USED = 4
# With this many folds, learning once more from all of them would add nothing.
_FOLDS_NOT_MISSED = 20
# Neighbouring sentences are held out together, since a draft does not come from a paper of the corpus.
_BLOCK = 25
# A corpus too small to tell gets no lower threshold than this.
_LEAST_ODDNESS = 1.5
_LEAST_MEETINGS = 2.0
_COMMON_SHARE = 0.15
_RARE_SHARE = 0.01


class Thresholds(NamedTuple):
    oddness: Floats
    """For each move, the oddness above which it is suggested."""
    common: Floats
    """The count from which three words in a row are a common phrase."""
    rare: Floats
    """The count that chance would give two words together, above which it is telling that they never meet."""


def calibrate(vocabulary: Vocabulary, rows: Rows, editor: Editor) -> tuple[Fluency, Thresholds]:
    """Learn a corpus whose rows come in the order of their import."""
    size, choices = len(rows.starts) - 1, editor.choices(vocabulary)
    folds = max(_FOLDS, size // _HELD_OUT)
    fold_of = np.arange(size) // max(1, min(_BLOCK, size // folds)) % folds
    odd, trigrams, missed, word_count = [], [], [], 0
    for fold in range(min(_MOST_FOLDS_USED, -(-_HELD_OUT * folds // size))):
        shown, held = (
            stream_of(rows.take(np.flatnonzero(own))) for own in (fold_of != fold, fold_of == fold)
        )
        fluency = Fluency.learn(shown, vocabulary, choices)
        edits = editor.edits([vocabulary.words[token] for token in held.tolist()])
        odd.append(oddness(edits, edits.gains(fluency)))
        is_word = (held > 0) & ~vocabulary.punctuation[held]
        word_count += int(is_word.sum())
        trigrams.append(ngram_counts(fluency.words, held, 3)[is_word])
        missed.append(missed_meetings(fluency, held)[is_word[:-1] & is_word[1:]])
    if folds < _FOLDS_NOT_MISSED:
        fluency = Fluency.learn(stream_of(rows), vocabulary, choices)
    by_move = zip(np.concatenate(odd, axis=1), ALARMS.values(), strict=True)
    thresholds = Thresholds(
        np.array([_exceeded([own], alarms * word_count / 10_000, _LEAST_ODDNESS) for own, alarms in by_move]),
        np.array(_exceeded(trigrams, _COMMON_SHARE * word_count, 2)),
        np.array(_exceeded(missed, _RARE_SHARE * word_count, _LEAST_MEETINGS)),
    )
    return fluency, thresholds


def stream_of(rows: Rows) -> Ints:
    return np.append(np.int32(0), rows.tokens)


def oddness(edits: Edits, gains: Floats) -> Floats:
    """For each move and position, the log of how much likelier all its edits there are than the text."""
    width = len(edits.passage.stream)
    odds = np.bincount(edits.moves * width + edits.spans[:, 0], np.exp(gains), len(MOVES) * width)
    logs: Floats = np.log(odds + 1e-30)
    return logs.reshape(len(MOVES), width)


def missed_meetings(fluency: Fluency, stream: Ints) -> Floats:
    """For each word and the next, how often chance would have them meet; 0 if they do meet in the corpus."""
    counts, total = fluency.counts[stream].astype(np.float64), fluency.counts.sum()
    return np.where(ngram_counts(fluency.words, stream, 2)[:-1] == 0, counts[:-1] * counts[1:] / total, 0)


def _exceeded(samples: Sequence[Floats | Ints], times: float, least: float) -> float:
    """The value that the samples exceed at most so many times, or `least` if that is more."""
    values = np.sort(np.concatenate(samples))[::-1]
    return max(float(values[int(times)]), least) if int(times) < len(values) else least
