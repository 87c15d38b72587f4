"""Data of an earlier version is backed up and migrated. That of a later one is refused."""

import shutil
import sys
from contextlib import contextmanager
from importlib import reload

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from webapp import projects
from webapp.backups.opening import open_data
from webapp.backups.schema import applied_migrations, changing_schema, is_current, start_afresh
from webapp.projects import migrations
from webapp.projects.models import Project

LATER = """
from django.db import migrations, models

def shout(apps, editor):
    apps.get_model("projects", "Project").objects.update(name=models.functions.Upper("name"))
    projects = apps.get_model("projects", "Project").objects
    projects.filter(pk=projects.create(name="Passing").pk).delete()  # leaves a deferred check
    assert {works}, "The migration failed."

class Migration(migrations.Migration):
    dependencies = [("projects", "{last}")]
    operations = [migrations.RunPython(shout)]
"""
LATEST = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("projects", "9998_later")]
    operations = [migrations.AddField("project", "rank", models.IntegerField(db_default=1))]
"""


@pytest.fixture
def later_version(tmp_path):
    """In the block, this is a version with migrations that capitalise projects and add a column."""
    current = applied_migrations()
    last = max(name for name in current if name.startswith("projects.")).partition(".")[2]

    @contextmanager
    def installed(works=True):
        copy = shutil.copytree(migrations.__path__[0], tmp_path / "migrations")
        (copy / "9999_latest.py").write_text(LATEST, encoding="utf-8")
        (copy / "9998_later.py").write_text(LATER.format(last=last, works=works), encoding="utf-8")
        projects.__path__.insert(0, str(tmp_path))
        reload(migrations)
        try:
            yield
        finally:
            del projects.__path__[0]
            reload(migrations)
            sys.modules.pop(f"{migrations.__name__}.9998_later", None)

    yield installed
    if applied_migrations() != current:
        with changing_schema():
            start_afresh(current)


def test_an_upgrade_backs_up_sqlite_first_and_can_be_taken_back(
    project, later_version, command, file, home, capsys
):
    (home / "backups").mkdir()
    for name in "mine", *(f"before-upgrade-2020010{day}-120000" for day in "1234"):
        (home / "backups" / f"{name}.zip").touch()
    last_id = Project.objects.create(name="Gone").pk
    Project.objects.filter(pk=last_id).delete()
    with later_version():
        command("backup", file)
        assert Project.objects.get().name == "Manuals"
        command("token")
        assert Project.objects.get().name == "MANUALS"
        assert Project.objects.create(name="New").pk > last_id
    if connection.vendor == "sqlite":
        *older, file, mine = sorted((home / "backups").iterdir())
        assert [path.name[15:23] for path in older] == ["20200103", "20200104"]
        assert mine.name == "mine.zip"
        assert str(file) in capsys.readouterr().err
    with pytest.raises(CommandError, match="A newer version of Quiltwork wrote this data"):
        command("token")
    command("restore", file, "--replace")
    assert Project.objects.get().name == "Manuals"
    assert is_current()


def test_a_backup_of_an_earlier_version_is_migrated_as_it_is_restored(project, later_version, command, file):
    command("backup", file)
    with later_version():
        command("restore", file, "--replace")
        assert Project.objects.get().name == "MANUALS"
        assert is_current()


def test_an_upgrade_that_fails_changes_nothing(project, later_version, command):
    with later_version(works=False), pytest.raises(AssertionError, match="The migration failed"):
        command("token")
    assert Project.objects.get().name == "Manuals"
    assert is_current()


def test_data_is_not_upgraded_under_a_running_server(project, later_version, command, spawn):
    server = spawn("serve", "--port", "0", REDIS_URL="memory://")
    assert "Quiltwork is at" in server.stdout.readline()
    with later_version(), pytest.raises(CommandError, match="cannot upgrade its data while a server"):
        command("token")
    assert is_current()


def test_newer_data_is_refused_on_every_way_in(spawn, command, file, capfd):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("corpora", "9999_later")
    try:
        ways = [["serve", "--port", "0"], ["worker"], ["migrate"], ["backup", file]]
        assert [process.wait(60) for process in [spawn(*way) for way in ways]] == [1] * len(ways)
    finally:
        recorder.record_unapplied("corpora", "9999_later")
    errors = capfd.readouterr().err
    assert errors.count("A newer version of Quiltwork wrote this data") == len(ways)
    assert "Traceback" not in errors


def test_with_nothing_to_do_no_migration_is_loaded(monkeypatch, django_assert_max_num_queries):
    monkeypatch.delattr("django.db.migrations.loader.MigrationLoader.load_disk")
    with django_assert_max_num_queries(2), open_data():
        pass
