"""A backup taken to an installation on SQLite and back. With DATABASE_URL, each way changes the database."""

from datetime import UTC, datetime

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.models import JSONField, Value

from tests.webapp.backups.reopening import resumed_match
from tests.webapp.backups.showing import everything, rows
from tests.webapp.backups.unfinished import leave_unfinished
from tests.webapp.everywhere.furnishing import furnish
from webapp.backups.files import FOLDERS
from webapp.jobs.models import Job
from webapp.projects.models import Project, User

ODD = "\\N \\u0000 \t\r\n\u2028\x1a\x7f\ufeff 'x' \"y\" %s 🙂 שלום e\u0301 "


def add_odd_values(made):
    moment = datetime(1, 2, 3, 4, 5, 6, 7, UTC)
    values = [ODD, None, 0.1 + 0.2, 1e-300, 2**70, 1.0, {"": [], ODD: {}}]
    made.project.jobs.filter(kind="learn").update(
        note=ODD, checkpoint=values, progress=5e-324, created=moment
    )
    made.project.judgments.filter(kind="span").update(verdict=Value(None, JSONField()))
    made.memory.rule_uses.update(key=-(2**63))
    made.document.rows.filter(number=1).update(stored_digest=bytes(range(256)))
    made.document.rows.filter(number=3).update(stored_digest=b"")


def comparable(shown):
    """A restore notes itself and frees the jobs that were running. It changes nothing else."""
    shown["rows"].pop("backups_restoration")
    for job in shown["rows"]["jobs_job"]:
        job["state"] = job["state"].replace("running", "queued")
    return shown


def test_rows_exports_and_searches_are_the_same_there_and_back(
    owner, command, file, elsewhere, home, tmp_path
):
    made = furnish(owner, dress=lambda text: f"{text} ü😀")
    leave_unfinished(made)
    add_odd_values(made)
    assert [table for table, found in rows().items() if not found] == []
    assert {path.name for path in home.iterdir() if path.is_dir()} == set(FOLDERS)
    command("backup", file)
    here = comparable(everything())

    elsewhere.command("restore", "-", given=file.read_bytes())
    elsewhere.command("backup", tmp_path / "back.zip")
    assert comparable(elsewhere.call("showing", "everything")) == here

    command("restore", tmp_path / "back.zip", "--replace")
    assert comparable(everything()) == here
    assert made.project.judgments.filter(verdict__isnull=False).get().kind == "span"  # JSON's null, not SQL's
    assert resumed_match(owner)[0] == "The buyer pays the bill today. ü😀"


def test_no_id_is_given_out_twice(project, command, file, elsewhere):
    deleted = Project.objects.create(name="Gone").pk
    Project.objects.filter(pk=deleted).delete()
    command("backup", file)
    elsewhere.command("restore", file)
    assert elsewhere.call("test_moving", "next_project_id") == deleted + 1

    after_the_backup = next_project_id()
    command("restore", file, "--replace")
    assert next_project_id() == after_the_backup + 1


def next_project_id():
    return Project.objects.create(name="Next").pk


def store_nul():
    return Job.objects.create(project=Project.objects.create(name="P"), title="a\0b").pk


def test_nul_is_kept_by_sqlite_and_named_where_postgresql_cannot_keep_it(owner, command, file, elsewhere):
    elsewhere.call("test_moving", "store_nul")
    elsewhere.command("backup", file)
    if connection.vendor == "sqlite":
        command("restore", file, "--replace")
        assert Job.objects.get().title == "a\0b"
    else:
        with pytest.raises(CommandError, match="Row 1 of jobs_job holds the character NUL"):
            command("restore", file, "--replace")
        assert User.objects.get() == owner
