"""Writing a corpus to a file."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import BinaryIO

from django.db.models import Exists, F, OuterRef, TextField, Value
from django.db.models.functions import Coalesce

from retrieval import records
from webapp.corpora.models import Corpus, Occurrence

CHUNK = 5000
DOCUMENT = Coalesce("document__name", Value(""), output_field=TextField())


def export_corpus(corpus: Corpus, stream: BinaryIO, name: str) -> str:
    """The extension of `name` picks the format. Returns what that format could not hold, for people."""
    from retrieval.formats.writing import write_segments

    lost = write_segments(
        segments_of(corpus),
        stream,
        name=name,
        source_language=corpus.source_language,
        target_language=corpus.target_language,
    )
    reasons = "; ".join(f"{reason}: {count:,}" for reason, count in lost.items())
    return reasons and f"The format of {name} could not hold everything ({reasons})."


def segments_of(corpus: Corpus) -> Iterator[records.Segment]:
    """Its papers, sentence by sentence; then each other segment once, as it last occurred."""
    from retrieval.formats.papers.paper import Paper, Sentence

    occurrences = Occurrence.objects.counted().filter(segment__corpus=corpus)
    papers = corpus.documents.exclude(title="", authors=[], year=None, key="")
    in_papers = Occurrence.objects.counted().filter(document__in=papers)
    fields = "segment__source", "segment__target", "segment__context", DOCUMENT, "position", "author", "date"
    details = "document__title", "document__authors", "document__year", "document__key"

    # A paper that two uploads brought has each of its places twice.
    places = in_papers.order_by("document", "position", "segment")
    rows = places.values_list("document", "position", "segment", *fields, *details)
    for _, same in groupby(rows.iterator(CHUNK), itemgetter(0, 1, 2)):
        *own, title, authors, year, key = next(same)[3:]
        sentence = Sentence(*own)
        sentence.paper = Paper(sentence.document, title, tuple(authors), year, key)
        yield sentence

    if papers.exists():
        occurrences = occurrences.exclude(Exists(in_papers.filter(segment=OuterRef("segment"))))
    latest_first = occurrences.order_by("segment", F("date").desc(nulls_last=True), "pk")
    for _, same in groupby(latest_first.values_list("segment", *fields).iterator(CHUNK), itemgetter(0)):
        yield records.Segment(*next(same)[1:])
