"""A worker's round, every few minutes: it sees that what was deleted or given up leaves the data folder.

It goes by what it finds and keeps no list, so no crash can make it miss anything.
"""

import json
import time
from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from retrieval.errors import DamagedIndexError
from webapp.corpora.indexing import open_index, store_of
from webapp.corpora.models import Corpus, PendingImport
from webapp.corpora.previews import KEPT_FOR, drop
from webapp.corpora.removal import queue_deletion, queue_undo
from webapp.jobs.models import ACTIVE, Job
from webapp.jobs.queue import ensure_job
from webapp.locking import locked
from webapp.paraphrases.models import ParaphraseSet
from webapp.paraphrases.removal import queue_set_deletion

PATIENCES_BETWEEN_ROUNDS = 10
# Longer than any request takes to hand its files to a job.
STRAY_SECONDS = 3600


def make_round() -> None:
    for corpus in Corpus.objects.all():
        with suppress(Corpus.DoesNotExist, DamagedIndexError):
            _finish_removals(corpus)
            _erase_deleted_text(corpus)
    unready = ParaphraseSet.objects.exclude(stage=ParaphraseSet.Stage.READY)
    with transaction.atomic():
        for paraphrase_set in unready.select_for_update(no_key=True):
            if not paraphrase_set.jobs.filter(state__in=ACTIVE).exists():
                queue_set_deletion(paraphrase_set)
    _discard_stray_files()


def _erase_deleted_text(corpus: Corpus) -> None:
    store = store_of(corpus)
    manifest = store.manifest()
    store.tidy()
    if corpus.stage == Corpus.Stage.READY:
        if manifest.revision != corpus.revision:  # Whoever changed it died before the index had that.
            open_index(corpus)
        if store.manifest().last_removal and not corpus.jobs.filter(kind="forget", state__in=ACTIVE).exists():
            title = f"Erase deleted text from the index of {corpus}"
            ensure_job("forget", corpus.project, title, corpus_id=corpus.pk)


def _finish_removals(corpus: Corpus) -> None:
    """Hidden rows that no job looks after are left from one that was given up, as on a full disk."""
    hidden, busy = corpus.uploads.filter(published=False), corpus.jobs.filter(state__in=ACTIVE)
    if corpus.stage == Corpus.Stage.READY and not hidden.exists():
        return
    with locked(corpus):
        if corpus.stage == Corpus.Stage.READY:
            for upload in hidden:
                if not busy.filter(arguments__upload_id=upload.pk).exists():
                    queue_undo(upload)
        elif not busy.exists():
            queue_deletion(corpus)


def _discard_stray_files() -> None:
    drop(PendingImport.objects.filter(created__lt=timezone.now() - KEPT_FOR))
    previews = PendingImport.objects.values_list("files", "target_file")
    awaited = json.dumps([*previews, *Job.objects.filter(state__in=ACTIVE).values_list("arguments")])
    for file in (settings.HOME / "uploads").glob("*"):
        with suppress(OSError):
            if file.name not in awaited and time.time() - file.stat().st_mtime > STRAY_SECONDS:
                file.unlink()
