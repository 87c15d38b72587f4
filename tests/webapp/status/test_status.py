import json
import os
import socket
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from webapp.jobs.models import Job
from webapp.jobs.queue import start_job
from webapp.status import checks
from webapp.status.checks import Health, check_models, check_queue
from webapp.status.presence import Worker, living_workers


def checks_for(client):
    return {check["name"]: check for check in client.get("/api/v1/status/").json()["checks"]}


def test_health_needs_no_account_and_gives_only_verdicts(client, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(checks, "LOW_DISK_BYTES", 0)
    with django_assert_num_queries(0):
        assert client.get("/health/", headers={"Host": "192.0.2.1:8000"}).json() == {"alive": True}
    verdicts = {"database": "working", "disk": "working", "redis": "unused"}
    assert client.get("/health/ready/").json() == {"ready": True, **verdicts}


def test_the_server_is_ready_without_redis_and_with_little_room(client, settings, tmp_path, monkeypatch):
    settings.REDIS_URL = f"unix://{tmp_path}/absent"
    monkeypatch.setattr(checks, "LOW_DISK_BYTES", 2**62)

    ready = client.get("/health/ready/")

    assert (ready.status_code, ready.json()["redis"], ready.json()["disk"]) == (200, "impaired", "impaired")


@pytest.mark.redis
def test_a_redis_that_answers_is_working(client, settings):
    settings.REDIS_URL = os.environ["QUILTWORK_TEST_REDIS_URL"]
    assert client.get("/health/ready/").json()["redis"] == "working"


def test_the_server_is_not_ready_without_its_data_folder(client, settings, home):
    settings.HOME = home / "unmounted"
    ready = client.get("/health/ready/")
    assert (ready.status_code, ready.json()["disk"]) == (503, "down")


def test_only_the_first_account_sees_details_and_nobody_sees_names(client_of, client, owner, outsider, home):
    start_job("import", outsider.memberships.get().project, "Importing merger.tmx")

    assert checks_for(client_of(owner))["queue"]["facts"]["waiting"] == 1
    assert not any(check["facts"] for check in checks_for(client_of(outsider)).values())
    assert str(home) in client_of(owner).get("/status/").text
    assert str(home) not in client_of(outsider).get("/status/").text
    for path in ("/status/", "/api/v1/status/"):
        assert not any(name in client_of(owner).get(path).text for name in ("merger", "Elsewhere"))
    assert (client.get("/status/").status_code, client.get("/api/v1/status/").status_code) == (302, 401)


def test_an_idle_worker_is_alive_until_it_falls_silent(spawn, eventually, home, capsys):
    with pytest.raises(CommandError, match="No worker"):
        call_command("status", "--worker")
    worker = spawn("worker")

    assert eventually(living_workers) == [Worker(socket.gethostname(), worker.pid)]
    call_command("status", "--worker")
    call_command("status")
    assert f"{worker.pid} on" in capsys.readouterr().out

    worker.kill()
    worker.wait()
    os.utime(next((home / "workers").iterdir()), (0, 0))
    assert living_workers() == []


def test_the_command_reports_a_database_that_is_down(spawn, tmp_path):
    command = spawn("status", "--json", DATABASE_URL=f"sqlite:///{tmp_path}")
    report = json.loads(command.communicate()[0])

    assert (command.returncode, report["health"]) == (1, "down")
    assert [each["name"] for each in report["checks"] if each["health"] == "down"] == [
        "workers",
        "queue",
        "database",
    ]


def test_a_queue_that_stands_still_is_noticed(project):
    start_job("import", project, "Importing")
    assert check_queue().health == Health.WORKING
    Job.objects.update(heartbeat=timezone.now() - timedelta(hours=1))
    assert check_queue().health == Health.IMPAIRED


@pytest.mark.parametrize("model", ["nobody/nothing", "/a/folder/that/is/gone"])
def test_a_missing_model_is_named(settings, model):
    settings.SENTENCE_MODEL = model
    assert (check_models().health, check_models().facts) == (Health.IMPAIRED, {model: "missing"})
