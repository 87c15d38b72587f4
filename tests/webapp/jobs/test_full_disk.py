"""The system or SQLite really refuses to write. The job fails clearly, harms nothing, and succeeds later."""

import resource
from contextlib import contextmanager

import pytest
from django.core.files.base import ContentFile
from django.db import connection

from retrieval import match
from tests.webapp.runs.memory import PAIRS, starter
from webapp.corpora.importing import start_import
from webapp.corpora.indexing import open_index
from webapp.corpora.models import Corpus, Occurrence, Segment, Upload
from webapp.jobs import files
from webapp.jobs.models import Job, State
from webapp.paraphrases.importing import start_rule_import
from webapp.paraphrases.models import ParaphraseSet, StoredRule
from webapp.runs.control import resume_run

ROWS = "".join(f"Turn screw {number}\tSchraube {number} drehen\n" for number in range(3000)).encode()


@contextmanager
def small_files(monkeypatch):
    """Derived files meet the system's limit on the size of a file, which the database's own must not."""
    from retrieval.index import arrays

    def limited(*arguments, publish=arrays.publish):
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, usual[1]))
        try:
            publish(*arguments)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)

    with monkeypatch.context() as patch:
        patch.setattr(arrays, "publish", limited)
        yield


@contextmanager
def only_the_reserve(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(files, "RESERVE_BYTES", 2**62)
        yield


@contextmanager
def full_sqlite(monkeypatch):
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")  # Earlier tests have left free pages.
        [pages] = cursor.execute("PRAGMA page_count").fetchone()
        cursor.execute(f"PRAGMA max_page_count = {pages + 20}")
        yield
        cursor.execute(f"PRAGMA max_page_count = {2**30}")


SHORTAGES = [small_files, only_the_reserve, *([full_sqlite] if connection.vendor == "sqlite" else [])]


@pytest.fixture
def memory(transactional_db, make_corpus, run_jobs):
    corpus = make_corpus(PAIRS)
    run_jobs()
    return corpus


def holdings(home):
    paths = {path for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"}
    rows = [
        model.objects.count() for model in (Corpus, Upload, Segment, Occurrence, ParaphraseSet, StoredRule)
    ]
    return paths, rows, match(open_index(Corpus.objects.get(name="Memory")), PAIRS[0][0], method="plain")


@pytest.mark.parametrize("shortage", SHORTAGES)
@pytest.mark.parametrize("into", ["Memory", "New", "Rules"])
def test_an_import(memory, owner, project, home, run_jobs, monkeypatch, into, shortage):
    def start():
        if into == "Rules":
            return start_rule_import(owner, project, into, ContentFile(ROWS, "a.tsv"), both_ways=False)
        options = {"source_language": "en", "target_language": "de", "meaning": False}
        return start_import(owner, project, into, ContentFile(ROWS, "a.tsv"), **options)

    before, job = holdings(home), start()
    with shortage(monkeypatch):
        run_jobs()
    job.refresh_from_db()
    assert (job.state, "disk is full" in job.error) == (State.FAILED, True)
    assert holdings(home) == before
    job = start()
    run_jobs()
    assert Job.objects.get(pk=job.pk).note.startswith("3,000 added")


def test_a_run_is_resumed_once_there_is_room(memory, owner, run_jobs, monkeypatch):
    run = starter(owner, memory)("plain")
    with only_the_reserve(monkeypatch):
        run_jobs()
    run.refresh_from_db()
    assert (run.state, "disk is full" in run.error) == ("failed", True)
    resume_run(owner, run)
    run_jobs()
    assert run.results.count() == run.size


def test_an_upload_is_refused_and_leaves_no_file(home, monkeypatch):
    with only_the_reserve(monkeypatch), pytest.raises(OSError, match="No space left"):
        files.stash(ContentFile(ROWS, "a.tsv"))
    assert not list((home / "uploads").iterdir())
