"""Adding a document, changing its settings, starting its jobs, and getting it back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import Count, Q
from django.http import StreamingHttpResponse

from retrieval.errors import InputError
from retrieval.translating.bands import checked_weights
from retrieval.translating.filling_options import FillOptions
from webapp.corpora.configuring import create_corpus
from webapp.corpora.downloads import streamed
from webapp.corpora.models import Corpus
from webapp.jobs.models import ACTIVE, Job
from webapp.jobs.queue import start_job, stop_jobs
from webapp.projects.access import require_editor
from webapp.projects.models import User
from webapp.translating.access import check_memories, languages_of, scope_of
from webapp.translating.models import Document, Original, Row
from webapp.translating.rows import filling_of, store_units


def add_document(
    user: User,
    file: File[Any],
    memory: Corpus,
    also: Sequence[Corpus] = (),
    new_memory: str = "",
    sentences: bool | None = None,
) -> Document:
    """With `new_memory`, confirmed segments go to an empty memory of that name, and `memory` is only read."""
    from retrieval.formats.documents.opening import open_document
    from retrieval.formats.documents.units import MAX_DOCUMENT_BYTES

    project = memory.project
    require_editor(user, project)
    check_memories(project, [memory, *also], like=memory)
    name, content = Path(file.name or "").name, file.read(MAX_DOCUMENT_BYTES + 1)
    opened = open_document(content, name=name, sentences=sentences, **languages_of(memory))
    languages = {"source_language": memory.source_language, "target_language": memory.target_language}
    with transaction.atomic():
        if new_memory:
            also = [memory, *also]
            memory = create_corpus(user, project, name=new_memory, meaning=memory.meaning, **languages)
        document = project.translations.create(
            name=name,
            memory=memory,
            sentences=sentences,
            marks_drafts=opened.marks_drafts,
            size=len(opened.units),
            weights=checked_weights(project.translations.values_list("weights", flat=True).first() or {}),
            **languages,
        )
        document.also.set(set(also) - {memory})
        Original.objects.create(document=document, content=content)
        store_units(document, opened.units)
    return document


@transaction.atomic
def configure(
    user: User,
    document: Document,
    memory: Corpus | None = None,
    also: Sequence[Corpus] | None = None,
    weights: Mapping[str, float] | None = None,
) -> None:
    require_editor(user, document.project)
    check_memories(document.project, [*filter(None, [memory]), *(also or ())], like=document)
    document.memory = memory or document.memory
    document.weights = checked_weights({**document.weights, **(weights or {})})
    document.save(update_fields=["memory", "weights"])
    document.also.set(set(document.also.all() if also is None else also) - {document.memory})


def start_analysis(user: User, document: Document, fill: FillOptions | None = None) -> Job:
    """With `fill` the same pass pre-translates."""
    title = f"{'Pre-translate' if fill else 'Analyse'} {document}"
    return _start(user, document, "analyse_document", title, fill=fill and asdict(fill))


def start_gains(user: User, document: Document) -> Job:
    if document.counts is None:
        raise InputError("Analyse the document first.")
    return _start(user, document, "measure_gains", f"Measure paraphrases and covering for {document}")


@transaction.atomic
def _start(user: User, document: Document, kind: str, title: str, **arguments: Any) -> Job:
    require_editor(user, document.project)
    scope_of(document)
    document.refresh_from_db(from_queryset=Document.objects.select_for_update(no_key=True))
    if document.jobs.filter(state__in=ACTIVE).exists():
        raise InputError("A job is still at work on this document. Wait for it, or cancel it.")
    return start_job(kind, document.project, title, translation_id=document.pk, **arguments)


def delete_document(user: User, document: Document) -> None:
    """What was confirmed stays in the memory."""
    require_editor(user, document.project)
    stop_jobs(document.jobs)
    document.delete()


def progress_of(document: Document) -> dict[str, int]:
    return progress_of_each([document])[document]


def progress_of_each(documents: Iterable[Document]) -> dict[Document, dict[str, int]]:
    """The number of segments in each state, leaving out the locked ones."""
    progress = {document: dict.fromkeys([*Row.State.values, "done", "total"], 0) for document in documents}
    by_id = {document.pk: counts for document, counts in progress.items()}
    rows = Row.objects.filter(document__in=by_id, locked=False).order_by()
    for pk, state, count in rows.values_list("document", "state").annotate(Count("pk")):
        by_id[pk][state] = count
        by_id[pk]["done"] += count * (state in (Row.State.TRANSLATED, Row.State.CONFIRMED))
        by_id[pk]["total"] += count
    return progress


def download(document: Document) -> StreamingHttpResponse:
    from retrieval.formats.documents.opening import open_document

    languages = languages_of(document)
    content = bytes(Original.objects.get(document=document).content)
    opened = open_document(content, name=document.name, sentences=document.sentences, **languages)
    if [unit.source for unit in opened.units] != list(document.rows.values_list("source", flat=True)):
        raise InputError(
            "This version of Quiltwork splits the file differently. Add it again, and pre-translate it."
        )
    changed = document.rows.filter(
        Q(version__gt=0) | Q(state=Row.State.CONFIRMED) | Q(candidates__isnull=False)
    )
    written = opened.write({row.number - 1: filling_of(row) for row in changed})
    return streamed(document.name, [written])
