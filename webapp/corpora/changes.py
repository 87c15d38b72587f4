"""The revision of a corpus, and the log from which its index catches up."""

from collections.abc import Sequence
from contextlib import suppress

from retrieval.errors import DamagedIndexError
from webapp.corpora.models import Corpus


def record_change(corpus: Corpus, segment_ids: Sequence[int], growth: int) -> None:
    """Note, inside `locked`, that these segments were added, altered or removed."""
    from retrieval.index.folder import IndexFolder

    # An index can be ahead of a database that was restored. It must not meet its own number again.
    with suppress(DamagedIndexError):
        if (indexed := IndexFolder(corpus.folder).manifest().revision) > corpus.revision:
            corpus.revision = indexed + 1
    corpus.revision += 1
    corpus.size += growth
    corpus.save(update_fields=["revision", "size"])
    corpus.changes.create(revision=corpus.revision, segment_ids=list(segment_ids))


def touched_since(corpus: Corpus, revision: int | None) -> set[int] | None:
    """The ids of the segments that changed after `revision`, or None if the log does not hold them all."""
    if revision is None:
        return None
    changes = corpus.changes.filter(revision__gt=revision, revision__lte=corpus.revision)
    logged = list(changes.values_list("segment_ids", flat=True))
    return set().union(*logged) if len(logged) == corpus.revision - revision else None


def trim_log(corpus: Corpus) -> None:
    """Drop what the index has. An import under way still needs to know what changed while it indexed."""
    if not corpus.uploads.filter(published=False).exists():
        corpus.changes.filter(revision__lte=corpus.revision).delete()
