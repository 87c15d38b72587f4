"""Deleting a set. It takes effect at once; a job then removes the rows, a chunk to a step."""

import shutil

from django.db import transaction

from retrieval.errors import InputError
from webapp.jobs.models import ACTIVE, Job
from webapp.jobs.queue import start_job, stop_jobs
from webapp.jobs.turns import Turn
from webapp.paraphrases.models import ParaphraseSet
from webapp.paraphrases.rows import delete_some
from webapp.projects.access import require_editor
from webapp.projects.models import User


@transaction.atomic
def start_set_deletion(user: User, paraphrase_set: ParaphraseSet) -> Job:
    require_editor(user, paraphrase_set.project)
    if paraphrase_set.learned_from:
        raise InputError("Learned rules would be learned again. Switch them off for their corpus instead.")
    return queue_set_deletion(paraphrase_set)


def queue_set_deletion(paraphrase_set: ParaphraseSet) -> Job:
    paraphrase_set.stage = ParaphraseSet.Stage.DELETED
    paraphrase_set.save(update_fields=["stage"])
    stop_jobs(paraphrase_set.jobs)
    title = f"Delete {paraphrase_set}"
    return start_job(
        "delete_rules", paraphrase_set.project, title, cancellable=False, set_id=paraphrase_set.pk
    )


def delete_rules(turn: Turn, *, set_id: int) -> bool:
    paraphrase_set = ParaphraseSet.objects.filter(pk=set_id).first()
    if paraphrase_set is None:
        return True
    if deleted := delete_some(paraphrase_set.rows.all()):
        turn.progress(turn.job.progress + deleted / max(paraphrase_set.size, 1), "Removing rules")
        return False
    if paraphrase_set.jobs.filter(state__in=ACTIVE, kind="import_rules").exists():
        return turn.wait("Waiting for the set's import to stop")
    erase(paraphrase_set)
    turn.report("")
    return True


def erase(paraphrase_set: ParaphraseSet) -> None:
    shutil.rmtree(paraphrase_set.folder, ignore_errors=True)
    paraphrase_set.delete()
