import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from webapp.corpora.indexing import open_index
from webapp.corpora.models import Corpus
from webapp.jobs.models import Job
from webapp.jobs.waiting import wait_for
from webapp.projects.tokens import issue_token


@pytest.fixture
def api(editor):
    return APIClient(HTTP_AUTHORIZATION=f"Token {issue_token(editor, 'test')}")


def finish(response):
    assert response.status_code == 202, response.text
    return wait_for(Job.objects.get(pk=response.json()["id"]))


def test_import_list_export_and_undo(api):
    files = {
        "file": SimpleUploadedFile("a.en", b"One\nTwo\n"),
        "target_file": SimpleUploadedFile("a.de", b"Eins\nZwei\n"),
    }
    form = {"into": "Numbers", "source_language": "en", "target_language": "de"}
    job = api.get(f"/api/v1/jobs/{finish(api.post('/api/v1/corpora/import/', files | form)).pk}/").json()
    [corpus] = api.get("/api/v1/corpora/").json()["results"]
    assert (corpus["id"], corpus["name"], corpus["size"], corpus["meaning"]) == (
        job["corpus"],
        "Numbers",
        2,
        True,
    )
    base = f"/api/v1/corpora/{corpus['id']}"
    lines = api.get(f"{base}/export/").getvalue().splitlines()
    assert [json.loads(line)["target"] for line in lines] == ["Eins", "Zwei"]
    assert api.get(f"{base}/uploads/{job['upload']}/").json()["added"] == 2
    finish(api.delete(f"{base}/uploads/{job['upload']}/"))
    assert api.get(f"{base}/segments/").json()["count"] == 0


def test_a_memory_is_made_and_filled_segment_by_segment(api, translations):
    made = api.post(
        "/api/v1/corpora/", {"name": "Typed", "source_language": "EN_gb", "target_language": "de"}
    )
    assert made.json()["source_language"] == "en-GB"
    corpus, base = Corpus.objects.get(), f"/api/v1/corpora/{made.json()['id']}/segments/"
    assert translations(corpus, "Yes") == []
    segment = api.post(base, {"source": "Yes", "target": "Jo"}, format="json").json()
    api.patch(f"{base}{segment['id']}/", {"target": " Ja "}, format="json")
    assert translations(corpus, "Yes") == [" Ja "]
    assert api.get(base, {"search": "ja"}).json()["results"][0]["id"] == segment["id"]
    assert api.delete(f"{base}{segment['id']}/").status_code == 204
    assert translations(corpus, "Yes") == []


def test_changing_one_setting_leaves_the_others(api, memory):
    assert api.patch(f"/api/v1/corpora/{memory.pk}/", {"penalty": 0.1}).status_code == 200
    memory.refresh_from_db()
    assert (open_index(memory).penalty, memory.meaning, memory.name) == (0.1, False, "Memory")


@pytest.mark.parametrize(
    "body",
    [{"name": "Memory"}, {"name": "a\nb"}, {"source_language": "?"}, {"penalty": "nan"}, {"project": 10**30}],
)
def test_a_bad_corpus_is_refused(api, memory, body):
    response = api.post("/api/v1/corpora/", {"name": "New", "source_language": "en"} | body, format="json")
    assert response.status_code == 400
    assert Corpus.objects.count() == 1


def test_word_vectors_are_uploaded(api, memory, home):
    vectors = SimpleUploadedFile("tiny.vec", b"2 2\nfile 1 0\nwindow 0 1\n")
    finish(api.post(f"/api/v1/corpora/{memory.pk}/word-vectors/", {"file": vectors}))
    assert api.get(f"/api/v1/corpora/{memory.pk}/").json()["word_vectors"] == "tiny.vec"
    assert not list((home / "uploads").iterdir())
