"""Undoing an upload and deleting a corpus. Both take effect at once; a job then removes the rows."""

import shutil
from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from retrieval.errors import InputError
from webapp.batches import batches
from webapp.bulk import considerate_transaction
from webapp.corpora.changes import record_change
from webapp.corpora.indexing import catch_up, index_lock
from webapp.corpora.models import Corpus, Occurrence, PendingImport, Segment, Upload
from webapp.corpora.previews import drop
from webapp.jobs.models import ACTIVE, Job
from webapp.jobs.queue import start_job, stop_jobs
from webapp.jobs.turns import Turn
from webapp.locking import locked
from webapp.projects.access import require_editor
from webapp.projects.models import User

CHUNK = 2000


def segments_in(upload: Upload) -> tuple[list[int], int]:
    """The ids of an upload's segments, and how many of them the corpus has from nowhere else."""
    elsewhere = Occurrence.objects.counted().filter(segment=OuterRef("segment")).exclude(upload=upload)
    shared = dict(upload.occurrences.values_list("segment", Exists(elsewhere)))
    return list(shared), len(shared) - sum(shared.values())


def start_undo(user: User, upload: Upload) -> Job:
    corpus = upload.corpus
    require_editor(user, corpus.project)
    with locked(corpus):
        if not corpus.uploads.filter(pk=upload.pk, published=True).update(published=False):
            raise InputError(f"{upload} has already been undone.")
        touched, lost = segments_in(upload)
        record_change(corpus, touched, growth=-lost)
        return queue_undo(upload, lost)


def queue_undo(upload: Upload, lost: int = 0) -> Job:
    corpus = upload.corpus
    title = f"Undo the import of {upload} into {corpus}"
    arguments: dict[str, Any] = {"corpus_id": corpus.pk, "upload_id": upload.pk, "lost": lost}
    return start_job("undo_upload", corpus.project, title, cancellable=False, **arguments)


def undo_upload(turn: Turn, *, corpus_id: int, upload_id: int, lost: int) -> bool:
    corpus = Corpus.objects.get(pk=corpus_id)
    catch_up(corpus, turn.stage("Indexing", 0, 0.7))
    turn.progress(0.7, "Removing segments")
    for upload in corpus.uploads.filter(pk=upload_id, published=False):
        purge(turn, upload)
        upload.delete()
    turn.report(f"{lost:,} removed.", link=corpus.get_absolute_url())
    return True


def purge(turn: Turn, upload: Upload) -> None:
    """Remove the occurrences of a hidden upload, and the segments and documents that are left with none."""
    while rows := dict(upload.occurrences.values_list("pk", "segment")[:CHUNK]):
        with considerate_transaction(), locked(upload.corpus):
            turn.confirm()
            Occurrence.objects.filter(pk__in=rows).delete()
            held = Exists(Occurrence.objects.filter(segment=OuterRef("pk")))
            _delete(Segment.objects.filter(~held, pk__in=set(rows.values())))
    unused = upload.corpus.documents.filter(~Exists(Occurrence.objects.filter(document=OuterRef("pk"))))
    for batch in batches(list(unused.values_list("pk", flat=True))):
        with locked(upload.corpus):
            unused.filter(pk__in=batch).only("pk").delete()


def start_deletion(user: User, corpus: Corpus) -> Job:
    require_editor(user, corpus.project)
    with locked(corpus):
        return queue_deletion(corpus)


def queue_deletion(corpus: Corpus) -> Job:
    """Call it inside `locked`."""
    corpus.stage = Corpus.Stage.DELETED
    corpus.save(update_fields=["stage"])
    stop_jobs(corpus.jobs)
    drop(PendingImport.objects.filter(corpus=corpus))
    title = f"Delete {corpus}"
    return start_job("delete_corpus", corpus.project, title, cancellable=False, corpus_id=corpus.pk)


def delete_corpus(turn: Turn, *, corpus_id: int) -> bool:
    corpus = Corpus.objects.filter(pk=corpus_id).first()
    if corpus is None:
        return True
    if ids := list(corpus.segments.values_list("pk", flat=True)[:CHUNK]):
        with considerate_transaction(), locked(corpus):
            _delete(Segment.objects.filter(pk__in=ids))
        turn.progress(turn.job.progress + len(ids) / max(corpus.size, 1), "Removing segments")
        return False
    # A job that is still at work on the index would write its folder again.
    others = corpus.jobs.filter(state__in=ACTIVE).exclude(kind="delete_corpus")
    if others.exists():
        stop_jobs(others)
        return turn.wait("Waiting for the corpus's other jobs to stop")
    with index_lock(corpus):
        erase(corpus)
    turn.report("")
    return True


def erase(corpus: Corpus) -> None:
    """Call it with the `index_lock`, or a search that is under way could build the index again."""
    shutil.rmtree(corpus.folder, ignore_errors=True)
    corpus.delete()
    with suppress(OSError):  # Windows refuses while it is held, and removes it as it is let go.
        corpus.folder.with_suffix(".lock").unlink()


def _delete(segments: QuerySet[Segment]) -> None:
    # Django loads the rows that it deletes, and their texts are not needed for that.
    segments.only("pk").delete()
