"""What a memory offers each unit of a document. Analysis and pre-translation both start here.

Everything goes by the plain score: a match that paraphrases lift is less useful than its score suggests.
"""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from retrieval.formats.documents.units import Unit
from retrieval.index.index import Searched
from retrieval.matching.results import Match, Translation
from retrieval.matching.search import match, match_many
from retrieval.records import Progress
from retrieval.text.tokens import MAX_INPUT_CHARACTERS

LOWEST_PERCENT = 50
CONTEXT_PERCENT = 101
"""The trade's figure for an exact match that stood in the same context."""

_BATCH = 500


class Place(NamedTuple):
    """Where a stored segment was found."""

    context: str
    document: Hashable
    position: int | None


Places = Callable[[Collection[int]], Mapping[int, Sequence[Place]]]
"""Gives the places of segments by their ids. An index does not know them."""


@dataclass(frozen=True, slots=True)
class Finding:
    matches: Sequence[Match] = ()
    in_context: bool = False
    keyed: Translation | None = None
    """The one translation that the memory has for this source under the unit's own context."""

    @property
    def percent(self) -> int:
        best = self.matches[0].plain_percent if self.matches else 0
        return CONTEXT_PERCENT if self.in_context and best == 100 else best


def look_up(
    searched: Searched,
    units: Sequence[Unit],
    *,
    places: Places | None = None,
    limit: int = 1,
    progress: Progress | None = None,
) -> list[Finding]:
    """A finding for each unit. It depends on no other unit than the two beside it."""
    known = _plain_matches(searched, units, limit, progress)
    found = [[] if unit.locked else known.get(unit.source, []) for unit in units]
    exact = [_exact_translations(matches) for matches in found]
    stored = places({each.id for translations in exact for each in translations}) if places else {}
    positions: dict[str, set[tuple[Hashable, int]]] = {}
    for unit, translations in zip(units, exact, strict=True):
        if translations and unit.source not in positions:
            own = (place for each in translations for place in stored.get(each.id, ()))
            positions[unit.source] = {(p.document, p.position) for p in own if p.position is not None}
    findings = []
    for number, unit in enumerate(units):
        keyed = [
            each
            for each in (exact[number] if unit.context else ())
            if any(place.context == unit.context for place in stored.get(each.id, ()))
        ]
        in_context = bool(keyed) or _has_same_neighbours(units, number, positions)
        findings.append(Finding(found[number], in_context, keyed[0] if len(keyed) == 1 else None))
    return findings


def _plain_matches(
    searched: Searched, units: Sequence[Unit], limit: int, progress: Progress | None
) -> dict[str, list[Match]]:
    """By source. One that is repeated is searched for once, with the tags of its first unit."""
    first: dict[str, Unit] = {}
    for unit in units:
        if not unit.locked and len(unit.source) <= MAX_INPUT_CHARACTERS:
            first.setdefault(unit.source, unit)
    sources, known = list(first), {}
    options: dict[str, Any] = {"method": "plain", "limit": limit, "threshold": LOWEST_PERCENT / 100}
    for start in range(0, len(sources), _BATCH):
        if progress:
            progress(start / len(sources))
        batch = sources[start : start + _BATCH]
        for source, matches in zip(batch, match_many(searched, batch, **options), strict=True):
            known[source] = _or_bare(searched, first[source], matches, options)
    return known


def unit_matches(searched: Searched, unit: Unit, **options: Any) -> list[Match]:
    if len(unit.source) > MAX_INPUT_CHARACTERS:
        return []
    options["threshold"] = LOWEST_PERCENT / 100
    return _or_bare(searched, unit, match(searched, unit.source, **options), options)


def _or_bare(searched: Searched, unit: Unit, matches: list[Match], options: Mapping[str, Any]) -> list[Match]:
    """Its matches, or those of its bare text where they are better. Tags alone cost a match one point."""
    if not unit.tags.tokens or (matches and matches[0].kind == "exact"):
        return matches
    bare = match(searched, unit.tags.removed_from(unit.source), **options)
    if not bare or (matches and matches[0].percent >= min(bare[0].percent, 99)):
        return matches
    return [
        replace(
            each,
            kind="fuzzy" if each.kind == "exact" else each.kind,
            percent=min(each.percent, 99),
            plain_percent=min(each.plain_percent, 99),
            warnings=each.warnings if unit.tags.only_formatting else sorted({*each.warnings, "placeholder"}),
        )
        for each in bare
    ]


def _exact_translations(matches: Sequence[Match]) -> list[Translation]:
    if not matches or (best := matches[0]).kind != "exact":
        return []
    return [Translation(best.id, best.target or "", best.corpus), *best.alternatives]


def _has_same_neighbours(
    units: Sequence[Unit], number: int, positions: Mapping[str, set[tuple[Hashable, int]]]
) -> bool:
    """Whether the unit once stood between the same sentences, in one document."""
    steps = [step for step in (-1, 0, 1) if 0 <= number + step < len(units)]
    beside = {step: positions.get(units[number + step].source, set()) for step in steps}
    rarest = min(steps, key=lambda step: len(beside[step]))
    return len(steps) > 1 and any(
        all((document, position - rarest + step) in beside[step] for step in steps)
        for document, position in beside[rarest]
    )
