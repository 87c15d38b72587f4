"""Why a match has its score: the word diff, and the words of the translation that will need editing."""

from typing import Literal

import numpy as np

from retrieval.index.index import Searched, as_indexes
from retrieval.index.stored import AlignedPair
from retrieval.matching.hits import NO_OFFERS
from retrieval.matching.results import Edit, Explanation, Match
from retrieval.matching.weighted import trace
from retrieval.text.tokens import Tokens, tokenise, words

Kind = Literal["same", "changed", "paraphrase", "missing", "extra"]
Step = tuple[Kind, int, int, int, int]


def explain(searched: Searched, text: str, match: Match) -> Explanation:
    indexes = as_indexes(searched)
    index = next((index for index in indexes if index.name == match.corpus), indexes[0])
    query, source, target = tokenise(text), tokenise(match.source), tokenise(match.target or "")
    pair = AlignedPair(source, target, lambda: index.translations.links(source.words, target.words))
    steps = _merged(_steps(query, pair.source, match))
    diff = [
        Edit(kind, *_stretch(query, *ends[:2]), *_stretch(pair.source, *ends[2:])) for kind, *ends in steps
    ]
    differing = [
        place
        for kind, _, _, start, end in steps
        if kind in ("changed", "extra")
        for place in range(start, end)
    ]
    return Explanation(diff, pair.in_target(differing))


def _steps(query: Tokens, source: Tokens, match: Match) -> list[Step]:
    """The match's paraphrases, with a plain alignment of what lies between them."""
    steps: list[Step] = []
    done = source_done = 0
    for used in match.paraphrases:
        start, end = _before(query, used["start"]), _before(query, used["end"])
        source_start, source_end = _before(source, used["source_start"]), _before(source, used["source_end"])
        # `dp` also takes a path that fits the input in part.
        if start < end and set(query.words[start:end]) <= set(words(used["to"])):
            steps += _align(
                query.words[done:start], source.words[source_done:source_start], done, source_done
            )
            steps.append(("paraphrase", start, end, source_start, source_end))
            done, source_done = end, source_end
    return steps + _align(query.words[done:], source.words[source_done:], done, source_done)


def _align(query: list[str], source: list[str], shift: int, source_shift: int) -> list[Step]:
    numbers = {word: number for number, word in enumerate(query + source)}
    ids = [np.array([numbers[word] for word in side], np.int32) for side in (query, source)]
    ids[1].flags.writeable = False  # As a stored segment is, so that the kernel is compiled once.
    steps: list[Step] = []
    for start, end, source_start, source_end, _ in trace(ids[0], ids[1], NO_OFFERS).tolist():
        kind: Kind = "extra" if start == end else "missing" if source_start == source_end else "changed"
        if query[start:end] == source[source_start:source_end]:
            kind = "same"
        steps.append(
            (kind, start + shift, end + shift, source_start + source_shift, source_end + source_shift)
        )
    return steps


def _merged(steps: list[Step]) -> list[Step]:
    """Neighbouring steps as one: equal words together, and differing words together."""
    merged: list[Step] = []
    for step in steps:
        kinds = {merged[-1][0], step[0]} if merged else {"paraphrase"}
        if kinds == {"same"} or not kinds & {"same", "paraphrase"}:
            _, start, _, source_start, _ = merged.pop()
            step = (step[0] if len(kinds) == 1 else "changed", start, step[2], source_start, step[4])
        merged.append(step)
    return merged


def _before(tokens: Tokens, offset: int) -> int:
    return sum(start < offset for start, _ in tokens.offsets)


def _stretch(tokens: Tokens, start: int, end: int) -> tuple[int, int]:
    """The offsets of some tokens. No tokens are the empty stretch after the one before."""
    last = tokens.offsets[end - 1][1] if end else 0
    return tokens.offsets[start][0] if start < end else last, last
