"""Starting and cancelling jobs."""

import logging
import time
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from retrieval.errors import InputError
from webapp.jobs.models import ACTIVE, Job, State
from webapp.projects.access import Visitor, readable_projects, require_editor
from webapp.projects.models import Project

logger = logging.getLogger(__name__)
# After a message has failed, none is sent for this long, so that requests do not each wait for Redis.
REDIS_PAUSE_SECONDS = 5
_redis_paused_until = 0.0


def readable_jobs(user: Visitor) -> QuerySet[Job]:
    return Job.objects.filter(project__in=readable_projects(user))


def start_job(kind: str, project: Project, title: str, *, cancellable: bool = True, **arguments: Any) -> Job:
    """Queue a job. `arguments` must be JSON, and reach its step as keywords."""
    job = Job.objects.create(
        kind=kind, project=project, title=title, cancellable=cancellable, arguments=arguments
    )
    announce(job.pk)
    return job


def ensure_job(kind: str, project: Project, title: str, **arguments: Any) -> Job:
    """Queue upkeep, unless the same is already waiting. It replaces its forerunners in the list."""
    same = project.jobs.filter(kind=kind, **{f"arguments__{key}": value for key, value in arguments.items()})
    # A command may still be about to read how a job that has only just finished went.
    same.filter(finished__lt=timezone.now() - timedelta(minutes=1)).delete()
    return same.filter(state=State.QUEUED, ending="").first() or start_job(kind, project, title, **arguments)


def cancel_job(user: Visitor, job: Job) -> None:
    require_editor(user, job.project)
    stop_jobs(Job.objects.filter(pk=job.pk))
    job.refresh_from_db()
    if job.ending != State.CANCELLED:
        raise InputError("It is too late to cancel this job.")


def stop_jobs(jobs: QuerySet[Job]) -> None:
    jobs.filter(state__in=ACTIVE, cancellable=True, ending="").update(ending=State.CANCELLED)


def announce(job_id: int) -> None:
    """Tell the Celery workers about a queued job, once it is committed. Without Redis a worker polls."""
    if settings.REDIS_URL:
        transaction.on_commit(lambda: _send(job_id), robust=True)


def _send(job_id: int) -> None:
    """A message that is not sent is as good as lost, and a worker's sweeper sends it again."""
    from kombu.exceptions import OperationalError

    from webapp.celery import take_turn

    global _redis_paused_until
    if time.monotonic() < _redis_paused_until:
        return
    try:
        take_turn.apply_async([job_id], retry=False)
    except OperationalError:
        _redis_paused_until = time.monotonic() + REDIS_PAUSE_SECONDS
        logger.warning("Redis cannot be reached, so jobs start a little later until it is back.")
