"""From hits to the matches that people see: the winning translation, the warnings and the repair."""

import math
from collections.abc import Sequence

from retrieval.index.index import Index
from retrieval.matching.hits import Hit
from retrieval.matching.repair import repair
from retrieval.matching.results import Match, MatchWarning, Paraphrase, Translation
from retrieval.paraphrases.reduction import rule_type
from retrieval.text.guards import differences, read_guarded
from retrieval.text.lexicon import lexicon_for
from retrieval.text.tokens import fingerprint, is_punctuation, tokenise


def report(indexes: Sequence[Index], text: str, key: int, hits: list[Hit], punctuation: bool) -> list[Match]:
    lexicon = lexicon_for(indexes[0].language)
    guarded, matches = None, []
    for hit in hits:
        source, (winner, *alternatives) = _translations(indexes, hit)
        exact, repaired = hit.key == key, None
        warnings: list[MatchWarning] = []
        if not exact:
            guarded = guarded or read_guarded(text, lexicon)
            warnings += differences(guarded, source, lexicon)
            if warnings and winner.target:
                repaired = repair(text, source, winner.target, hit.index.language, hit.index.target_language)
        if alternatives:
            warnings.append("conflict")
        matches.append(
            Match(
                id=winner.id,
                source=source,
                target=winner.target or None,
                score=hit.score,
                plain_score=hit.plain_score,
                percent=percent(hit.score - hit.penalty, exact),
                plain_percent=percent(hit.plain_score - hit.penalty, exact),
                kind="exact" if exact else "paraphrase" if hit.uses else "fuzzy",
                paraphrases=_paraphrases(text, source, hit, punctuation) if hit.uses else [],
                warnings=warnings,
                negation_checked=lexicon.checks_negation,
                repaired=repaired,
                alternatives=alternatives,
                corpus=winner.corpus,
                penalty=hit.penalty,
            )
        )
    return matches


def percent(score: float, exact: bool) -> int:
    return max(min(math.floor(100 * score + 1e-9), 100 if exact else 99), 0)


def _translations(indexes: Sequence[Index], hit: Hit) -> tuple[str, list[Translation]]:
    """The source, and its distinct translations into the hit's target language, the winner first."""
    places = [
        (index, part, row)
        for index in indexes
        if index is hit.index
        or index.target_language.partition("-")[0] == hit.index.target_language.partition("-")[0]
        for part in index.parts
        for row in part.rows_of(hit.key)
    ]
    if len(places) > 1:
        ranks = {}
        for index, part, row in places:
            target = part.targets[row]
            rank = (
                not target,
                index.penalty,
                -int(part.dates[row]),
                -int(part.counts[row]),
                target,
                int(part.ids[row]),
            )
            ranks[index, part, row] = rank
        distinct: dict[int, int] = {}
        places.sort(key=ranks.__getitem__)
        for number, place in enumerate(places):
            if number == 0 or ranks[place][4]:
                distinct.setdefault(fingerprint(ranks[place][4]), number)
        places = [places[number] for number in distinct.values()]
    _, part, row = places[0]
    return part.sources[row], [
        Translation(int(part.ids[row]), part.targets[row], index.name) for index, part, row in places
    ]


def _paraphrases(text: str, source: str, hit: Hit, punctuation: bool) -> list[Paraphrase]:
    offsets, source_offsets = _offsets(text, punctuation), _offsets(source, punctuation)
    found: list[Paraphrase] = []
    for use in sorted(hit.uses, key=lambda use: use.source_start):
        phrase, paraphrase = use.table.sides(use.rule)
        # `dp` may take a path only to shorten the segment, and then it stands on no word of the input.
        end = offsets[use.end - 1][1] if use.end else 0
        found.append(
            {
                "from": phrase,
                "to": paraphrase,
                "type": rule_type(phrase, paraphrase),
                "trust": use.trust,
                "table": use.table.name,
                "start": offsets[use.start][0] if use.start < use.end else end,
                "end": end,
                "source_start": source_offsets[use.source_start][0],
                "source_end": source_offsets[use.source_end - 1][1],
            }
        )
    return found


def _offsets(text: str, punctuation: bool) -> list[tuple[int, int]]:
    tokens = tokenise(text)
    return [
        place
        for word, place in zip(tokens.words, tokens.offsets, strict=True)
        if punctuation or not is_punctuation(word)
    ]
