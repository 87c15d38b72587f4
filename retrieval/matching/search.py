"""From a sentence to its matches."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from itertools import chain, filterfalse
from typing import Any

from retrieval.errors import InputError
from retrieval.index.index import Index, Searched, as_indexes
from retrieval.matching.closest import Wanted
from retrieval.matching.consensus import JURY, by_consensus, is_tied
from retrieval.matching.hits import Hit, Input, closest_hits, lattice_hits, ranked
from retrieval.matching.options import MatchOptions
from retrieval.matching.report import report
from retrieval.matching.results import Match
from retrieval.paraphrases.rulebook import Paraphrases, Rulebook, as_rulebook
from retrieval.text.tokens import check_input, fingerprint, is_punctuation, words

# The inputs that a thread takes at a time.
_BATCH = 32

_options = lru_cache(maxsize=64, typed=True)(MatchOptions)


def match(searched: Searched, text: str, *, paraphrases: Paraphrases = (), **options: Any) -> list[Match]:
    """The stored sources closest to the text, best first. The options are those of `MatchOptions`."""
    return _match(as_indexes(searched), as_rulebook(paraphrases), _options(**options), [text])[0]


def match_many(
    searched: Searched,
    texts: Iterable[str],
    *,
    paraphrases: Paraphrases = (),
    workers: int = 1,
    **options: Any,
) -> list[list[Match]]:
    """The matches of each text, in order, on one thread or several."""
    if isinstance(texts, str) or workers < 1:
        raise InputError("Give a list of sentences, and at least one worker.")
    search = partial(_match, as_indexes(searched), as_rulebook(paraphrases), MatchOptions(**options))
    listed = list(texts)
    size = min(_BATCH, len(listed) // workers + 1)
    batches = [listed[start : start + size] for start in range(0, len(listed), size)]
    if workers == 1:
        return list(chain.from_iterable(map(search, batches)))
    search([""])  # Alone, so that the rules are checked once.
    with ThreadPoolExecutor(workers) as pool:
        return list(chain.from_iterable(pool.map(search, batches)))


def _match(
    indexes: Sequence[Index], rulebook: Rulebook, options: MatchOptions, texts: list[str]
) -> list[list[Match]]:
    def search(inputs: list[Input], limit: int, beam: float = 1.0) -> list[list[Hit]]:
        if options.method in ("dp", "dpga"):
            found = [lattice_hits(indexes, each, options, rulebook) for each in inputs]
        else:
            wanted, rules = Wanted(limit, beam), rulebook if options.method == "weighted" else None
            found = closest_hits(indexes, inputs, options.threshold, wanted, options.punctuation, rules)
        least = options.threshold - 1e-9
        return [
            ranked([hit for hit in hits if hit.score - hit.penalty >= least], each.key, limit)
            for each, hits in zip(inputs, found, strict=True)
        ]

    inputs = [_read(text, options.punctuation) for text in texts]
    if options.method != "weighted":
        found = search(inputs, options.limit)
    else:
        found = search(inputs, max(options.limit, JURY)) if options.limit > 1 else search(inputs, 2, beam=0.0)
        tied = [number for number, hits in enumerate(found) if is_tied(hits, inputs[number].key)]
        if tied and options.limit == 1:  # Looking past the best match takes longer, and only a tie needs it.
            for number, jury in zip(tied, search([inputs[number] for number in tied], JURY), strict=True):
                found[number] = jury
        for number in tied:
            found[number] = by_consensus(found[number], inputs[number].key)
    return [
        report(indexes, text, each.key, hits[: options.limit], options.punctuation) if hits else []
        for text, each, hits in zip(texts, inputs, found, strict=True)
    ]


def _read(text: str, punctuation: bool) -> Input:
    check_input(text)
    tokens = words(text)
    return Input(tokens if punctuation else list(filterfalse(is_punctuation, tokens)), fingerprint(text))
