"""What a job's work looks like, and what it may ask of the worker.

`settings.JOB_STEPS` maps each kind of job to a step, which is called until it returns True:

    def count_sheep(turn: Turn, *, flock_id: int) -> bool:       # the keywords given to `start_job`
        counted = turn.checkpoint.get("counted", 0)               # kept from step to step, as JSON
        ...
        turn.progress(counted / total, "Counting")                # cheap; raises when the job must stop
        turn.checkpoint["counted"] = counted
        turn.report(f"{counted} sheep.", link=url)                # what people read afterwards
        return counted == total

- Other jobs get a turn between two calls, so keep a call short where the work allows it.
- A worker can die at any moment. The call is then made again with the last checkpoint, so it must be safe
  to repeat. Call `turn.confirm()` in a transaction that must not come from a worker given up for dead.
- The same goes for a call during which the database went away, which costs the job no attempt.
- A `QuiltworkError` fails the job with its message. If a row that the step looks up with `get` has been
  deleted, the job ends as cancelled.
- If the step's module has a function `abandon_count_sheep(turn, **arguments)`, it is called when the job
  fails or is cancelled, to remove what is half done. It must be safe to repeat too.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from webapp.jobs.models import Job, State

# Set once this process has been asked to end.
stopping = threading.Event()


class Interrupted(Exception):
    """The job was cancelled, another worker has taken it over, or this one is stopping."""


class Turn:
    """One worker's hold on one job, for the length of a step."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.checkpoint: dict[str, Any] = job.checkpoint
        self._interrupted = False

    def progress(self, fraction: float, note: str | None = None) -> None:
        """Say how far the whole job has come, from 0 to 1."""
        if self._interrupted or stopping.is_set():
            raise Interrupted
        self.job.progress = min(max(float(fraction), 0.0), 1.0)
        if note is not None:
            self.job.note = note

    def stage(self, note: str, start: float = 0.0, end: float = 1.0) -> Callable[[float], None]:
        """Begin a stretch of the job. Returns a progress callback whose 0 to 1 spans `start` to `end`."""
        self.progress(start, note)
        return lambda fraction: self.progress(start + fraction * (end - start))

    def report(self, note: str, link: str = "") -> None:
        self.job.note, self.job.link = note, link

    def wait(self, note: str) -> bool:
        """`return turn.wait(...)` when the step cannot go on until something else has happened."""
        self.progress(self.job.progress, note)
        time.sleep(0.2)
        return False

    def confirm(self, *, final: bool = False) -> None:
        """Raise unless the job is still this worker's, and keep it so until the transaction ends.

        With `final` it can no longer be cancelled: use that in the transaction that publishes its work.
        """
        changes = {"cancellable": False} if final else {}
        if not self._undisturbed().update(heartbeat=timezone.now(), **changes):
            raise Interrupted

    def held(self) -> QuerySet[Job]:
        """The job's row, for as long as it is this worker's."""
        return Job.objects.filter(pk=self.job.pk, attempt=self.job.attempt, state=State.RUNNING)

    def _undisturbed(self) -> QuerySet[Job]:
        return self.held().filter(ending=self.job.ending)

    @contextmanager
    def beating(self) -> Iterator[None]:
        """Write the heartbeat and the progress from a thread, whose connection no step can hold up."""
        over = threading.Event()
        threading.Thread(target=self._beat, args=[over], daemon=True).start()
        try:
            yield
        finally:
            over.set()

    def _beat(self, over: threading.Event) -> None:
        while not over.wait(settings.JOB_PULSE_SECONDS):
            try:
                self.held().update(heartbeat=timezone.now(), progress=self.job.progress, note=self.job.note)
                self._interrupted = not self._undisturbed().exists()
            except Error:
                # The next beat connects afresh. If none gets through, the sweeper hands the job on.
                with suppress(Error):
                    connection.close()
        connection.close()
