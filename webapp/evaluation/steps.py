"""The job of an evaluation: it measures the coverings a few inputs a step, and then makes the tables."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from time import monotonic
from typing import Any
from uuid import UUID

from django.urls import reverse

from retrieval.errors import InputError
from retrieval.evaluation.experiment import add_covering, add_matching, begin, stages
from retrieval.evaluation.findings import Findings
from retrieval.evaluation.measuring import Measured, Meter, scorer_of
from retrieval.evaluation.methods import Method
from retrieval.evaluation.options import EvaluationOptions
from retrieval.evaluation.trials import Found, Trial
from webapp.evaluation.keeping import keep
from webapp.evaluation.models import Measurement
from webapp.jobs.turns import Turn
from webapp.locking import locked
from webapp.runs.methods import methods_of
from webapp.runs.models import Result, Run, Vocabulary
from webapp.runs.signatures import signature_line

STEP_SECONDS = 3


def evaluate_run(turn: Turn, *, run_id: int, start: int, options: dict[str, Any]) -> bool:
    run, chosen = Run.objects.get(pk=run_id), EvaluationOptions(**options)
    if run.start != start:
        raise InputError("Results were added to the run meanwhile. Evaluate it again.")
    covering = [method for method in methods_of(run) if method.kind == "cover"]
    work, due = list(stages(run.size, chosen)) if covering else [], monotonic() + STEP_SECONDS
    for done in range(turn.checkpoint.get("done", 0), len(work)):
        turn.progress(
            0.9 * done / len(work), "Computing BERTScore" if work[done][1] else "Measuring coverage"
        )
        _measure(run, *work[done], chosen)
        turn.checkpoint["done"] = done + 1
        if monotonic() > due:
            return False
    turn.progress(0.9 * bool(work), "Resampling")
    findings = _findings(run, covering, chosen)
    with locked(run):
        turn.confirm(final=True)
        keep(run, options, findings)
    turn.report(f"{len(findings.grids)} tables.", link=reverse("evaluation:detail", args=[run.pk]))
    return True


def _measure(run: Run, places: list[int], semantic: bool, options: EvaluationOptions) -> None:
    scorer, positions = _scorer_name(options) if semantic else "", [place + 1 for place in places]
    known = set(
        run.measurements.filter(scorer=scorer, position__in=positions).values_list("method", "position")
    )
    results = run.results.filter(kind=Result.Kind.COVER, position__in=positions).order_by(
        "position", "method"
    )
    if missing := [result for result in results if (result.method, result.position) not in known]:
        measured = _meter(run.key).measure(_trials(missing), scorer_of(options) if semantic else None)
        rows = (
            Measurement(run=run, method=result.method, position=result.position, scorer=scorer, measures=own)
            for result, own in zip(missing, measured, strict=True)
        )
        with locked(run):
            Measurement.objects.bulk_create(rows, ignore_conflicts=True)


def _findings(run: Run, covering: Sequence[Method], options: EvaluationOptions) -> Findings:
    methods = methods_of(run)
    findings = begin(run.size, methods, options, signature_line(run))
    if covering:
        sampled = options.sampled(run.size)
        measured = {method: _measured(run, method, set(sampled), options) for method in covering}
        texts = list(run.results.filter(method=covering[0].label).values_list("input", "reference"))
        sample = [Trial(*texts[place], []) for place in sampled]
        complete = Vocabulary.objects.filter(run=run, complete=True).exists()
        add_covering(findings, measured, sample, options, ceiling=complete)
    if matching := [method for method in methods if method.kind == "match"]:
        trials = {m: _trials(run.results.filter(method=m.label).iterator(500)) for m in matching}
        add_matching(findings, trials, run.languages[1], options)
    return findings


def _measured(run: Run, method: Method, sampled: set[int], options: EvaluationOptions) -> list[Measured]:
    scorer = _scorer_name(options)
    rows = run.measurements.filter(method=method.label, scorer__in=["", scorer]).order_by("position")
    return [
        measures
        for position, own, measures in rows.values_list("position", "scorer", "measures")
        if (own == scorer) == (position - 1 in sampled)
    ]


def _scorer_name(options: EvaluationOptions) -> str:
    return f"{options.bertscore} {options.bertscore_layer} {options.bertscore_half}"


@lru_cache(maxsize=2)
def _meter(key: UUID) -> Meter:
    return Meter(Vocabulary.objects.get(run__key=key).counts)


def _trials(results: Iterable[Result]) -> list[Trial]:
    return [
        Trial(
            r.input, r.reference, [Found(f["source"], f["target"] or "", f.get("score", 0)) for f in r.rows]
        )
        for r in results
    ]
