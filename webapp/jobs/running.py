"""One turn of one job: claim its row, run a step, and write down what came of it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from webapp.jobs.failures import after_crash, after_error, is_disconnection
from webapp.jobs.models import Job, State
from webapp.jobs.queue import announce
from webapp.jobs.turns import Interrupted, Turn

logger = logging.getLogger(__name__)
_PUT_BACK: dict[str, Any] = {"state": State.QUEUED}
# The turns of this process whose outcome the database does not have yet.
_open_turns: dict[Turn, dict[str, Any]] = {}


def next_job() -> int | None:
    """The job that has waited longest since its last turn."""
    waiting = Job.objects.filter(state=State.QUEUED).order_by("heartbeat", "pk")
    return waiting.values_list("pk", flat=True).first()


def run_turn(job_id: int, watch: Callable[[Job], None] = lambda job: None) -> bool:
    """Give a job one turn, if it is waiting for one. `watch` gets the copy that the step updates."""
    job = claim(job_id)
    if job is None:
        return False
    watch(job)
    turn = Turn(job)
    _open_turns[turn] = _PUT_BACK
    try:
        with turn.beating():
            _open_turns[turn] = _outcome(turn)
    finally:
        _close(turn)
    return True


def release_turns() -> None:
    """Close the turns that an outage left open, or that are under way as this process exits.

    That spares their jobs the wait for a sweeper, and costs them no attempt.
    """
    for turn in list(_open_turns):
        _close(turn)


@transaction.atomic
def claim(job_id: int) -> Job | None:
    waiting = Job.objects.filter(pk=job_id, state=State.QUEUED)
    if waiting.update(state=State.RUNNING, attempt=F("attempt") + 1, heartbeat=timezone.now()):
        return Job.objects.get(pk=job_id)
    return None


def _close(turn: Turn) -> None:
    job, outcome, now = turn.job, _open_turns.get(turn, _PUT_BACK), timezone.now()
    goes_on = outcome["state"] == State.QUEUED
    shown = {"progress": job.progress, "note": job.note, "link": job.link}
    turn.held().update(heartbeat=now, **shown | {"finished": None if goes_on else now} | outcome)
    _open_turns.pop(turn, None)
    if goes_on:
        announce(job.pk)


def _outcome(turn: Turn) -> dict[str, Any]:
    job = turn.job
    try:
        return _abandon(turn) if job.ending else _advance(turn)
    except Interrupted:
        return _PUT_BACK
    except Exception as error:
        if is_disconnection(error):
            return _PUT_BACK
        if not job.ending:
            return after_error(job, error)
        logger.exception("Tidying up after job %d (%s) failed.", job.pk, job.kind)
        return after_crash(job, "")


def _advance(turn: Turn) -> dict[str, Any]:
    if _find(turn.job)(turn, **turn.job.arguments):
        return {"state": State.DONE, "ending": "", "progress": 1.0, "checkpoint": turn.checkpoint}
    return {"state": State.QUEUED, "checkpoint": turn.checkpoint, "crashes": 0}


def _abandon(turn: Turn) -> dict[str, Any]:
    if abandon := _find(turn.job, "abandon_"):
        with suppress(ObjectDoesNotExist):
            abandon(turn, **turn.job.arguments)
    return {"state": turn.job.ending, "note": ""}


def _find(job: Job, prefix: str = "") -> Any:
    module, _, name = settings.JOB_STEPS[job.kind].rpartition(".")
    return getattr(import_module(module), prefix + name, None)
