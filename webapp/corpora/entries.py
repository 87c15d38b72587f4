"""A corpus's segments as its index takes them."""

from collections.abc import Iterable, Iterator

from django.db.models import Count, Max, Q, QuerySet

from retrieval.records import Entry
from webapp.batches import batches
from webapp.corpora.models import Segment, Upload


def entries_of(segments: QuerySet[Segment], upload: Upload | None = None) -> Iterator[Entry]:
    """The visible ones, as they will be once `upload` is published."""
    counted = Q(occurrences__upload=None) | Q(occurrences__upload__published=True)
    if upload:
        counted |= Q(occurrences__upload=upload)
    rows = (
        segments.filter(counted, occurrences__isnull=False)
        .annotate(latest=Max("occurrences__date"), count=Count("occurrences"))
        .order_by("pk")
        .values_list("pk", "source", "target", "latest", "count")
    )
    for pk, source, target, latest, count in rows.iterator(5000):
        yield Entry(pk, source, target, int(latest.timestamp()) if latest else 0, count)


def entries_by_id(ids: Iterable[int], upload: Upload | None = None) -> Iterator[Entry]:
    for batch in batches(sorted(ids)):
        yield from entries_of(Segment.objects.filter(pk__in=batch), upload)
