"""Deleting a project. It is out of everyone's reach at once; jobs then remove what it held."""

from django.db import transaction
from django.db.models import Sum

from retrieval.errors import InputError
from webapp.corpora.models import Corpus
from webapp.corpora.previews import drop
from webapp.corpora.removal import start_deletion
from webapp.jobs.models import ACTIVE
from webapp.jobs.queue import start_job, stop_jobs
from webapp.jobs.turns import Turn
from webapp.judgments.managing import delete_study
from webapp.judgments.models import Assignment
from webapp.paraphrases.access import sets_of
from webapp.paraphrases.removal import start_set_deletion
from webapp.projects.access import require_owner
from webapp.projects.models import Project, User
from webapp.runs.control import delete_run
from webapp.translating.documents import delete_document


def contents_of(project: Project) -> dict[str, int]:
    """How much it has of each thing, leaving out what it has none of."""
    corpora = project.corpora.exclude(stage=Corpus.Stage.DELETED)
    sets = sets_of(project).filter(learned_from=None)
    counts = {
        "Corpora": corpora.count(),
        "Segments": corpora.aggregate(all=Sum("size"))["all"],
        "Paraphrase sets": sets.count(),
        "Imported rules": sets.aggregate(all=Sum("size"))["all"],
        "Documents being translated": project.translations.count(),
        "Runs": project.runs.count(),
        "Studies": project.studies.count(),
        "Shared results": project.shared_results.count(),
        "Members' saved drafts": project.drafts.count(),
        "Addresses for other tools": project.addresses.count(),
    }
    return {name: count for name, count in counts.items() if count}


def judgments_in(project: Project) -> int:
    answers = Assignment.objects.filter(study__project=project, answered__isnull=False)
    return project.judgments.count() + answers.count()


@transaction.atomic
def start_project_deletion(user: User, project: Project) -> None:
    project.refresh_from_db(from_queryset=Project.objects.select_for_update(no_key=True))
    require_owner(user, project)
    if count := judgments_in(project):
        raise InputError(f"This project cannot be deleted, because it holds judgments ({count:,}).")
    stop_jobs(project.jobs.all())
    for study in project.studies.all():
        delete_study(user, study)
    for document in project.translations.all():
        delete_document(user, document)
    for run in project.runs.all():
        delete_run(user, run)
    for rules in project.paraphrase_sets.filter(learned_from=None).exclude(stage=Corpus.Stage.DELETED):
        start_set_deletion(user, rules)
    for corpus in project.corpora.exclude(stage=Corpus.Stage.DELETED):
        start_deletion(user, corpus)
    drop(project.pending_imports.all())
    project.memberships.all().delete()
    Project.objects.filter(pk=project.pk).update(public=False)
    start_job("delete_project", project, f"Delete {project}", cancellable=False)


def delete_project(turn: Turn) -> bool:
    """The other jobs remove the large tables in short steps, and the files. This job's own row goes too."""
    project = turn.job.project
    if project.jobs.filter(state__in=ACTIVE).exclude(kind="delete_project").exists():
        return turn.wait("Waiting for its corpora and sets to be removed")
    project.delete()
    return True
