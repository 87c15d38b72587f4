"""Judgments and results as files. Annotators appear by number, so that a file can be published."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.http import Http404, StreamingHttpResponse

from retrieval.evaluation.tables import WRITERS, csv_line
from webapp.corpora.downloads import streamed
from webapp.judgments.in_place import author_of
from webapp.judgments.models import Assignment, Item, Judgment, Study
from webapp.judgments.tables import paper_tables, plots_of, signature_of
from webapp.judgments.tasks import task_of
from webapp.search.plain import Json

STUDY_FILES = {
    "judgments.csv": "Every answer",
    "judgments.jsonl": "Every answer, with the whole item",
    "ratings.csv": "What agreement is measured on",
    "results.tex": "The tables, in LaTeX",
    "results.md": "The tables, in Markdown",
}
ANSWER_COLUMNS = (
    "item", "annotator", "status", "value", "answer", "passed", "input", "source", "target", "methods",
    "shown_first", "seconds", "keystrokes", "turn", "answered", "simulated",
)  # fmt: skip
JUDGMENT_COLUMNS = ("kind", "rating", "text", "input", "source", "target", "method", "author", "changed")


def answers_of(study: Study) -> QuerySet[Assignment]:
    return study.answers.select_related("item", "annotator").order_by("annotator__number", "turn")


def answer_record(study: Study, assignment: Assignment) -> Json:
    item, answer = assignment.item, assignment.answer or {}
    claims = {} if item.kind == Item.Kind.CHECK else item.hidden
    [segment] = item.shown["examples"] if len(item.shown.get("examples", ())) == 1 else [{}]
    wordings = item.shown.get("wordings")
    return {
        "item": item.number if item.kind == Item.Kind.REAL else f"{item.kind}-{item.number}",
        "annotator": str(assignment.annotator),
        "status": _status(assignment),
        "value": assignment.value,
        "answer": task_of(study).describe(item.shown, answer),
        "passed": assignment.passed,
        "input": item.shown["input"],
        "source": "".join(wordings[1]) if wordings else segment.get("source"),
        "target": segment.get("target"),
        "methods": [label for label in study.labels if label in claims],
        "shown_first": study.labels[assignment.flipped] if "sides" in item.shown else None,
        "seconds": assignment.seconds,
        "keystrokes": answer.get("keystrokes"),
        "turn": assignment.turn,
        "answered": assignment.answered and assignment.answered.isoformat(timespec="seconds"),
        "simulated": study.simulated,
        "given": answer,
        "shown": item.shown,
        "automatic": claims,
    }


def _status(assignment: Assignment) -> str:
    if assignment.item.kind != Item.Kind.REAL:
        return assignment.item.kind
    return "counted" if assignment.counted else "excluded" if assignment.annotator.excluded else "surplus"


def judgment_record(judgment: Judgment) -> Json:
    return {
        "id": judgment.pk,
        "project": judgment.project_id,
        **{name: getattr(judgment, name) for name in ("kind", "rating", "text", "place", "row")},
        "input": judgment.result["input"],
        **{side: judgment.segment[side] for side in ("source", "target")},
        "method": judgment.result.get("method"),
        "author": author_of(judgment),
        "changed": judgment.changed.isoformat(timespec="seconds"),
        "result": judgment.result,
    }


def download_study(study: Study, name: str) -> StreamingHttpResponse:
    return streamed(f"study-{study.pk}-{'simulated-' * study.simulated}{name}", _study_file(study, name))


def download_judgments(judgments: QuerySet[Judgment], name: str) -> StreamingHttpResponse:
    return streamed(name, _records(name, map(judgment_record, judgments.iterator()), JUDGMENT_COLUMNS))


def _study_file(study: Study, name: str) -> Iterable[str]:
    from webapp.judgments.results import counted_answers, ratings_in, results_of

    stem, _, extension = name.rpartition(".")
    if stem == "judgments":
        records = (answer_record(study, each) for each in answers_of(study).iterator())
        return _records(name, records, ANSWER_COLUMNS)
    if name == "ratings.csv":
        ratings = sorted(ratings_in(study, counted_answers(study)))
        rows = [("/".join(map(str, item[1:])), f"A{number}", value) for item, number, value in ratings]
        return map(csv_line, [("item", "annotator", "value"), *rows])
    results = results_of(study)
    if name in STUDY_FILES:
        signed = (replace(t, notes=[*t.notes, signature_of(study, results)]) for t in paper_tables(results))
        return ["\n".join(map(WRITERS[extension], signed))]
    if extension == "svg" and (plot := plots_of(study, results).get(stem)):
        return [plot]
    raise Http404("There is no such file.")


def _records(name: str, records: Iterable[Json], columns: Sequence[str]) -> Iterable[str]:
    if name not in ("judgments.csv", "judgments.jsonl"):
        raise Http404("There is no such file.")
    return _csv(records, columns) if name.endswith(".csv") else (json.dumps(r) + "\n" for r in records)


def _csv(records: Iterable[Json], columns: Sequence[str]) -> Iterator[str]:
    yield "\ufeff" + csv_line(columns)
    for record in records:
        yield csv_line("; ".join(v) if isinstance(v, list) else v for v in map(record.get, columns))
