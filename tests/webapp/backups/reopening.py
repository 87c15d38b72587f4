"""Uses all of a released version's data, in whichever installation holds it now."""

import json
from pathlib import Path

from django.test import Client

from tests.webapp.backups.showing import Owner, rows, shown
from webapp.jobs.models import State
from webapp.jobs.waiting import JobError, wait_for
from webapp.projects.access import first_owner
from webapp.runs.control import resume_run
from webapp.runs.models import Run


def use_everything(folder):
    expected = json.loads(Path(folder, "expected.json").read_bytes())
    counts = {table: len(found) for table, found in rows().items()}
    counts["backups_restoration"] = expected["rows"]["backups_restoration"]  # A restore adds its own.
    assert_holds(counts, expected["rows"], "rows")
    assert_holds(shown()["lasting"], expected["shown"], "shown")
    _keys_still_open(**expected["keys"])
    pages = Owner().pages()
    assert len(pages) > 40
    assert {path: status for path, status in pages.items() if status not in (200, 302)} == {}
    _work_goes_on(first_owner())
    return True


def assert_holds(now, then, place):
    """Equal, except that objects may have gained fields."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert name in now, f"{place} lacks {name}"
            assert_holds(now[name], value, f"{place} > {name}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for number, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place} > {number}")
    else:
        assert now == then, f"{place}: {now!r} was {then!r}"


def _keys_still_open(password, token, link, address):
    client = Client(headers={"Host": "localhost"})
    assert client.get("/api/v1/corpora/", headers={"Authorization": f"Token {token}"}).json()["results"]
    assert client.post("/api/v1/annotate/welcome/", {"link": link}, "application/json").status_code == 200
    assert client.get(f"/amagama/{address}/en/de/unit/The buyer pays the bill today.").json()
    assert client.post("/login/", {"username": "owner", "password": password}).status_code == 302


def _work_goes_on(owner):
    project = owner.memberships.get().project
    # In a data folder the job still names its worker, until a sweeper has lost patience.
    project.jobs.filter(state=State.RUNNING).update(state=State.QUEUED)
    wait_for(project.jobs.get(kind="import_corpus", state=State.QUEUED))
    assert project.corpora.get(name="Late").segments.get().target == "Es kam spät."
    try:
        assert resumed_match(owner) == ("The buyer pays the bill today.", "paraphrase")
    except JobError as error:  # A snapshot is an index that cannot be rebuilt in a later format.
        assert "Start a new run" in str(error)  # noqa: PT017


def resumed_match(owner):
    run = Run.objects.get(name="Stopped")
    resume_run(owner, run)
    wait_for(run.jobs.latest("pk"))
    found = run.results.get(position=1).rows[0]
    return found["source"], found["kind"]
