"""Finds the jobs whose worker died or whose message was lost, and hands them on."""

import time
from collections import Counter
from datetime import datetime

from django.conf import settings

from webapp.jobs.failures import after_crash
from webapp.jobs.models import ACTIVE, Job, State
from webapp.jobs.queue import announce

SWEEPS_OF_PATIENCE = 10


class Sweeper:
    """Counts the sweeps that saw a heartbeat stand still, and never compares it with the clock.

    So a laptop's sleep, or two machines that disagree about the time, cost no job an attempt.
    """

    def __init__(self) -> None:
        self._unchanged: Counter[tuple[int, datetime]] = Counter()
        self._due = 0.0

    def sweep_if_due(self) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + settings.JOB_PATIENCE_SECONDS / SWEEPS_OF_PATIENCE
            self.sweep()

    def sweep(self) -> None:
        before, self._unchanged = self._unchanged, Counter()
        for job in Job.objects.filter(state__in=ACTIVE):
            beat = job.pk, job.heartbeat
            if before[beat] < SWEEPS_OF_PATIENCE:
                self._unchanged[beat] = before[beat] + 1
                continue
            silent = Job.objects.filter(pk=job.pk, state=State.RUNNING, heartbeat=job.heartbeat)
            silent.update(**after_crash(job, "its worker stopped each time, perhaps for lack of memory."))
            announce(job.pk)
