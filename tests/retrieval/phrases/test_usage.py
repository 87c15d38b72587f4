import pytest

from retrieval.index.store import IndexStore
from retrieval.phrases import usage
from retrieval.phrases.advice import check, recommend
from retrieval.phrases.search import find_phrases
from retrieval.records import Entry
from tests.field import sentences

DRAFT = "The parser depends of the size of the speech data."
ENTRIES = [Entry(number, sentence, sentence.upper()) for number, sentence in enumerate(sentences())]


@pytest.fixture
def store(tmp_path):
    store = IndexStore(tmp_path)
    store.rebuild(ENTRIES, revision=1, language="en", target_language="en")
    return store


@pytest.fixture
def large(store, monkeypatch):
    """A store that counts as large, and has learned."""
    monkeypatch.setattr(usage, "LEAST_STORED_TOKENS", 100)
    usage.refresh_usage(store.open())
    return store


@pytest.fixture
def no_learning(large, monkeypatch):
    monkeypatch.delattr(usage.Estimates, "learn")
    monkeypatch.delattr(usage, "learn_wording")


def best_count(store):
    [suggestion] = check(store.open(), DRAFT).suggestions
    return suggestion.alternatives[0].phrase, suggestion.alternatives[0].count


@pytest.fixture
def advice_in_memory(field):
    return check(field, DRAFT, examples=0), find_phrases(field, "#show that")


def test_stored_estimates_advise_as_those_in_memory_do(advice_in_memory, large, no_learning):
    advice, phrases = advice_in_memory
    assert check(large.open(), DRAFT, examples=0) == advice
    assert {phrase.text for phrase in phrases.phrases} == {"show that", "demonstrate that"}
    for side in "source", "target":
        assert find_phrases(large.open(), "#show that", side=side) == phrases


def test_an_edit_shows_in_counts_and_examples_without_any_learning(large, no_learning):
    phrase, count = best_count(large)
    large.update([Entry(1000, f"Quokkas wander, and the {phrase} wombats.")], [], revision=2)
    assert best_count(large) == (phrase, count + 1)
    assert recommend(large.open(), "Quokkas wander with wombats.", size=1).examples[0].id == 1000
    assert not usage.needs_usage(large.open())


def test_estimates_are_replaced_once_a_tenth_of_the_corpus_has_changed(large):
    [before] = large.path.glob("usage.*")
    large.update([], range(50), revision=2)
    assert not usage.needs_usage(large.open())
    large.update([], range(50, 70), revision=3)
    assert usage.needs_usage(large.open())
    usage.refresh_usage(large.open())
    [after] = large.path.glob("usage.*")
    assert (after != before, usage.needs_usage(large.open())) == (True, False)


def test_damaged_estimates_are_learned_again(large, field):
    assert check(large.open(), DRAFT).suggestions  # They are mapped now.
    [path] = large.path.glob("usage.*")
    path.write_bytes(path.read_bytes()[:5000])
    assert usage.needs_usage(large.open())
    assert check(large.open(), DRAFT, examples=0) == check(field, DRAFT, examples=0)
    assert not usage.needs_usage(large.open())


def test_a_full_disk_fails_no_advice(store, field, monkeypatch):
    def refuse(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(usage, "LEAST_STORED_TOKENS", 100)
    monkeypatch.setattr(usage, "write_record", refuse)
    assert check(store.open(), DRAFT, examples=0) == check(field, DRAFT, examples=0)


def test_the_words_of_an_emptied_corpus_leave_the_folder(large):
    large.update([], range(len(ENTRIES)), revision=2)
    assert usage.needs_usage(large.open())
    usage.refresh_usage(large.open())
    assert list(large.path.glob("usage.*")) == []


def test_tidying_the_folder_keeps_the_estimates(large, monkeypatch):
    monkeypatch.setattr("retrieval.index.folder.GRACE_SECONDS", -1)
    large.learn()
    large.tidy()
    assert not usage.needs_usage(large.open())


def test_a_small_corpus_stores_nothing_and_follows_each_edit(store):
    assert "depends on" in best_count(store)[0]
    store.update([], [entry.id for entry in ENTRIES if " on the " in entry.source], revision=2)
    options = [option for own in check(store.open(), DRAFT).suggestions for option in own.alternatives]
    assert not any("depends" in option.phrase for option in options)
    assert (usage.needs_usage(store.open()), list(store.path.glob("usage.*"))) == (False, [])
