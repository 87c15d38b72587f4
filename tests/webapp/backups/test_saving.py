"""Making a backup while other things go on."""

import os
import stat
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from django.core.management import CommandError
from django.db import connection
from django.db.transaction import atomic

from retrieval import match
from webapp.backups import rows, saving
from webapp.bulk import insert_rows
from webapp.corpora.importing import start_import
from webapp.corpora.indexing import open_index, store_of
from webapp.corpora.models import Corpus, Segment
from webapp.corpora.segments import save_segment
from webapp.corpora.word_vectors import start_fasttext
from webapp.jobs.models import Job, State
from webapp.jobs.running import claim, run_turn
from webapp.jobs.waiting import wait_for

PAIRS = [("Open the lid.", "Deckel öffnen."), ("Close the lid.", "Deckel schließen.")]


def meanwhile(work):
    """On another connection. It would never end if the backup held a lock that it needs."""

    def run():
        try:
            work()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        pool.submit(run).result()


@pytest.fixture
def before_each(monkeypatch):
    def patch(name, work):
        original = getattr(saving, name)
        monkeypatch.setattr(saving, name, lambda *arguments: meanwhile(work) or original(*arguments))

    return patch


def test_writers_go_on_and_the_backup_is_of_one_moment(make_corpus, owner, command, file, before_each):
    corpus = make_corpus(PAIRS)

    def edit():
        save_segment(owner, Segment(corpus=corpus, source=f"Lid {corpus.size}.", target="Deckel."))
        open_index(corpus)

    before_each("write_rows", edit)
    command("backup", file)
    assert Segment.objects.count() > 40
    command("restore", file, "--replace")
    corpus.refresh_from_db()
    assert corpus.size == Segment.objects.visible().count() == len(open_index(corpus)) == 2


def test_an_index_that_is_behind_the_snapshot_catches_up(make_corpus, owner, command, file, before_each):
    corpus = make_corpus(PAIRS)

    def edit():
        save_segment(owner, Segment(corpus=corpus, source="Wipe the lid.", target="Deckel abwischen."))
        open_index(corpus)

    before_each("one_snapshot", edit)
    command("backup", file)
    command("restore", file, "--replace")
    assert match(open_index(Corpus.objects.get()), "Wipe the lid.")[0].target == "Deckel abwischen."


def test_an_import_that_began_and_ended_during_the_backup_ends_again(
    project, owner, command, file, before_each, run_jobs
):
    def begin():
        sent = ContentFile(b"en\tde\nOpen the lid.\tDeckel auf.\n", "lid.tsv")
        claim(start_import(owner, project, "Lid", sent, meaning=False).pk)

    def end():
        if Job.objects.filter(state=State.RUNNING).update(state=State.QUEUED):
            run_turn(Job.objects.get().pk)

    before_each("one_snapshot", begin)
    before_each("write_rows", end)
    command("backup", file)
    command("restore", file, "--replace")
    assert not Segment.objects.exists()
    run_jobs()
    assert set(Job.objects.values_list("state", "crashes")) == {(State.DONE, 0)}
    assert Segment.objects.visible().get().target == "Deckel auf."


def test_vectors_are_kept_and_files_that_the_index_has_replaced_are_not(make_corpus, command, file):
    corpus = make_corpus(PAIRS)
    wait_for(start_fasttext(corpus, ContentFile(b"2 2\nlid 1 0\nopen 0 1\n", "words.vec")))
    (corpus.folder / "0123.part").write_bytes(b"a deleted segment")
    command("backup", file)
    command("restore", file, "--replace")
    manifest = store_of(corpus).manifest()
    assert manifest.fasttext
    assert {path.name for path in corpus.folder.iterdir()} == {"manifest.json", *manifest.files()}


def test_a_file_system_without_links_will_do(make_corpus, command, file, monkeypatch):
    def refuse(*_):
        raise PermissionError

    corpus = make_corpus(PAIRS)
    monkeypatch.setattr("pathlib.Path.hardlink_to", refuse)
    command("backup", file)
    assert f"files/indexes/{corpus.key.hex}/manifest.json" in ZipFile(file).namelist()


def test_the_file_is_private_and_a_failure_leaves_the_earlier_one(project, command, file, home, before_each):
    def fill_disk():
        raise OSError(28, "No space left on device")

    command("backup", file)
    assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600
    earlier = file.read_bytes()
    before_each("write_rows", fill_disk)
    with pytest.raises(CommandError, match="No space left"):
        command("backup", file)
    assert file.read_bytes() == earlier
    assert not [*file.parent.glob("*.part"), *home.glob("backing-up")]


def test_only_a_backup_is_overwritten(project, command, file):
    file.write_bytes(b"a thesis")
    with pytest.raises(CommandError, match="is not a backup"):
        command("backup", file)
    assert file.read_bytes() == b"a thesis"


def test_a_mistyped_data_folder_does_not_pass_for_an_empty_backup(elsewhere, file):
    assert "nothing to back up" in elsewhere.command("backup", file, status=1)
    assert not file.exists()


def test_memory_does_not_grow_with_a_table(make_corpus, file, monkeypatch):
    corpus = make_corpus(PAIRS)
    monkeypatch.setattr(rows, "BATCH_BYTES", 2**16)
    added = ((corpus.pk, str(number).encode(), "x" * 10_000, "", "") for number in range(1000))
    insert_rows(Segment, ["corpus_id", "digest", "source", "target", "context"], added)
    tracemalloc.start()
    try:
        with file.open("w+b") as stream, rows.one_snapshot():
            assert rows.write_rows(Segment, stream) == 1002
        with file.open("rb") as stream, connection.constraint_checks_disabled(), atomic():
            assert rows.load_rows(Segment, list(rows.columns_of(Segment)), stream) == 1002
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < file.stat().st_size / 4
