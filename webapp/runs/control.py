"""Queuing a run's jobs; and cancelling, resuming and deleting it."""

import shutil

from django.conf import settings

from retrieval.errors import InputError
from webapp.jobs.queue import start_job, stop_jobs
from webapp.locking import locked
from webapp.projects.access import require_editor
from webapp.projects.models import User
from webapp.runs.models import Run


def queue_jobs(run: Run) -> None:
    """The job that prepares it or, once it has its snapshot, a job for each worker."""
    prepared = "corpora" in run.signature
    run.state, run.error = Run.State.RUNNING if prepared else Run.State.PREPARING, ""
    run.save()
    lanes = max(min(settings.WORKERS, run.chunks.count()), 1) if prepared else 1
    for lane in range(1, lanes + 1):
        kind, verb = ("work_on_run", "Work on") if prepared else ("prepare_run", "Prepare")
        title = f"{verb} the run {run}" + (f", part {lane}" if lanes > 1 else "")
        start_job(kind, run.project, title, run_id=run.pk, start=run.start, key=run.key.hex)


def halt(run: Run, error: str = "") -> None:
    """Inside `locked`. The results so far and the snapshot stay, for resuming."""
    run.state, run.error = Run.State.FAILED if error else Run.State.CANCELLED, error
    run.save(update_fields=["state", "error"])
    stop_jobs(run.jobs)


def cancel_run(user: User, run: Run) -> None:
    require_editor(user, run.project)
    with locked(run):
        if not run.active:
            raise InputError("This run has already stopped.")
        halt(run)


def resume_run(user: User, run: Run) -> None:
    require_editor(user, run.project)
    with locked(run):
        if run.state not in (Run.State.CANCELLED, Run.State.FAILED):
            raise InputError("Only a run that was cancelled or has failed can be resumed.")
        run.start += 1
        run.chunks.update(job=None)
        queue_jobs(run)


def delete_run(user: User, run: Run) -> None:
    """Judgments and studies keep their own copies of results. A derived corpus stays too."""
    require_editor(user, run.project)
    with locked(run):
        stop_jobs(run.jobs)
        run.delete()
    shutil.rmtree(run.folder, ignore_errors=True)
