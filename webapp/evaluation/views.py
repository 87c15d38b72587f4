"""A run's Evaluation tab, and the inputs behind each of its cells."""

from dataclasses import asdict
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from retrieval.evaluation.findings import LEGEND
from webapp.evaluation.downloads import download
from webapp.evaluation.keeping import findings_of
from webapp.evaluation.models import CellInputs, Evaluation
from webapp.evaluation.options import DEFAULTS, OFFERED_MODELS, EvaluationOptionsSerializer, start_evaluation
from webapp.forms import errors_as_messages
from webapp.jobs.models import State
from webapp.projects.access import signed_in
from webapp.runs.result_views import PAGE_SIZE
from webapp.runs.views import visit
from webapp.search.options import validated


def detail(request: HttpRequest, pk: int) -> HttpResponse:
    run = visit(request, pk, edit=request.method == "POST")
    if request.method == "POST":
        with errors_as_messages(request):
            given = {name: value for name, value in request.POST.items() if value}
            start_evaluation(signed_in(request), run, validated(EvaluationOptionsSerializer, given))
        return redirect("evaluation:detail", pk)
    evaluation = Evaluation.objects.filter(run=run).first()
    findings = evaluation and findings_of(evaluation)
    job = run.jobs.filter(kind="evaluate_run").first()
    context = {
        "run": run,
        "job": job if job and job.state != State.DONE else None,
        "options": job.arguments["options"] if job else asdict(DEFAULTS),
        "models": OFFERED_MODELS,
        "covers": "cover" in run.kinds.values(),
        "findings": findings,
        "outdated": evaluation and evaluation.methods != list(run.kinds),
        # The plotting code escapes every label.
        "plots": [(plot, mark_safe(plot.svg(""))) for plot in findings.plots] if findings else [],
        "legend": LEGEND,
    }
    return render(request, "evaluation/detail.html", context)


@require_safe
def cell(request: HttpRequest, pk: int, grid: str, row: int, column: int) -> HttpResponse:
    run = visit(request, pk)
    behind = get_object_or_404(CellInputs, evaluation__run=run, grid=grid, row=row, column=column)
    table = findings_of(behind.evaluation).grid(grid)
    name, cells = list(table.rows.items())[row]
    lowest_first = request.GET.get("sort") == "lowest"
    ordered = sorted(behind.inputs, key=lambda pair: pair[1], reverse=not lowest_first)
    page = Paginator(ordered, PAGE_SIZE).get_page(request.GET.get("page"))
    results = run.results.filter(method=run.methods[0]["label"], position__in=[p for p, _ in page]).defer(
        "result"
    )
    by_position = {result.position: result for result in results}
    context = {
        "run": run,
        "grid": table,
        "name": f"{name}, {table.columns[column]}",
        "cell": cells[column],
        "page": page,
        "inputs": [(by_position[position], value) for position, value in page],
        "lowest_first": lowest_first,
        "query": urlencode({"method": cells[column].methods}, doseq=True),
    }
    return render(request, "evaluation/cell.html", context)


@require_safe
def export(request: HttpRequest, pk: int, name: str) -> StreamingHttpResponse:
    return download(get_object_or_404(Evaluation, run=visit(request, pk)), name)
