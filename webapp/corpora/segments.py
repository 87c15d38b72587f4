"""Finding, adding, editing and deleting single segments. Each change shows in the next search."""

import re

from django.db.models import Q
from django.utils import timezone

from retrieval.errors import InputError
from retrieval.formats.limits import MAX_SEGMENT_CHARACTERS
from webapp.corpora.changes import record_change
from webapp.corpora.indexing import catch_up
from webapp.corpora.models import Corpus, Segment, SegmentQuerySet, digest_of
from webapp.locking import locked
from webapp.projects.access import require_editor
from webapp.projects.models import User

MAX_QUERY_CHARACTERS = 500


def find_segments(corpus: Corpus, text: str = "") -> SegmentQuerySet:
    """Those that contain `text`, in any letter case, in the order they were added."""
    segments = corpus.segments.visible().order_by("pk")
    if not text:
        return segments
    if len(text) > MAX_QUERY_CHARACTERS or "\0" in text:
        raise InputError(f"Search for plain text of at most {MAX_QUERY_CHARACTERS} characters.")
    # `icontains` would ignore only the case of ASCII letters on SQLite.
    literal = re.escape(text)
    return segments.filter(Q(source__iregex=literal) | Q(target__iregex=literal) | Q(context__iregex=literal))


def save_segment(user: User, segment: Segment) -> Segment:
    """Add a new segment, or keep the changes to an old one. Either way, undoing an upload now leaves it."""
    corpus = segment.corpus
    require_editor(user, corpus.project)
    _check(segment)
    segment.digest = digest_of(segment)
    with locked(corpus):
        is_new = segment.pk is None
        if not is_new and not corpus.segments.visible().filter(pk=segment.pk).exists():
            raise InputError("Someone has deleted this segment meanwhile.")
        twin = corpus.segments.filter(digest=segment.digest)
        if not is_new and twin.filter(pk=segment.pk).exists():
            return segment
        if twin.visible().exists():
            raise InputError("The corpus already has exactly this segment.")
        hidden = twin.first()
        if hidden:
            # An unfinished import holds the same text. Its occurrences move to this segment.
            twin.update(digest=b"")
        segment.save()
        if hidden:
            hidden.occurrences.update(segment=segment)
            hidden.delete()
        typed = {"author": user.username, "date": timezone.now()}
        segment.occurrences.update_or_create(upload=None, defaults=typed)
        record_change(corpus, [segment.pk], growth=int(is_new))
    catch_up(corpus)
    return segment


def delete_segment(user: User, segment: Segment) -> None:
    corpus = segment.corpus
    require_editor(user, corpus.project)
    with locked(corpus):
        if corpus.segments.visible().filter(pk=segment.pk).delete()[0]:
            record_change(corpus, [segment.pk], growth=-1)
    catch_up(corpus)


def _check(segment: Segment) -> None:
    if not segment.source.strip():
        raise InputError("A segment needs a source text.")
    if segment.corpus.target_language and not segment.target.strip():
        raise InputError("A segment of a translation memory needs a translation.")
    if segment.target and not segment.corpus.target_language:
        raise InputError("This corpus has no target language, so its segments take no translation.")
    if max(map(len, [segment.source, segment.target, segment.context])) > MAX_SEGMENT_CHARACTERS:
        raise InputError(f"A segment can have at most {MAX_SEGMENT_CHARACTERS:,} characters. Split it.")
