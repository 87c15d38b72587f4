import pytest
from pytest_django.asserts import assertContains

from retrieval import cover, match
from webapp.corpora.configuring import switch_meaning
from webapp.corpora.indexing import open_index
from webapp.corpora.models import Corpus
from webapp.corpora.removal import start_deletion
from webapp.paraphrases.tables import paraphrases_for
from webapp.samples.loading import (
    CORPUS_NAME,
    COVERING,
    NEGATION,
    PARAPHRASE,
    REPAIR,
    SET_NAME,
    load_sample,
    suggestions_for,
)


@pytest.fixture
def finish(project, run_jobs):
    """Runs the sample's jobs, with no sentence model unless asked, and returns its corpus."""

    def run(meaning=False):
        corpus = project.corpora.exclude(stage=Corpus.Stage.DELETED).get()
        switch_meaning(corpus, meaning)
        run_jobs()
        corpus.refresh_from_db()
        return corpus

    return run


def search(function, corpus, suggestion):
    sentence, _ = suggestion
    return function(open_index(corpus), sentence, paraphrases=paraphrases_for([corpus]))


def test_one_click_leads_through_the_jobs_to_the_suggestions(client_of, owner, finish):
    client = client_of(owner)
    assertContains(client.post("/sample/load/", follow=True), "Loading the sample")
    corpus = finish()
    assertContains(client.get("/sample/", follow=True), PARAPHRASE[0])
    assert (corpus.size, corpus.languages) == (255, "en → de")
    rules = corpus.paraphrase_sets.get(name=SET_NAME)
    assert set(rules.rules.values_list("type", flat=True)) == {1, 2, 3, 4}
    assert corpus.learned_set.rules.filter(phrase="appliance", paraphrase="device").exists()
    assert set(corpus.project.jobs.values_list("state", flat=True)) == {"done"}


def test_loading_again_starts_nothing(owner, project, finish):
    load_sample(owner, project)
    load_sample(owner, project)
    assert project.jobs.count() == 2
    finish()
    jobs = project.jobs.count()
    load_sample(owner, project)
    assert project.jobs.count() == jobs


def test_a_deleted_sample_memory_comes_back_with_its_rules(owner, project, finish):
    load_sample(owner, project)
    start_deletion(owner, finish())
    load_sample(owner, project)
    assert finish().paraphrase_sets.filter(name=SET_NAME).exists()


def test_other_corpora_get_no_suggestions_even_under_its_name(make_corpus):
    assert suggestions_for(make_corpus(["A sentence"])) == []
    assert suggestions_for(make_corpus(["A sentence"], CORPUS_NAME)) == []


def test_the_suggested_matches_show_what_they_claim(owner, project, finish):
    load_sample(owner, project)
    corpus = finish()
    paraphrased, repaired, negated = (
        search(match, corpus, each)[0] for each in (PARAPHRASE, REPAIR, NEGATION)
    )
    assert paraphrased.kind == "paraphrase"
    assert paraphrased.percent > paraphrased.plain_percent
    assert repaired.repaired == "Bitte überweisen Sie 3.480,50 Euro innerhalb von 10 Tagen auf unser Konto."
    assert negated.warnings == ["negation"]


def test_the_suggested_covering_shows_all_three_kinds(owner, project, finish):
    load_sample(owner, project)
    corpus = finish(meaning=True)
    covering = search(cover, corpus, COVERING)
    shown = {span.kind for example in covering.examples for span in example.spans if span.best}
    assert shown == {"form", "subword", "meaning"}
    assert covering.coverage > 0.9
    assert all(found.percent < 70 for found in search(match, corpus, COVERING))
