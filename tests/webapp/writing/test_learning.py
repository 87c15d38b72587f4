import io

import pytest
from django.core.management import call_command

from retrieval.phrases import usage
from tests.field import sentences
from webapp.corpora.indexing import open_index

DRAFT = "The parser depends of the size of the speech data."


@pytest.fixture(autouse=True)
def every_corpus_is_large(monkeypatch):
    monkeypatch.setattr(usage, "LEAST_STORED_TOKENS", 100)


def suggested(client, corpus):
    found = client.post(f"/api/v1/corpora/{corpus.pk}/suggest/", {"text": DRAFT}, "application/json").json()
    return [suggestion["alternatives"][0]["text"] for suggestion in found["suggestions"]]


def test_an_import_is_learned_before_anyone_asks(papers, run_jobs, client_of, viewer, monkeypatch):
    run_jobs()
    monkeypatch.delattr(usage.Estimates, "learn")
    assert suggested(client_of(viewer), papers) == ["on"]


def test_a_request_leaves_outdated_estimates_to_a_job(make_corpus, run_jobs, client_of, viewer, monkeypatch):
    usage.refresh_usage(open_index(make_corpus(sentences()[:400], target_language="")))
    corpus = make_corpus(sentences()[400:], target_language="")
    with monkeypatch.context() as patch:
        patch.delattr(usage.Estimates, "learn")
        assert suggested(client_of(viewer), corpus) == suggested(client_of(viewer), corpus) == ["on"]
    assert corpus.jobs.filter(kind="learn_usage", state="queued").count() == 1
    run_jobs()
    assert not usage.needs_usage(open_index(corpus))


def test_the_command_waits_for_the_job(papers, tmp_path):
    (file := tmp_path / "draft.txt").write_text(DRAFT)
    call_command("suggest", "Papers", str(file), stdout=(output := io.StringIO()))
    assert "depends on" in output.getvalue()
    assert papers.jobs.get(kind="learn_usage").state == "done"
