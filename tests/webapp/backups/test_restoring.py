"""A restore is all or nothing, and overwrites nothing unasked."""

import json
import random
from zipfile import ZipFile

import pytest
from django.core.management import CommandError
from django.db import connection

from retrieval import match
from tests.webapp.backups.showing import rows
from webapp.backups import opening
from webapp.backups.opening import open_data
from webapp.corpora.indexing import open_index
from webapp.corpora.models import Corpus, Segment
from webapp.corpora.segments import save_segment
from webapp.home import secret_key
from webapp.projects.access import default_project
from webapp.projects.models import Project, User


@pytest.fixture
def corpus(make_corpus, command, file, owner):
    """Backed up, and edited since."""
    corpus = make_corpus([("Open the lid.", "Deckel öffnen.")])
    command("backup", file)
    save_segment(owner, Segment(corpus=corpus, source="Wipe the lid.", target="Deckel abwischen."))
    open_index(corpus)
    return corpus


@pytest.fixture
def refused(command, file, home):
    def state():
        kept = (path for path in home.rglob("*") if path.is_file() and path.suffix != ".lock")
        return rows(), {path: path.read_bytes() for path in kept}

    def restore(reason, flags=("--replace",)):
        before = state()
        with pytest.raises(CommandError, match=reason):
            command("restore", file, *flags)
        assert state() == before

    return restore


def rewrite(file, name, change):
    with ZipFile(file) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[name] = change(members.get(name))
    with ZipFile(file, "w") as archive:
        for member, content in members.items():
            if content is not None:
                archive.writestr(member, content)


def described(**changes):
    return lambda content: json.dumps(json.loads(content) | changes)


def test_data_is_replaced_only_when_asked(corpus, refused):
    refused("already holds data. Add --replace", flags=())


def test_an_account_alone_is_data(owner, command, file, refused):
    command("backup", file)
    refused("already holds data", flags=())


def test_a_server_that_was_only_started_holds_none(project, command, file):
    command("backup", file)
    User.objects.all().delete()
    Project.objects.all().delete()
    default_project()
    command("restore", file)
    assert Project.objects.get().name == project.name


def test_nothing_is_restored_under_a_running_server(corpus, refused, spawn):
    server = spawn("serve", "--port", "0", REDIS_URL="memory://")  # so that no worker changes the rows
    assert "Quiltwork is at" in server.stdout.readline()
    refused("while a server, worker or command is using")


def test_a_cut_damaged_or_foreign_file_is_refused(corpus, file, refused):
    whole = file.read_bytes()
    with ZipFile(file) as archive:
        inside = archive.getinfo("tables/corpora_segment.jsonl").header_offset + 90
    flipped = whole[:inside] + bytes([whole[inside] ^ 1]) + whole[inside + 1 :]
    for content in b"", whole[:-1], whole[: len(whole) // 2], flipped, random.Random(1).randbytes(999):
        file.write_bytes(content)
        refused("not a Quiltwork backup, or it is cut short or damaged")
    for member in "backup.json", "files/secret-key", "tables/jobs_job.jsonl":
        file.write_bytes(whole)
        rewrite(file, member, lambda content: None)
        refused("not a Quiltwork backup")


def test_a_backup_from_a_newer_version_is_refused(corpus, file, refused):
    rewrite(file, "backup.json", described(migrations=["corpora.0001_initial", "corpora.0099_later"]))
    refused("A newer version of Quiltwork wrote .* corpora.0099_later")
    rewrite(file, "backup.json", described(format=99, quiltwork="9.0"))
    refused("A newer version of Quiltwork, 9.0, wrote")


def test_a_failure_after_all_rows_are_in_undoes_everything(corpus, file, refused):
    def orphaned(line):
        *values, _ = json.loads(line)
        return json.dumps([*values, 987654]) + "\n"

    rewrite(file, "tables/projects_membership.jsonl", orphaned)
    refused("987654")


def test_no_index_of_the_replaced_data_answers(corpus, command, file, owner):
    """The corpus comes to the same revision as before, by another edit."""
    command("restore", file, "--replace")
    restored = Corpus.objects.get()
    save_segment(owner, Segment(corpus=restored, source="Lock the lid.", target="Deckel sichern."))
    assert restored.revision == corpus.revision
    found = match(open_index(restored), "Wipe the lid.")
    assert {each.source for each in found} == {"Open the lid.", "Lock the lid."}


def test_a_crash_after_the_commit_is_made_good_at_the_next_start(corpus, command, file, home, monkeypatch):
    def crash(arrived):
        if arrived.exists():
            (home / "indexes").rename(arrived / "replaced-indexes")
            raise SystemExit

    key = secret_key(home)
    (home / "secret-key").write_bytes(b"another")
    with monkeypatch.context() as patch:
        patch.setattr(opening, "move_in", crash)
        with pytest.raises(SystemExit):
            command("restore", file, "--replace")
    with open_data():
        assert secret_key(home) == key
        assert corpus.folder.is_dir()
        assert not (home / "restoring").exists()


def test_a_crash_before_the_commit_leaves_the_files_as_they_were(corpus, home):
    (home / "restoring" / ("0" * 32) / "indexes").mkdir(parents=True)
    with open_data():
        assert corpus.folder.is_dir()
        assert not (home / "restoring").exists()


def test_tables_of_other_programs_stay(project, command, file):
    command("backup", file)
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE invoices (total integer)")
        command("restore", file, "--replace")
        assert "invoices" in connection.introspection.table_names()
        cursor.execute("DROP TABLE invoices")
