"""The rules that a search of some corpora uses, in the form that the library takes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from retrieval.errors import InputError
from webapp.corpora.models import Corpus
from webapp.paraphrases.access import ready_sets
from webapp.paraphrases.compiling import catalogue_of, table_of
from webapp.paraphrases.models import ParaphraseSet, Verdict
from webapp.prepared import prepared

if TYPE_CHECKING:
    from retrieval.paraphrases.table import RuleTable


@dataclass(frozen=True)
class Consulted:
    """A set whose verdicts bear on a search. Two are equal while nothing about the set has changed."""

    paraphrase_set: ParaphraseSet = field(compare=False)
    used: bool
    state: tuple[Any, ...]


def paraphrases_for(
    corpora: Sequence[Corpus], sets: Iterable[ParaphraseSet] | None = None
) -> list[RuleTable]:
    """The tables of the corpora's default sets or, in their place, those of `sets`; and then the verdicts."""
    consulted = consulted_sets(corpora, sets)
    used = [entry.paraphrase_set for entry in consulted if entry.used]
    return [*(table_of(each) for each in used if each.size), *_verdict_tables(consulted)]


def consulted_sets(
    corpora: Sequence[Corpus], sets: Iterable[ParaphraseSet] | None = None
) -> tuple[Consulted, ...]:
    named = None if sets is None else {each.pk for each in sets}
    by_id, consulted = {corpus.pk: corpus for corpus in corpora}, []
    for each in _bearing_on(tuple(by_id), tuple(named or ())):
        if each.learned_from_id in by_id:
            each.learned_from = by_id[each.learned_from_id]
        used = bool(each.is_default) if named is None else each.pk in named
        if used:
            for corpus in corpora:
                check_language(each, corpus)
        consulted.append(Consulted(each, used, (each.key, each.name, each.edition, each.revision)))
    return tuple(consulted)


@prepared
def _bearing_on(corpora: tuple[int, ...], named: tuple[int, ...]) -> QuerySet[Any]:
    defaults = ParaphraseSet.corpora.through.objects.filter(paraphraseset=OuterRef("pk"), corpus__in=corpora)
    found = ready_sets().select_related(None).annotate(is_default=Exists(defaults)).order_by("pk")
    return found.filter(Q(is_default=True) | Q(learned_from__in=corpora) | Q(pk__in=named))


def check_language(paraphrase_set: ParaphraseSet, corpus: Corpus) -> None:
    if not paraphrase_set.suits(corpus.source_language):
        raise InputError(
            f"The rules of “{paraphrase_set}” are in {paraphrase_set.language}, "
            f"but the sources of “{corpus}” are in {corpus.source_language}."
        )


def verdicts_in_force(consulted: Sequence[Consulted]) -> dict[int, Verdict]:
    """The latest verdict on each rule, by key. One from a set that is not used never brings a rule in."""
    used = {entry.paraphrase_set.pk: entry.paraphrase_set for entry in consulted if entry.used}
    verdicts = Verdict.objects.filter(paraphrase_set__in=[entry.paraphrase_set for entry in consulted])
    ordered = list(verdicts.order_by("pk"))
    present = {verdict.key for verdict in ordered if verdict.paraphrase_set_id in used}
    if others := [verdict.key for verdict in ordered if verdict.key not in present]:
        for each in used.values():
            places = catalogue_of(each).places_of(others)
            present.update(key for key, place in zip(others, places, strict=True) if place >= 0)
    return {verdict.key: verdict for verdict in ordered if verdict.key in present}


@lru_cache(maxsize=64)
def _verdict_tables(consulted: tuple[Consulted, ...]) -> list[RuleTable]:
    verdicts = verdicts_in_force(consulted).values()
    if not verdicts:
        return []
    from retrieval.paraphrases.table import RuleTable

    tables = []
    for each in (entry.paraphrase_set for entry in consulted):
        if rules := [verdict.rule for verdict in verdicts if verdict.paraphrase_set_id == each.pk]:
            tables.append(RuleTable.build(rules, each.name))
    return tables
