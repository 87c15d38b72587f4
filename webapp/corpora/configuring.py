"""Making a corpus, and changing what can be changed about one."""

from typing import Any

from django.db import IntegrityError, transaction

from retrieval.errors import InputError
from retrieval.text.languages import normalise_language
from webapp.corpora.indexing import drop_vectors, schedule_embedding
from webapp.corpora.models import UNDETERMINED, Corpus
from webapp.jobs.queue import stop_jobs
from webapp.locking import locked
from webapp.projects.access import require_editor
from webapp.projects.models import Project, User


def checked_name(name: str, noun: str = "corpus") -> str:
    name = name.strip()
    if not 0 < len(name) <= 100 or any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in name):
        raise InputError(f"The name of a {noun} must be one line of 1 to 100 characters.")
    return name


def create_corpus(user: User, project: Project, **fields: Any) -> Corpus:
    """An empty corpus, to be filled segment by segment."""
    require_editor(user, project)
    corpus = Corpus(project=project, **fields)
    corpus.source_language = normalise_language(corpus.source_language)
    corpus.target_language = corpus.target_language and normalise_language(corpus.target_language)
    _save(corpus)
    return corpus


def configure(
    user: User,
    corpus: Corpus,
    name: str | None = None,
    penalty: float | None = None,
    meaning: bool | None = None,
    target_language: str = "",
) -> None:
    require_editor(user, corpus.project)
    with locked(corpus):
        corpus.name = corpus.name if name is None else name
        corpus.penalty = corpus.penalty if penalty is None else penalty
        _save(corpus)
        if target_language not in ("", corpus.target_language):
            name_target_language(corpus, target_language)
        if meaning is not None:
            switch_meaning(corpus, meaning)


def name_target_language(corpus: Corpus, tag: str) -> None:
    """Supply, inside `locked`, the language of translations that were imported without one."""
    if corpus.target_language != UNDETERMINED:
        raise InputError("The languages of a corpus cannot be changed once they are known.")
    corpus.target_language = normalise_language(tag)
    # The index holds the language too, and a revision that is not in the log makes it rebuild.
    corpus.revision += 1
    corpus.save(update_fields=["target_language", "revision"])


def switch_meaning(corpus: Corpus, on: bool) -> None:
    """Switching off drops the vectors, so that switching on again builds them with today's model."""
    if on == corpus.meaning:
        return
    corpus.meaning, corpus.model = on, ""
    corpus.save(update_fields=["meaning", "model"])
    if on:
        schedule_embedding(corpus)
    else:
        stop_jobs(corpus.jobs.filter(kind="embed"))
        transaction.on_commit(lambda: drop_vectors(corpus))


def _save(corpus: Corpus) -> None:
    corpus.name = checked_name(corpus.name)
    if not 0 <= corpus.penalty <= 1:
        raise InputError("The penalty must be from 0 to 1.")
    try:
        with transaction.atomic():
            corpus.save()
    except IntegrityError:
        raise InputError(f"This project already has a corpus named “{corpus}”.") from None
