"""With the model on disk, nothing so much as tries the network."""

import socket

import pytest

from retrieval.index import model as models
from retrieval.index.converting import open_original
from webapp.status.checks import check_models


@pytest.mark.parametrize("place", ["folder", "downloads"])
def test_search_by_meaning_works_offline(
    place, settings, tmp_path, monkeypatch, make_corpus, run_jobs, client_of, owner
):
    original = open_original(models.ENGLISH_MODEL, "cpu")
    settings.SENTENCE_MODEL = str(tmp_path / "my model") if place == "folder" else models.ENGLISH_MODEL
    if place == "folder":
        original.save(settings.SENTENCE_MODEL, create_model_card=False)
    attempts = []

    def refuse(*arguments, **_):
        attempts.append(arguments)
        raise ConnectionRefusedError

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(models, "_models", {})

    open_original(settings.SENTENCE_MODEL, "cpu")  # As the process does that converts it.
    corpus = make_corpus(["The physician examined the child.", "Tighten the screws."], meaning=True)
    run_jobs()
    query = {"text": "A doctor checks a kid.", "method": "sbert", "size": 1}
    found = client_of(owner).post(f"/api/v1/corpora/{corpus.pk}/cover/", query, "application/json").json()

    assert [example["source"] for example in found["examples"]] == ["The physician examined the child."]
    assert list(models._models) == [settings.SENTENCE_MODEL]
    assert check_models().facts == {settings.SENTENCE_MODEL: "stored"}
    assert attempts == []
