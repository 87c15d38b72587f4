"""Real worker processes, and how they get their jobs. tests/deployment kills them."""

import os
import socket
from subprocess import Popen

import pytest
from django.core.files.base import ContentFile

from webapp.corpora.importing import start_import
from webapp.corpora.models import Segment
from webapp.jobs.models import Job

PAIRS = 60_000


@pytest.fixture
def start(transactional_db, owner, project):
    def begin(pairs=PAIRS):
        rows = "".join(f"Turn screw {number}\tSchraube {number} drehen\n" for number in range(pairs))
        file = ContentFile(rows.encode(), "screws.tsv")
        return start_import(
            owner, project, "Screws", file, source_language="en", target_language="de", meaning=False
        )

    return begin


@pytest.mark.parametrize("end", [lambda child: child.stdin.close(), Popen.terminate], ids=["input", "signal"])
def test_a_child_hands_its_job_back_as_it_ends(spawn, start, eventually, end):
    job, child = start(), spawn("worker", "--child")
    eventually(Segment.objects.exists)
    end(child)
    assert child.wait(60) == 0
    job.refresh_from_db()
    assert (job.state, job.crashes) == ("queued", 0)


@pytest.fixture
def redis_url(settings, monkeypatch):
    from webapp.celery import app

    settings.REDIS_URL = os.environ["QUILTWORK_TEST_REDIS_URL"]
    monkeypatch.setenv("CELERY_BROKER_URL", settings.REDIS_URL)
    app.control.purge()
    return settings.REDIS_URL


@pytest.mark.redis
def test_a_celery_worker_gets_its_jobs_through_redis(spawn, redis_url, start, eventually):
    job = start(10)
    # With this much patience no sweeper sends a message in time, so only the first one can do it.
    spawn("worker", REDIS_URL=redis_url, QUILTWORK_PATIENCE="9999")
    eventually(Job.objects.filter(pk=job.pk, state="done").exists)
    assert eventually(Job.objects.filter(kind="learn", finished__isnull=False).first).state == "done"


def test_a_command_does_its_own_work_while_redis_is_down(spawn, tmp_path):
    (tmp_path / "a.txt").write_text("One sentence.\n")
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        url = f"redis://127.0.0.1:{refusing.getsockname()[1]}/0"
        command = spawn("import_corpus", tmp_path / "a.txt", "--into", "Text", "--no-meaning", REDIS_URL=url)
        assert "1 added" in command.communicate(timeout=120)[0]
    assert command.returncode == 0
