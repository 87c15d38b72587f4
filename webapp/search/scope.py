"""What a search runs over: corpora of one project, and the paraphrases that go with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.db.models import Model, QuerySet

from retrieval import Index
from retrieval.errors import InputError
from retrieval.paraphrases.table import RuleTable
from webapp.corpora.access import corpora_of, readable_corpora
from webapp.corpora.indexing import open_index
from webapp.corpora.models import Corpus
from webapp.paraphrases.access import ready_sets
from webapp.paraphrases.models import ParaphraseSet
from webapp.paraphrases.tables import paraphrases_for
from webapp.prepared import prepared
from webapp.projects.access import Visitor

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Scope:
    corpora: Sequence[Corpus]
    sets: Sequence[ParaphraseSet] | None = None
    """None stands for each corpus's default sets and learned rules."""

    @cached_property
    def indexes(self) -> list[Index]:
        return [open_index(corpus) for corpus in self.corpora]

    @cached_property
    def paraphrases(self) -> list[RuleTable]:
        return paraphrases_for(self.corpora, self.sets)

    @property
    def language(self) -> str:
        return self.corpora[0].source_language

    @property
    def without_fasttext(self) -> list[Corpus]:
        return [corpus for corpus in self.corpora if not corpus.word_vectors]

    @cached_property
    def target_languages(self) -> dict[str, str]:
        """By the corpus's name, which is what results carry and is unique within a project."""
        return {corpus.name: corpus.target_language for corpus in self.corpora}


@prepared
def corpus_for(user: Visitor, pk: int) -> QuerySet[Corpus]:
    """The corpus, if this person may read it."""
    return readable_corpora(user).filter(pk=pk)


def scope_around(corpus: Corpus, also: Sequence[int] = (), set_ids: Sequence[int] | None = None) -> Scope:
    """Join further corpora and sets to one that the caller may read.

    They must be in its project. That checks the permission, and gives a shared result one set of readers.
    """
    corpora, sets = [corpus], None
    if others := [pk for pk in also if pk != corpus.pk]:
        corpora += rows_by_id(corpora_of(corpus.project), others, "corpus")
    if set_ids is not None:
        sets = rows_by_id(ready_sets().filter(project=corpus.project_id), set_ids, "paraphrase set")
    return Scope(corpora, sets)


def rows_by_id(rows: QuerySet[Row], ids: Sequence[int], noun: str) -> list[Row]:
    found = rows.in_bulk(ids)
    for pk in ids:
        if pk not in found:
            raise InputError(f"This project has no {noun} with the id {pk}.")
    return [found[pk] for pk in dict.fromkeys(ids)]
