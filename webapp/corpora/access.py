"""Finding corpora, for people and for commands."""

from typing import TypeVar

from django.db.models import QuerySet

from retrieval.errors import InputError
from webapp.corpora.models import Collection, Corpus
from webapp.projects.access import Visitor, default_project, readable_projects
from webapp.projects.models import Project

Named = TypeVar("Named", bound=Collection)


def corpora_of(project: Project) -> QuerySet[Corpus]:
    """Leaves out a corpus whose first import is under way, and one that is being deleted."""
    return project.corpora.filter(stage=Corpus.Stage.READY)


def readable_corpora(user: Visitor) -> QuerySet[Corpus]:
    return Corpus.objects.filter(project__in=readable_projects(user), stage=Corpus.Stage.READY)


def find_corpus(name: str) -> Corpus:
    """The corpus of that name in the project that commands use."""
    return find_named(corpora_of(default_project()), name, "corpus", "corpora", "import_corpus")


def find_named(known: QuerySet[Named], name: str, noun: str, plural: str, command: str) -> Named:
    if found := known.filter(name=name.strip()).first():
        return found
    names = ", ".join(known.values_list("name", flat=True))
    hint = f"The {plural} are: {names}." if names else f"Make one with: quiltwork {command} FILE --into NAME"
    raise InputError(f"There is no {noun} named “{name}”. {hint}")
