"""The job of an import. It commits hidden chunks, indexes them, and publishes both with one flag.

So an import is all or nothing, never holds SQLite's write lock for long, and no search waits for its index.
"""

from contextlib import suppress
from typing import Any

from retrieval.errors import DamagedIndexError, InputError
from webapp.batches import batches
from webapp.bulk import considerate_transaction, refresh_statistics
from webapp.corpora.changes import record_change, touched_since
from webapp.corpora.chunks import store_chunk
from webapp.corpora.configuring import name_target_language, switch_meaning
from webapp.corpora.entries import entries_by_id
from webapp.corpora.indexing import catch_up, index_lock, level, store_of
from webapp.corpora.models import UNDETERMINED, Corpus, Document, Occurrence, Segment, Upload
from webapp.corpora.removal import erase, purge, segments_in
from webapp.corpora.sent_files import SentFiles
from webapp.jobs.turns import Turn
from webapp.locking import locked

CHUNK = 2000
READING_SHARE = 0.6


def import_corpus(
    turn: Turn,
    *,
    corpus_id: int,
    upload_id: int,
    sent: dict[str, Any],
    languages: list[str],
    meaning: bool | None,
) -> bool:
    upload = Upload.objects.get(pk=upload_id, corpus=corpus_id)
    files = SentFiles.from_json(sent)
    if turn.job.cancellable:  # until it is published
        purge(turn, upload)  # what an earlier attempt left
        entries = _store(turn, upload, files, *languages)
        _index_and_publish(turn, upload, entries, languages[1], meaning)
    files.discard()
    with suppress(OSError):  # The import stands, and the next search tries again.
        catch_up(upload.corpus, turn.progress)
    turn.report(upload.report, link=upload.corpus.get_absolute_url())
    return True


def abandon_import_corpus(turn: Turn, *, upload_id: int, sent: dict[str, Any], **_: object) -> None:
    SentFiles.from_json(sent).discard()
    upload = Upload.objects.get(pk=upload_id, published=False)
    purge(turn, upload)
    corpus = upload.corpus
    with index_lock(corpus), locked(corpus):
        upload.delete()
        if corpus.stage == Corpus.Stage.NEW and not corpus.uploads.exists():
            erase(corpus)


def _store(turn: Turn, upload: Upload, files: SentFiles, source: str, target: str) -> int:
    """Write the files' segments, hidden. Returns how many entries were read."""
    corpus = upload.corpus
    upload.repeat = corpus.uploads.filter(published=True, fingerprint=upload.fingerprint).exists()
    reading = files.read(source, target, turn.stage("Reading", 0, READING_SHARE))
    entries = translated = 0
    for number, chunk in enumerate(batches(reading, CHUNK), start=1):
        entries += len(chunk)
        translated += sum(1 for segment in chunk if segment.target)
        with considerate_transaction(), locked(corpus):
            turn.confirm()
            if translated:
                _admit_translations(upload)
            store_chunk(upload, chunk)
        if len(chunk) == CHUNK and number.bit_count() == 1:
            refresh_statistics(Segment, Document, Occurrence)
    upload.skipped, upload.unread = dict(reading.skipped), reading.unread
    if corpus.target_language and not translated:
        raise InputError(
            f"{upload} holds no translations, but “{corpus}” is {corpus.languages}. "
            "Add the file of translations, or import into a corpus with no target language."
        )
    return entries


def _admit_translations(upload: Upload) -> None:
    corpus = upload.corpus
    if corpus.target_language:
        return
    if corpus.stage != Corpus.Stage.NEW:
        raise InputError(f"{upload} holds translations, but “{corpus}” has none. Import into another corpus.")
    corpus.target_language = UNDETERMINED
    corpus.save(update_fields=["target_language"])


def _index_and_publish(turn: Turn, upload: Upload, entries: int, target: str, meaning: bool | None) -> None:
    corpus, progress = upload.corpus, turn.stage("Indexing", READING_SHARE, 1)
    level(corpus, progress)
    store, begun = store_of(corpus), corpus.revision
    indexed, upload.added = segments_in(upload)
    upload.documents = upload.occurrences.exclude(document=None).values("document").distinct().count()
    parts = store.prepare(entries_by_id(indexed, upload), progress)
    try:
        with index_lock(corpus):
            with locked(corpus):
                turn.confirm(final=True)
                touched, before = indexed, corpus.revision
                if before != begun:  # Counting takes a while, so it is not done again without need.
                    touched, upload.added = segments_in(upload)
                stale = _stale(corpus, begun, set(indexed), set(touched))
                _publish(upload, touched, entries, target, meaning)
            # Otherwise the parts are of no use, and `catch_up` goes the long way.
            if touched and stale is not None and corpus.revision == before + 1:
                with suppress(DamagedIndexError, OSError):
                    store.update(entries_by_id(stale), stale, revision=corpus.revision, prepared=parts)
                    parts = []
    finally:
        store.discard(parts)


def _stale(corpus: Corpus, begun: int, indexed: set[int], touched: set[int]) -> set[int] | None:
    """The segments that the index would still have wrong with the parts of revision `begun`, if known."""
    changed, lacking = touched_since(corpus, begun), touched_since(corpus, store_of(corpus).revision())
    if changed is None or lacking is None:
        return None
    return (changed & indexed) | (indexed ^ touched) | lacking


def _publish(upload: Upload, touched: list[int], entries: int, target: str, meaning: bool | None) -> None:
    corpus = upload.corpus
    upload.published, upload.present = True, entries - upload.added
    upload.save()
    if target and corpus.target_language == UNDETERMINED:
        name_target_language(corpus, target)
    if meaning is not None:
        switch_meaning(corpus, meaning)
    Corpus.objects.filter(pk=corpus.pk, stage=Corpus.Stage.NEW).update(stage=Corpus.Stage.READY)
    if touched:
        record_change(corpus, touched, growth=upload.added)
