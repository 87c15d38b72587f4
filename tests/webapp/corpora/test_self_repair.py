"""Files of an index are harmed while this process, like a server, has them mapped."""

import shutil

import pytest
from django.core.files.base import ContentFile

from retrieval.covering.options import CoverOptions
from retrieval.index import arrays
from retrieval.matching.options import MatchOptions
from tests.webapp.stand_in_model import stand_in_for_model
from webapp.corpora.indexing import open_index, store_of
from webapp.corpora.models import Corpus, Segment
from webapp.corpora.segments import delete_segment, save_segment
from webapp.corpora.word_vectors import start_fasttext
from webapp.paraphrases.importing import start_rule_import
from webapp.search.scope import Scope
from webapp.search.searches import find_covering, find_matches

PAIRS = [(f"The buyer pays fee {n}", f"Der Käufer zahlt Gebühr {n}") for n in range(20)]
TEXT = "The purchaser pays fee 3"


def cut(length):
    def harm(path):
        with path.open("r+b") as file:
            file.truncate(length(path.stat().st_size))

    return harm


def garble(place):
    def harm(path):
        content = path.read_bytes()
        with path.open("r+b") as file:
            file.seek(place(content))
            file.write(bytes([content[place(content)] ^ 1]))

    return harm


HARMS = {
    "lost": lambda path: path.unlink(),
    "emptied": cut(lambda size: 0),
    "cut in its header": cut(lambda size: 30),
    "cut in half": cut(lambda size: size // 2),
    "cut by a byte": cut(lambda size: size - 1),
    "garbled in the middle": garble(lambda content: len(content) // 2),
    "garbled in a digit": garble(lambda content: content.index(b": ", 20) + 2),
}
FILES = {
    "manifest": "indexes/*/manifest.json",
    "part": "indexes/*/*.part",
    "mask": "indexes/*/*.mask",
    "vectors": "indexes/*/*.shard",
    "learned snapshot": "indexes/*/*.learned",
    "rule table": "paraphrases/*/*/table/table",
    "checked rules": "indexes/*/*.checked",
}


@pytest.fixture
def full(make_corpus, owner, project, run_jobs, monkeypatch):
    """A corpus with every kind of file."""
    stand_in_for_model(monkeypatch)
    monkeypatch.setattr("retrieval.paraphrases.checked._STORED_FROM", 0)
    corpus = make_corpus(PAIRS, meaning=True)
    delete_segment(owner, corpus.segments.last())
    start_rule_import(owner, project, "Terms", ContentFile(b"buyer\tpurchaser\n", "a.tsv"), corpora=[corpus])
    run_jobs()
    return corpus


def matches(method="weighted"):
    return next(find_matches(Scope([Corpus.objects.get()]), [TEXT], MatchOptions(method=method, limit=30)))


def nearest():
    found = find_covering(Scope([Corpus.objects.get()]), TEXT, CoverOptions(method="sbert"))
    return [example["source"] for example in found["examples"]]


def scores(found):
    return {match["source"]: match["score"] for match in found["matches"]}


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("kind", FILES)
def test_a_harmed_file_gives_no_wrong_answer_and_is_made_again(full, home, run_jobs, kind, harm):
    by_form, weighted, by_meaning = scores(matches("dp")), scores(matches()), nearest()
    assert (len(by_form), by_form["The buyer pays fee 3"]) == (19, 1)
    for path in (harmed := list(home.glob(FILES[kind]))):
        HARMS[harm](path)
    assert harmed
    assert scores(matches("dp")) == by_form
    run_jobs()
    assert (scores(matches()), nearest()) == (weighted, by_meaning)
    assert open_index(full).learned


def test_files_in_another_format_are_made_again(full, home, monkeypatch):
    before, parts = scores(matches("dp")), set(store_of(full).manifest().parts)
    monkeypatch.setattr(arrays, "FORMAT", arrays.FORMAT + 1)
    for path in home.rglob("*.part"):
        path.touch()  # As in a new process, which has nothing open.
    assert scores(matches("dp")) == before
    assert parts.isdisjoint(store_of(full).manifest().parts)


def test_a_copied_index_is_checked_and_kept(full, tmp_path):
    manifest = store_of(full).manifest()
    shutil.copytree(full.folder.rename(tmp_path / "old"), full.folder, copy_function=shutil.copyfile)
    assert len(open_index(Corpus.objects.get())) == 19
    assert store_of(full).manifest() == manifest


def test_an_older_manifest_is_not_believed(memory, owner, translations):
    older = (memory.folder / "manifest.json").read_bytes()
    save_segment(owner, Segment(corpus=memory, source="Open the lid", target="Deckel auf"))
    (memory.folder / "manifest.json").write_bytes(older)
    assert translations(memory, "Open the lid") == ["Deckel auf"]


def test_an_edit_cannot_bring_a_restored_database_to_the_revision_of_its_index(memory, owner, translations):
    save_segment(owner, Segment(corpus=memory, source="Open the lid", target="Deckel auf")).delete()
    Corpus.objects.update(revision=1, size=2)
    save_segment(owner, Segment(corpus=memory, source="Shut the lid", target="Deckel zu"))
    assert [translations(memory, f"{verb} the lid") for verb in ("Open", "Shut")] == [[], ["Deckel zu"]]


def test_lost_word_vectors_are_asked_for_again(memory, run_jobs):
    start_fasttext(memory, ContentFile(b"1 2\nfile 0.5 0.5\n", "words.vec"))
    run_jobs()
    assert Corpus.objects.get().word_vectors == "words.vec"
    (memory.folder / store_of(memory).manifest().fasttext[0]).unlink()
    open_index(memory)
    assert Corpus.objects.get().word_vectors == ""
