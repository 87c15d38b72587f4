"""What was deleted or given up leaves the data folder, with nothing but a worker's rounds to see to it."""

import os
import time

import pytest
from django.core.files.base import ContentFile

from retrieval.index.folder import REPLACED_SECONDS
from retrieval.index.part import Part
from webapp.corpora.importing import start_import
from webapp.corpora.indexing import open_index
from webapp.corpora.models import Corpus, Segment, Upload
from webapp.corpora.removal import start_deletion, start_undo
from webapp.corpora.segments import delete_segment, save_segment
from webapp.jobs.files import path_of, stash
from webapp.jobs.models import Job, State
from webapp.paraphrases.configuring import create_set
from webapp.paraphrases.models import ParaphraseSet
from webapp.paraphrases.removal import start_set_deletion
from webapp.serving.rounds import STRAY_SECONDS, make_round

PAIRS = [(f"Turn screw {n}", f"Schraube {n} drehen") for n in range(200)]
SECRET = "zyxcorp buys qwertia", "zyxcorp kauft qwertia"


@pytest.fixture
def memory(make_corpus, run_jobs):
    make_corpus(PAIRS)
    corpus = make_corpus([*PAIRS[:100], SECRET])
    run_jobs()
    return corpus


def holders(home):
    return {path.suffix for path in home.rglob("*") if path.is_file() and b"zyxcorp" in path.read_bytes()}


def age(home, seconds):
    for path in home.rglob("*"):
        os.utime(path, (time.time(), path.stat().st_mtime - seconds))


def edit(owner, memory):
    segment = memory.segments.get(source=SECRET[0])
    segment.source, segment.target = "One buys another", "Einer kauft den anderen"
    save_segment(owner, segment)


REMOVALS = {
    "deleted segment": lambda owner, memory: delete_segment(owner, memory.segments.get(source=SECRET[0])),
    "edited segment": edit,
    "undone upload": lambda owner, memory: start_undo(owner, memory.uploads.first()),
    "deleted corpus": start_deletion,
}


@pytest.mark.parametrize("removal", REMOVALS)
def test_removed_text_is_in_no_file_after_two_rounds(memory, owner, home, run_jobs, removal):
    assert ".part" in holders(home)
    REMOVALS[removal](owner, memory)
    run_jobs()
    make_round()
    run_jobs()
    age(home, REPLACED_SECONDS + 1)
    make_round()
    assert holders(home) == set()
    assert not Job.objects.filter(state=State.QUEUED).exists()
    for corpus in Corpus.objects.all():
        assert len(open_index(corpus)) == corpus.size >= 200


def test_a_deleted_word_leaves_the_learned_snapshot_too(make_corpus, owner, home, run_jobs):
    memory = make_corpus([*PAIRS, SECRET])
    run_jobs()
    assert holders(home) == {".part", ".learned"}
    delete_segment(owner, memory.segments.last())
    for _ in range(2):
        make_round()
        run_jobs()
        age(home, REPLACED_SECONDS + 1)
    assert holders(home) == set()


def test_many_deletions_cost_one_rewrite(memory, owner, run_jobs, monkeypatch):
    built, build = [], Part.build
    monkeypatch.setattr(Part, "build", lambda *arguments: built.append(1) or build(*arguments))
    for segment in memory.segments.all()[:5]:
        delete_segment(owner, segment)
    for _ in range(3):
        run_jobs()
        make_round()
    assert len(built) == 1


def test_removals_that_were_given_up_are_finished(memory, make_corpus, owner, project, home, run_jobs):
    start_undo(owner, memory.uploads.first())
    start_deletion(owner, make_corpus([SECRET], name="Other"))
    start_set_deletion(owner, create_set(owner, project, name="Terms"))
    Job.objects.update(state=State.FAILED)
    make_round()
    run_jobs()
    assert (Corpus.objects.get(), Upload.objects.count(), Segment.objects.count()) == (memory, 1, 200)
    assert not ParaphraseSet.objects.filter(name="Terms").exists()


def test_a_waiting_import_keeps_its_file_and_a_stray_file_goes(owner, project, home, run_jobs):
    job = start_import(
        owner, project, "New", ContentFile(b"A dog.\n", "a.txt"), source_language="en", meaning=False
    )
    stray = path_of(stash(ContentFile(b"zyxcorp", "b.txt")))
    make_round()
    assert stray.exists()
    age(home, STRAY_SECONDS + 1)
    make_round()
    run_jobs()
    job.refresh_from_db()
    assert (stray.exists(), job.state, Corpus.objects.get().size) == (False, "done", 1)
