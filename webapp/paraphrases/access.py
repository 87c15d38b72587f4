"""Finding paraphrase sets, for people and for commands."""

from django.db.models import QuerySet

from webapp.corpora.access import find_named
from webapp.corpora.models import Corpus
from webapp.paraphrases.models import ParaphraseSet
from webapp.projects.access import Visitor, default_project, readable_projects
from webapp.projects.models import Project


def ready_sets() -> QuerySet[ParaphraseSet]:
    """Leaves out a set whose first import is under way, and one that is being deleted."""
    ready = ParaphraseSet.objects.filter(stage=ParaphraseSet.Stage.READY)
    return ready.exclude(learned_from__stage=Corpus.Stage.DELETED).select_related("learned_from")


def sets_of(project: Project) -> QuerySet[ParaphraseSet]:
    return ready_sets().filter(project=project)


def readable_sets(user: Visitor) -> QuerySet[ParaphraseSet]:
    return ready_sets().filter(project__in=readable_projects(user))


def find_set(name: str) -> ParaphraseSet:
    """The set of that name in the project that commands use."""
    return find_named(sets_of(default_project()), name, "paraphrase set", "sets", "import_paraphrases")
