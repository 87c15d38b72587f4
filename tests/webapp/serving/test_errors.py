"""Real failures: what the client is told, and what the log keeps."""

import io
import logging
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import DatabaseError, connection, transaction
from django.db.utils import ConnectionHandler

from webapp.jobs.queue import start_job
from webapp.logs import DiscreetFormatter
from webapp.outages import DATABASE_DOWN, DISK_FULL, outage_of
from webapp.projects.models import User

# Built from parts, since a traceback shows lines of source code.
SECRET = "".join(reversed("laitnedifnoc"))


@pytest.fixture
def log():
    """All that is logged, as the server would print it."""
    assert any(isinstance(handler.formatter, DiscreetFormatter) for handler in logging.root.handlers)
    handler = logging.StreamHandler(stream := io.StringIO())
    handler.setFormatter(DiscreetFormatter())
    logging.root.addHandler(handler)
    yield stream
    logging.root.removeHandler(handler)
    assert SECRET not in stream.getvalue()


@pytest.fixture
def client(client_of, owner):
    client = client_of(owner)
    client.raise_request_exception = False
    return client


def clash(*_, **__):
    """PostgreSQL quotes the name in its error, and int() in its own."""
    try:
        with transaction.atomic():
            User.objects.bulk_create([User(username=SECRET), User(username=SECRET)])
    except DatabaseError:
        int(SECRET)


def test_a_fault_is_logged_by_route_type_and_frames(client, log, monkeypatch):
    monkeypatch.setattr("webapp.translating.amagama.protocol.memories_behind", clash)

    response = client.get(f"/amagama/{SECRET}/en/de/unit/{SECRET}?source={SECRET}")

    assert response.status_code == 500
    assert "fault in Quiltwork" in response.json()["detail"]
    for clue in ("GET /^amagama/(?P<secret>", "IntegrityError", "ValueError", "protocol.py", "in clash"):
        assert clue in log.getvalue()


def test_a_failed_job_is_logged_by_its_number(project, log, settings, run_jobs, monkeypatch):
    monkeypatch.setattr("webapp.logs.clash", clash, raising=False)
    settings.JOB_STEPS = {"clash": "webapp.logs.clash"}
    job = start_job("clash", project, SECRET, text=SECRET)

    run_jobs()

    assert f"Job {job.pk} (clash) failed." in log.getvalue()
    assert "ValueError" in log.getvalue()


def test_celerys_report_of_a_failed_task_is_kept_without_its_values(log):
    from webapp.celery import take_turn

    take_turn.apply([SECRET])

    assert "celery.app.trace" in log.getvalue()
    assert "ValueError" in log.getvalue()


def test_waitress_does_not_log_the_path(serve, log):
    assert serve(lambda environ, _: int(environ["PATH_INFO"])).ask(f"/join/{SECRET}/").status == 500
    assert "waitress" in log.getvalue()
    assert "ValueError" in log.getvalue()


def test_a_password_typed_as_a_name_and_a_strange_host_are_not_logged(client, log):
    client.post("/login/", {"username": SECRET, "password": SECRET}, headers={"User-Agent": SECRET})
    response = client.get("/login/", headers={"Host": SECRET})

    assert "QUILTWORK_URL" in response.text
    assert "login failure" in log.getvalue()
    assert "DisallowedHost" in log.getvalue()


def test_warnings_and_uncaught_exceptions_are_logged_without_their_text():
    program = """if True:
        import logging, sys, threading, warnings
        from webapp.logs import DiscreetFormatter, log_everything
        logging.basicConfig()
        logging.root.handlers[0].setFormatter(DiscreetFormatter())
        log_everything()
        warnings.warn(sys.argv[1])
        (thread := threading.Thread(target=int, args=sys.argv[1:])).start()
        thread.join()
        {}[sys.argv[1]]"""
    printed = subprocess.run([sys.executable, "-c", program, SECRET], capture_output=True, text=True).stderr

    assert SECRET not in printed
    assert all(kind in printed for kind in ("UserWarning", "ValueError", "KeyError"))


@pytest.fixture(params=["sqlite3", "postgresql"])
def unreachable(request, tmp_path):
    """Sends each query to a database that is not there."""
    place = {"NAME": "absent", "HOST": str(tmp_path)} if request.param == "postgresql" else {"NAME": tmp_path}
    absent = ConnectionHandler({"default": {"ENGINE": f"django.db.backends.{request.param}", **place}})
    return connection.execute_wrapper(lambda *_: absent["default"].ensure_connection())


def test_a_database_that_is_down_is_named_everywhere(client, unreachable, log):
    with unreachable:
        page = client.get("/corpora/", headers={"Accept": "text/html"})
        api = client.get("/api/v1/corpora/", headers={"Authorization": "Token a"})
        alive, ready = client.get("/health/"), client.get("/health/ready/")

    assert [each.status_code for each in (page, api, alive, ready)] == [503, 503, 200, 503]
    assert "<h1>The database is not answering</h1>" in page.text
    assert (api.json(), api["Retry-After"]) == ({"detail": DATABASE_DOWN.detail}, "5")
    assert ready.json()["database"] == "down"
    assert "GET /api/v1/corpora/ answered 503.\ndjango.db.utils.OperationalError from" in log.getvalue()
    assert "GET /health/ready/ answered 503." in log.getvalue()


def test_a_full_disk_is_named(client, monkeypatch):
    def fill(*_):
        with closing(sqlite3.connect(":memory:")) as small:
            small.executescript("PRAGMA max_page_count=2; CREATE TABLE t AS SELECT zeroblob(99999)")

    monkeypatch.setattr("webapp.projects.authentication.use_token", fill)
    response = client.get("/api/v1/corpora/", headers={"Authorization": "Token a"})

    assert (response.status_code, response.json()) == (507, {"detail": DISK_FULL.detail})


def test_a_wrong_query_is_a_fault_and_no_outage():
    with pytest.raises(DatabaseError) as caught, connection.cursor() as cursor:
        cursor.execute("SELECT * FROM nowhere")
    assert outage_of(caught.value) is None


def test_djangos_own_limits_are_explained(client, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES, settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2, 2**20
    files = {"file": [SimpleUploadedFile("a.txt", b"a") for _ in range(3)]}

    assert "at most 2 files" in client.post("/api/v1/corpora/import/", files).json()["detail"]
    assert "at most 2 files" in client.post("/corpora/import/", files).text
    large = client.post("/api/v1/projects/", {"name": "a" * 2**21}, "application/json")
    assert (large.status_code, "1 MB" in large.json()["detail"]) == (413, True)


@pytest.mark.parametrize("path", ["/api/v1/projects/", "/api/v1/annotate/answer/"])
def test_deep_json_is_refused(client, path):
    response = client.post(path, "[" * 200_000, "application/json")
    assert (response.status_code, response.json()) == (400, {"detail": "The JSON is nested too deeply."})


def test_an_unknown_address_of_the_api_answers_in_json(client):
    assert client.get("/api/v1/nothing/").json() == {"detail": "There is nothing at this address."}
