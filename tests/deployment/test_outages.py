"""One thing goes wrong at a time, at a moment that the test chooses."""

import time
from contextlib import contextmanager

import pytest

from tests.deployment.client import Client
from tests.deployment.deployments import deployed
from tests.deployment.kills import ATTEMPTS
from tests.deployment.services import wait_until
from tests.deployment.workloads import pairs

PATIENCE = 4
PAIRS = 40_000


@pytest.fixture(scope="module")
def team():
    with deployed("team", QUILTWORK_PATIENCE=str(PATIENCE), QUILTWORK_WORKERS="2") as deployment:
        yield deployment, Client(deployment, patient=True)


@contextmanager
def importing(deployment, client, name):
    """An import is under way during the block, and then ends well. Yields a look at its job's row."""
    job = client.start_import(name, pairs(PAIRS, name))

    def row():
        return deployment.rows(f"SELECT state, attempt, crashes FROM jobs_job WHERE id = {job['id']}")[0]

    wait_until(lambda: row()[0] == "running", "the import to begin")
    yield row
    assert client.ended("jobs", job)["note"] == f"{PAIRS:,} added, 0 already present, 0 skipped."
    assert row()[2] == 0, "It has lost an attempt."


@contextmanager
def asleep(processes):
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


def test_a_laptop_s_sleep_costs_no_attempt():
    with (
        deployed("single", QUILTWORK_PATIENCE=str(PATIENCE)) as deployment,
        importing(deployment, Client(deployment), "sleeping") as row,
    ):
        with asleep(deployment.services["web"].family()):
            time.sleep(2 * PATIENCE)
        assert row() == ("running", 1, 0)
        wait_until(lambda: row()[0] == "done", "the import to end")
        assert row() == ("done", 1, 0)


def test_restarts_of_postgresql_fail_no_job_and_end_no_worker(team):
    deployment, client = team
    postgres = deployment.services["postgres"]
    with importing(deployment, client, "restarted") as row:
        for _ in range(ATTEMPTS):
            attempt = row()[1]
            postgres.kill()
            postgres.start()
            postgres.wait_until_healthy()
            wait_until(lambda attempt=attempt: row()[1] > attempt, "the import to begin again")
    assert [worker.poll() for worker in deployment.workers()] == [None, None]


@pytest.mark.parametrize("outage", ["dead", "frozen"])
def test_requests_and_jobs_go_on_without_redis(team, outage):
    deployment, client = team
    redis = deployment.services["redis"]
    with asleep(redis.family()):
        jobs = [client.start_import(f"{outage} {number}", pairs(10, outage)) for number in range(3)]
    if outage == "dead":  # Its messages are lost too.
        redis.kill()
        jobs.append(client.start_import("later", pairs(10, outage)))
        assert client.ended("jobs", jobs[-1], seconds=120)["state"] == "done"
        redis.start()
    assert {client.ended("jobs", job, seconds=120)["state"] for job in jobs} == {"done"}


def test_workers_that_are_stopped_put_their_job_back_and_start_before_postgresql(team):
    deployment, client = team
    postgres, workers = deployment.services["postgres"], [deployment.services[f"worker-{n}"] for n in (1, 2)]
    with importing(deployment, client, "stopped") as row:
        for worker in workers:
            worker.process.terminate()
        assert [worker.process.wait(30) for worker in workers] == [0, 0]
        assert row()[0] == "queued"
        postgres.kill()
        workers[0].start()
        wait_until(lambda: "Trying again" in workers[0].log.read_text(), "the worker to miss PostgreSQL")
        postgres.start()
        postgres.wait_until_healthy()
    workers[1].start()
    workers[1].wait_until_healthy()
