import shutil

import pytest

from retrieval.errors import InputError
from webapp.corpora import indexing, segments
from webapp.corpora.configuring import configure
from webapp.corpora.indexing import catch_up, meaning_status, open_index, store_of
from webapp.corpora.models import Corpus, Segment
from webapp.corpora.segments import delete_segment, find_segments, save_segment
from webapp.jobs.waiting import JobError, wait_for


def add(user, corpus, source, target="Übersetzung"):
    return save_segment(user, Segment(corpus=corpus, source=source, target=target))


def test_adding_editing_and_deleting_show_in_the_next_search(memory, owner, translations, monkeypatch):
    monkeypatch.delattr(type(store_of(memory)), "rebuild")
    segment = add(owner, memory, "Open the lid", "Deckel auf")
    assert translations(memory, "Open the lid") == ["Deckel auf"]
    segment.source = "Lift the lid"
    save_segment(owner, segment)
    assert (translations(memory, "Open the lid"), translations(memory, "Lift the lid")) == (
        [],
        ["Deckel auf"],
    )
    delete_segment(owner, segment)
    assert translations(memory, "Lift the lid") == []
    assert memory.size == 2
    assert not memory.changes.exists()


def test_a_typed_translation_outranks_an_imported_one(memory, owner, translations):
    add(owner, memory, "Save the file", "Sichern")
    assert translations(memory, "Save the file")[0] == "Sichern"


@pytest.mark.parametrize(
    ("source", "target", "problem"),
    [
        ("Save the file", "Datei speichern", "already has"),
        (" ", "Leer", "needs a source"),
        ("Alone", "", "needs a translation"),
        ("x" * 50_001, "y", "at most 50,000"),
    ],
    ids=["twin", "blank", "untranslated", "long"],
)
def test_a_bad_segment_is_refused(memory, owner, source, target, problem):
    with pytest.raises(InputError, match=problem):
        add(owner, memory, source, target)


def test_a_current_index_costs_no_query(memory, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert open_index(memory).name == "Memory"


@pytest.mark.parametrize("logged", [True, False])
def test_the_index_catches_up_after_a_crash(memory, owner, translations, monkeypatch, logged):
    monkeypatch.setattr(segments, "catch_up", lambda corpus: None)
    add(owner, memory, "Open the lid")
    delete_segment(owner, memory.segments.get(source="Save the file"))
    if not logged:
        memory.changes.first().delete()
    assert store_of(memory).revision() == memory.revision - 2
    assert (translations(memory, "Open the lid"), translations(memory, "Save the file")) == (
        ["Übersetzung"],
        [],
    )


def test_a_lost_index_is_rebuilt(memory, translations):
    shutil.rmtree(memory.folder)
    assert translations(memory, "Save the file") == ["Datei speichern"]


def test_an_index_ahead_of_a_restored_database_is_rebuilt(memory, owner, translations):
    add(owner, memory, "Open the lid").delete()
    Corpus.objects.update(revision=1)
    assert translations(memory, "Open the lid") == []


def test_many_edits_are_merged_by_one_job(memory, owner, translations):
    for number in range(8):
        add(owner, memory, f"Step number {number}")
    assert len(open_index(memory).parts) == 9
    wait_for(memory.jobs.get(kind="merge"))
    assert len(open_index(memory).parts) == 1
    assert translations(memory, "Step number 7") == ["Übersetzung"]


def test_learning_words_leads_to_learning_rules(memory):
    wait_for(memory.jobs.get(kind="learn"))
    assert not store_of(memory).needs_learning()
    assert memory.jobs.filter(kind="learn_rules", state="queued").exists()


def test_segments_are_found_in_any_case_and_patterns_stay_text(memory, owner):
    add(owner, memory, "Costs (net): 5 %", "ÜBER 5 %")
    assert [found.source for found in find_segments(memory, "über")] == ["Costs (net): 5 %"]
    assert [find_segments(memory, text).count() for text in ["(net): 5 %", ".*", "THE"]] == [1, 0, 2]


def test_a_model_that_fails_costs_only_meaning_and_another_can_follow(
    memory, owner, settings, tmp_path, translations
):
    assert "switched off" in meaning_status(memory)
    settings.SENTENCE_MODEL = str(tmp_path)
    configure(owner, memory, meaning=True)
    assert "being built" in meaning_status(memory)
    with pytest.raises(JobError):
        wait_for(memory.jobs.get(kind="embed"))
    assert f"{tmp_path} could not be loaded" in meaning_status(memory)
    assert translations(memory, "Save the file") == ["Datei speichern"]

    settings.SENTENCE_MODEL = ""
    catch_up(memory)
    wait_for(memory.jobs.filter(kind="embed").first())
    memory.refresh_from_db()
    assert meaning_status(memory) == ""
    assert open_index(memory).embedding.model == memory.model == "sentence-transformers/all-MiniLM-L6-v2"


def test_switching_meaning_off_drops_the_vectors(make_corpus, owner, django_capture_on_commit_callbacks):
    corpus = make_corpus(["A dog runs."], meaning=True)
    wait_for(corpus.jobs.get(kind="embed"))
    with django_capture_on_commit_callbacks(execute=True):
        configure(owner, corpus, meaning=False)
    assert open_index(corpus).embedding.model == corpus.model == ""


def test_several_workers_share_the_embedding(make_corpus, settings, monkeypatch):
    settings.WORKERS = 2
    monkeypatch.setattr(indexing, "SEGMENTS_PER_LANE", 5)
    corpus = make_corpus([f"Dog number {number} runs." for number in range(30)], meaning=True)
    last, first = corpus.jobs.filter(kind="embed")
    wait_for(last)
    assert "being built (50%)" in meaning_status(corpus)
    wait_for(first)
    assert meaning_status(corpus) == ""
    index = open_index(corpus)
    assert index.embedding.sentences.has(index.parts[0].keys).all()
