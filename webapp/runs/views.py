"""The pages that start, stop and delete runs. `result_views` has those that show what a run found."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from webapp.forms import errors_as_messages, errors_on
from webapp.jobs.models import ACTIVE
from webapp.projects import access
from webapp.projects.access import (
    can_edit,
    current_project,
    named_project,
    signed_in,
)
from webapp.runs.control import cancel_run, delete_run, resume_run
from webapp.runs.forms import OutsideFileForm, OutsideRunForm, RunForm
from webapp.runs.importing import add_results, import_run
from webapp.runs.models import Run, readable_runs
from webapp.runs.serializers import NewRunSerializer, start_requested
from webapp.search.options import validated


def visit(request: HttpRequest, pk: int, *, edit: bool = False) -> Run:
    return access.visit(request, readable_runs(request.user), pk, edit=edit)


@require_safe
def run_list(request: HttpRequest) -> HttpResponse:
    page = Paginator(current_project(request).runs.all(), 30).get_page(request.GET.get("page"))
    return render(request, "runs/list.html", {"page": page})


def new(request: HttpRequest) -> HttpResponse:
    form = RunForm(named_project(request), request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            return redirect(start_requested(signed_in(request), validated(NewRunSerializer, form.request())))
    return render(request, "runs/new.html", {"form": form})


def import_new(request: HttpRequest) -> HttpResponse:
    project = named_project(request)
    form = OutsideRunForm(project, request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            return redirect(import_run(signed_in(request), project, **form.cleaned_data))
    return render(request, "runs/import.html", {"form": form})


def add(request: HttpRequest, pk: int) -> HttpResponse:
    run, form = visit(request, pk, edit=True), OutsideFileForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            add_results(signed_in(request), run, form.cleaned_data["file"])
            return redirect(run)
    return render(request, "runs/import.html", {"form": form, "run": run})


@require_safe
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(readable_runs(request.user), pk=pk)
    if not run.active:
        return HttpResponseClientRefresh()
    job = run.jobs.filter(state__in=ACTIVE).first()
    context = {"run": run, "job": job, "may_edit": can_edit(request.user, run.project)}
    return render(request, "runs/_progress.html", context)


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    run = visit(request, pk)
    with errors_as_messages(request):
        cancel_run(signed_in(request), run)
    return redirect(run)


@require_POST
def resume(request: HttpRequest, pk: int) -> HttpResponse:
    run = visit(request, pk)
    with errors_as_messages(request):
        resume_run(signed_in(request), run)
    return redirect(run)


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    run = visit(request, pk, edit=True)
    if request.method == "POST":
        delete_run(signed_in(request), run)
        messages.success(request, f"The run “{run}” is deleted.")
        return redirect("runs:list")
    return render(request, "runs/delete.html", {"run": run, "results": run.results.count()})
