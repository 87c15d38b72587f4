"""Keeps a corpus's index level with the database, which is the truth."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import TYPE_CHECKING

from django.conf import settings
from filelock import BaseFileLock, FileLock

from retrieval.errors import DamagedIndexError
from retrieval.records import Progress
from webapp.corpora.changes import touched_since, trim_log
from webapp.corpora.entries import entries_by_id, entries_of
from webapp.corpora.models import Corpus
from webapp.jobs.models import State
from webapp.jobs.queue import ensure_job

if TYPE_CHECKING:
    from retrieval import Index
    from retrieval.index.store import IndexStore

SEGMENTS_PER_LANE = 5000


def store_of(corpus: Corpus) -> IndexStore:
    from retrieval.index.store import IndexStore

    return IndexStore(corpus.folder)


def open_index(corpus: Corpus) -> Index:
    """The index as of `corpus.revision` or later. One that is behind or damaged is mended first."""
    store = store_of(corpus)
    with suppress(DamagedIndexError):
        index = store.open(corpus.name, corpus.penalty)
        if index.revision == corpus.revision:
            return index
    catch_up(corpus)
    return store.open(corpus.name, corpus.penalty)


def catch_up(corpus: Corpus, progress: Progress | None = None) -> None:
    """Bring the index level with the database, and start the jobs that its slower parts need."""
    level(corpus, progress)
    _schedule_upkeep(corpus)


def index_lock(corpus: Corpus) -> BaseFileLock:
    """Held while the index is brought to a new revision. Take it before a transaction, never inside one."""
    return FileLock(corpus.folder.with_suffix(".lock"))


def level(corpus: Corpus, progress: Progress | None = None) -> None:
    """Apply the logged changes that the index lacks, or rebuild it if the log does not hold them all."""
    store = store_of(corpus)
    # Whoever comes second waits here, and then finds nothing left to do.
    with index_lock(corpus):
        # The revision is read before the segments. They may be newer, and are then applied again later.
        corpus.refresh_from_db()
        indexed = store.revision()
        touched = touched_since(corpus, indexed)
        if touched is None:
            store.rebuild(
                entries_of(corpus.segments.all()),
                revision=corpus.revision,
                language=corpus.source_language,
                target_language=corpus.target_language,
                progress=progress,
            )
            if corpus.word_vectors and not store.manifest().fasttext:
                corpus.word_vectors = ""  # They were lost with the index, so the pages ask for them again.
                corpus.save(update_fields=["word_vectors"])
        elif indexed != corpus.revision:
            store.update(entries_by_id(touched), touched, revision=corpus.revision, progress=progress)
        trim_log(corpus)


def _schedule_upkeep(corpus: Corpus) -> None:
    """Start the jobs that bring the slower parts of the index up to date. `upkeep` has their steps."""
    store = store_of(corpus)
    if store.needs_merge():
        ensure_job("merge", corpus.project, f"Compact the index of {corpus}", corpus_id=corpus.pk)
    if corpus.size and store.needs_learning():
        ensure_job("learn", corpus.project, f"Learn the words of {corpus}", corpus_id=corpus.pk)
    schedule_embedding(corpus)


def schedule_embedding(corpus: Corpus) -> None:
    """One job for each worker that can share the work."""
    lanes = min(settings.WORKERS, math.ceil(corpus.size / SEGMENTS_PER_LANE)) if corpus.meaning else 0
    for lane in range(lanes):
        title = f"Build sentence vectors for {corpus}" + (f", part {lane + 1}" if lanes > 1 else "")
        ensure_job("embed", corpus.project, title, corpus_id=corpus.pk, lane=lane, lanes=lanes)


def drop_vectors(corpus: Corpus) -> None:
    # An index that is not there has none.
    with suppress(DamagedIndexError):
        store_of(corpus).drop_vectors()


def meaning_status(corpus: Corpus) -> str:
    """Why some or all of the corpus has no sentence vectors, for people. Empty if nothing is amiss."""
    if not corpus.meaning:
        return "Search by meaning is switched off for this corpus."
    jobs = list(corpus.jobs.filter(kind="embed").order_by("pk"))
    latest = {
        job.arguments["lane"]: job for job in jobs if job.arguments["lanes"] == jobs[-1].arguments["lanes"]
    }
    if errors := [job.error for job in latest.values() if job.error]:
        return f"Search by meaning is not available. {errors[0]}"
    if any(job.state == State.CANCELLED for job in latest.values()):
        return "Building sentence vectors was cancelled, so search by meaning is incomplete."
    if any(job.active for job in latest.values()):
        percent = sum(job.percent for job in latest.values()) // len(latest)
        return f"Sentence vectors are being built ({percent}%), so search by meaning is incomplete."
    return ""
