import errno
import sys
import threading
from types import ModuleType

import pytest
from django.db import connection

from retrieval.errors import InputError
from webapp.jobs.failures import MAX_CRASHES
from webapp.jobs.models import Job
from webapp.jobs.queue import cancel_job, ensure_job, start_job
from webapp.jobs.running import claim, run_turn
from webapp.jobs.sweeping import SWEEPS_OF_PATIENCE, Sweeper
from webapp.jobs.turns import Interrupted, Turn


@pytest.fixture
def steps(settings, monkeypatch):
    """A module with the step of the kind "count", which notes its calls in `log`."""
    module = ModuleType("counting")
    module.log = []

    def count(turn, *, name, to):
        turn.checkpoint["at"] = turn.checkpoint.get("at", 0) + 1
        module.log.append(f"{name}{turn.checkpoint['at']}")
        return turn.checkpoint["at"] == to

    module.count = count
    module.abandon_count = lambda turn, *, name, to: module.log.append(f"abandon {name}")
    monkeypatch.setitem(sys.modules, "counting", module)
    settings.JOB_STEPS = {"count": "counting.count"}
    return module


@pytest.fixture
def job(project, steps):
    return start_job("count", project, "Count", name="a", to=3)


def sweep_out_of_patience(between=lambda: None):
    sweeper = Sweeper()
    for _ in range(SWEEPS_OF_PATIENCE + 1):
        sweeper.sweep()
        between()


def test_jobs_take_turns_and_resume_from_their_checkpoints(job, project, steps, run_jobs):
    start_job("count", project, "Count", name="b", to=1)
    run_jobs()
    assert steps.log == ["a1", "b1", "a2", "a3"]
    assert set(Job.objects.values_list("state", "progress")) == {("done", 1)}


def test_a_message_that_arrives_twice_runs_once(job, steps):
    assert claim(job.pk)
    assert not run_turn(job.pk)
    assert steps.log == []


def test_cancelling_tidies_up_instead_of_going_on(job, steps, owner, run_jobs):
    run_turn(job.pk)
    cancel_job(owner, job)
    run_jobs()
    assert steps.log == ["a1", "abandon a"]
    assert Job.objects.get().state == "cancelled"


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        (InputError("Line 3 is bad."), "Line 3 is bad."),
        (OSError(errno.ENOSPC, "No space left on device"), "disk is full"),
        (PermissionError(errno.EACCES, "Permission denied"), "Permission denied"),
        (KeyError("a client's text"), "has a fault (KeyError)"),
    ],
)
def test_an_error_fails_the_job_with_a_message(job, steps, run_jobs, error, shown):
    def fail(turn, **arguments):
        raise error

    steps.count = fail
    run_jobs()
    job.refresh_from_db()
    assert (job.state, steps.log) == ("failed", ["abandon a"])
    assert shown in job.error


def test_a_silent_worker_loses_the_job_and_its_writes_miss(job, run_jobs):
    zombie = Turn(claim(job.pk))
    sweep_out_of_patience()
    successor = Turn(claim(job.pk))
    with pytest.raises(Interrupted):
        zombie.confirm()
    successor.confirm()
    assert Job.objects.get().crashes == 1


def test_a_worker_with_a_heartbeat_keeps_the_job(job):
    sweep_out_of_patience(between=Turn(claim(job.pk)).confirm)
    assert Job.objects.get().state == "running"


def test_a_long_sleep_costs_no_attempt(job):
    claim(job.pk)
    Job.objects.update(heartbeat="2001-01-01T00:00Z")
    Sweeper().sweep()
    assert Job.objects.get().state == "running"


def test_a_job_that_kills_every_worker_is_given_up(job, steps, run_jobs):
    for _ in range(MAX_CRASHES):
        claim(job.pk)
        sweep_out_of_patience()
    run_jobs()
    job.refresh_from_db()
    assert (job.state, steps.log) == ("failed", ["abandon a"])
    assert "3 attempts" in job.error


def test_waiting_upkeep_is_not_queued_twice(project, steps):
    first = ensure_job("count", project, "Count", name="a", to=1)
    assert ensure_job("count", project, "Count", name="a", to=1) == first
    assert ensure_job("count", project, "Count", name="b", to=1) != first
    claim(first.pk)
    assert ensure_job("count", project, "Count", name="a", to=1) != first


def test_progress_shows_and_cancelling_arrives_within_a_step(
    transactional_db, job, steps, owner, settings, eventually, run_jobs, client_of
):
    settings.JOB_PULSE_SECONDS = 0.02
    steps.count = lambda turn, **arguments: eventually(lambda: turn.progress(0.4, "Counting"))

    def work():
        run_jobs()
        connection.close()

    worker = threading.Thread(target=work)
    worker.start()
    client = client_of(owner)
    eventually(lambda: "40% · Counting" in client.get(f"/jobs/{job.pk}/progress/").text)
    client.post(f"/jobs/{job.pk}/cancel/")
    worker.join()
    response = client.get(f"/jobs/{job.pk}/progress/")
    assert "Cancelled" in response.text
    assert "job-finished" in response["HX-Trigger"]
