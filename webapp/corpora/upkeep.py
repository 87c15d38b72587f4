"""The steps that keep an index in good shape after its segments have changed."""

from collections.abc import Callable
from datetime import timedelta
from time import monotonic

from django.conf import settings
from django.utils import timezone

from retrieval.records import Progress
from webapp.corpora.indexing import drop_vectors, open_index, store_of
from webapp.corpora.models import Corpus
from webapp.jobs.models import Job, State
from webapp.jobs.queue import ensure_job
from webapp.jobs.turns import Turn

IMPORT_PATIENCE = timedelta(seconds=1)
MOST_RESTARTS = 3


class _ImportWaits(Exception):
    pass


def current_corpus(corpus_id: int) -> Corpus:
    """The corpus of a job, with its index level. The job ends as cancelled if it has been deleted."""
    corpus = Corpus.objects.get(pk=corpus_id, stage=Corpus.Stage.READY)
    open_index(corpus)
    return corpus


def merge(turn: Turn, *, corpus_id: int) -> bool:
    store_of(current_corpus(corpus_id)).merge(turn.progress)
    return True


def learn(turn: Turn, *, corpus_id: int) -> bool:
    corpus = current_corpus(corpus_id)
    store = store_of(corpus)
    return _learn_anew(turn, corpus, store.learn if store.needs_learning() else lambda progress: None)


def forget(turn: Turn, *, corpus_id: int) -> bool:
    """Rewrite what still holds deleted text: parts, the learned snapshot, and so the learned rules."""
    corpus = current_corpus(corpus_id)
    return _learn_anew(turn, corpus, store_of(corpus).forget)


def _learn_anew(turn: Turn, corpus: Corpus, work: Callable[[Progress], None]) -> bool:
    from retrieval.phrases.usage import needs_usage

    try:
        work(_making_way(turn))
    except _ImportWaits:
        turn.checkpoint["made_way"] = turn.checkpoint.get("made_way", 0) + 1
        turn.progress(0, "Making way for an import")
        return False
    turn.progress(1, "")
    ensure_job("learn_rules", corpus.project, f"Learn paraphrases from {corpus}", corpus_id=corpus.pk)
    if needs_usage(store_of(corpus).open()):
        ensure_job("learn_usage", corpus.project, f"Learn the phrasing of {corpus}", corpus_id=corpus.pk)
    return True


def _making_way(turn: Turn) -> Progress:
    """Learning cannot pause. For an import that no worker has taken it starts again, up to a limit."""
    due = monotonic()

    def progress(share: float) -> None:
        nonlocal due
        turn.progress(share)
        if monotonic() >= due and share < 0.8 and turn.checkpoint.get("made_way", 0) < MOST_RESTARTS:
            due, since = monotonic() + 1, timezone.now() - IMPORT_PATIENCE
            if Job.objects.filter(kind="import_corpus", state=State.QUEUED, heartbeat__lt=since).exists():
                raise _ImportWaits

    return progress


def embed(turn: Turn, *, corpus_id: int, lane: int, lanes: int) -> bool:
    from retrieval.index.model import default_model

    corpus = current_corpus(corpus_id)
    store = store_of(corpus)
    if not corpus.meaning:
        store.drop_vectors()
        return True
    model = corpus.model or settings.SENTENCE_MODEL or default_model(corpus.source_language)
    done, total = store.embed(model, lane=lane, lanes=lanes)
    # Only a model that has worked is kept, so that another can be named after one that failed.
    Corpus.objects.filter(pk=corpus_id, meaning=True, model="").update(model=model)
    turn.progress(done / max(total, 1), f"{done:,} of {total:,} words and sentences")
    if done < total:
        return False
    store.pack_vectors()
    return True


def abandon_embed(turn: Turn, *, corpus_id: int, **_: object) -> None:
    """A step that was under way when meaning was switched off has written vectors since."""
    drop_vectors(Corpus.objects.get(pk=corpus_id, meaning=False))
