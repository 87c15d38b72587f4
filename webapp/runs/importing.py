"""An outside system's results, as a run of their own or as further methods of a finished one."""

from collections import Counter
from pathlib import PurePosixPath
from typing import Any

from django.core.files import File
from django.db import transaction

from retrieval.errors import InputError
from retrieval.evaluation.outside import MAX_LABEL, Outside, read_outside, texts_of
from retrieval.evaluation.recall import SIDES, WordCounts, count_words
from retrieval.evaluation.splitting import Pair
from retrieval.formats import files
from retrieval.text.languages import normalise_language
from retrieval.text.tokens import words
from webapp.corpora.indexing import open_index
from webapp.corpora.models import Corpus
from webapp.jobs.files import path_of
from webapp.locking import locked
from webapp.projects.access import require_editor
from webapp.projects.models import Project, User
from webapp.runs.control import queue_jobs
from webapp.runs.inputs import add_chunks, borrowed, signed
from webapp.runs.methods import methods_of, stored
from webapp.runs.models import Run, Vocabulary
from webapp.runs.snapshot import described
from webapp.runs.starting import new_run
from webapp.search.plain import Json

MAX_RESULTS = 500_000


def import_run(
    user: User,
    project: Project,
    file: File[Any],
    *,
    name: str = "",
    corpus: Corpus | None = None,
    source_language: str = "",
    target_language: str = "",
) -> Run:
    """`corpus`, the one that the system searched, gives the languages, the subwords and the ceiling."""
    require_editor(user, project)
    if corpus and corpus.project != project:
        raise InputError(f"“{corpus}” belongs to another project.")
    outside, origin = _read(file)
    run = new_run(user, project, name or origin["name"][:100], list(outside.inputs))
    run.signature |= {"corpora": [], "paraphrases": [], "inputs": {"files": [origin]}, "outside": [origin]}
    if corpus:
        index = open_index(corpus)
        run.signature["corpora"], counts = [described(corpus, index)], count_words([index])
    else:
        run.signature["source_language"] = normalise_language(source_language or "en")
        run.signature["target_language"] = normalise_language(target_language) if target_language else ""
        counts = _words_in(outside)
    with transaction.atomic():
        run.save()
        Vocabulary.objects.create(run=run, counts=counts, complete=corpus is not None)
        _queue(run, outside, max(outside.inputs.values(), key=len))
    return run


def add_results(user: User, run: Run, file: File[Any]) -> None:
    """Beside the run's own methods, the system can be compared and tested input by input."""
    require_editor(user, run.project)
    outside, origin = _read(file)
    with locked(run):
        if run.state != Run.State.DONE:
            raise InputError("Results can be added once the run is done.")
        inputs = list(run.results.filter(method=run.methods[0]["label"]).values_list("input", "reference"))
        run.methods = stored([*methods_of(run), *outside.inputs])
        run.signature.setdefault("outside", []).append(origin)
        run.start += 1
        _queue(run, outside, inputs)


def _read(file: File[Any]) -> tuple[Outside, Json]:
    with borrowed(file) as sent:
        label = PurePosixPath(sent.name.removesuffix(".gz")).stem[:MAX_LABEL]
        outside = read_outside(files.File.at(path_of(sent.files[0]), sent.name), label, MAX_RESULTS)
    return outside, signed(sent)[0]


def _queue(run: Run, outside: Outside, inputs: list[Pair]) -> None:
    add_chunks(run, inputs, {method.label: outside.found_for(method, inputs) for method in outside.inputs})
    queue_jobs(run)


def _words_in(outside: Outside) -> WordCounts:
    pairs = texts_of(rows for found in outside.found.values() for rows in found)
    return {
        side: Counter(w for pair in pairs for w in words(pair[place])) for place, side in enumerate(SIDES)
    }
