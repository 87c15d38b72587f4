"""The researcher's pages: the list of studies, a new one, its results and its settings."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from webapp.forms import errors_as_messages, errors_on
from webapp.judgments import tables
from webapp.judgments.designing import create_study
from webapp.judgments.exporting import STUDY_FILES, download_judgments, download_study
from webapp.judgments.forms import SettingsForm, StudyForm
from webapp.judgments.in_place import readable_judgments, take_back
from webapp.judgments.managing import change_study, delete_study, readable_studies, with_progress
from webapp.judgments.models import Study
from webapp.judgments.screens import preview_screens, welcome_screen
from webapp.projects import access
from webapp.projects.access import current_project, named_project, signed_in

FEW_ANNOTATORS = 5


def visit(request: HttpRequest, pk: int, *, edit: bool = False) -> Study:
    return access.visit(request, with_progress(readable_studies(request.user)), pk, edit=edit)


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    studies = with_progress(current_project(request).studies.all())
    return render(
        request, "judgments/list.html", {"page": Paginator(studies, 30).get_page(request.GET.get("page"))}
    )


def create(request: HttpRequest) -> HttpResponse:
    project = named_project(request)
    form = StudyForm(project, request.POST or None, request.GET.get("run", ""))
    if form.is_valid():
        with errors_on(form):
            return redirect(create_study(signed_in(request), form.instance, form.cleaned_data["chosen"]))
    return render(request, "judgments/new.html", {"form": form})


@require_safe
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    study = visit(request, pk)
    shown = {"welcome": welcome_screen(study), "screens": preview_screens(study)}
    return render(request, "judgments/annotate.html", {"preview": shown, "study": study})


@login_not_required
@require_safe
def annotate(request: HttpRequest) -> HttpResponse:
    """The same page for every study. Its script reads the token from the address."""
    return render(request, "judgments/annotate.html")


@require_safe
def results(request: HttpRequest, pk: int) -> HttpResponse:
    from webapp.judgments.results import results_of

    study = visit(request, pk)
    found = results_of(study)
    context: dict[str, Any] = {
        "study": study,
        "results": found,
        "is_thin": found["annotators"] < FEW_ANNOTATORS,
        "tables": list(tables.paper_tables(found)),
        "kappas": tables.kappa_table(found["agreement"]),
        "plots": tables.plots_of(study, found),
        "files": STUDY_FILES,
    }
    return render(request, "judgments/results.html", context)


@require_safe
def export(request: HttpRequest, pk: int, name: str) -> StreamingHttpResponse:
    return download_study(visit(request, pk), name)


def settings(request: HttpRequest, pk: int) -> HttpResponse:
    study = visit(request, pk, edit=True)
    form = SettingsForm(request.POST or None, instance=Study.objects.get(pk=pk))
    if form.is_valid():
        with errors_on(form):
            change_study(signed_in(request), study, form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return redirect(study)
    return render(request, "judgments/settings.html", {"study": study, "form": form})


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    study = visit(request, pk, edit=True)
    if request.method != "POST":
        counts = {"links": study.links.count(), "annotators": study.annotators.count()}
        counts["answers"] = study.answers.count()
        return render(request, "judgments/delete.html", {"study": study, **counts})
    with errors_as_messages(request):
        delete_study(signed_in(request), study)
        messages.success(request, f"The study “{study}” is deleted.")
        return redirect("judgments:list")
    return redirect(study)


@require_safe
def judged_in_place(request: HttpRequest) -> HttpResponse:
    judgments = current_project(request).judgments.select_related("author")
    page = Paginator(judgments, 50).get_page(request.GET.get("page"))
    return render(request, "judgments/judged.html", {"page": page})


@require_safe
def export_judged(request: HttpRequest, name: str) -> StreamingHttpResponse:
    return download_judgments(current_project(request).judgments.select_related("author"), name)


def judgment(request: HttpRequest, pk: int) -> HttpResponse:
    """The result as it was judged. Its author can take the judgment back here."""
    user, found = signed_in(request), access.visit(request, readable_judgments(request.user), pk)
    if request.method == "POST":
        take_back(user, get_object_or_404(user.judgments, pk=pk))
        return redirect("judgments:judged")
    result = {"matching": found.result} if "matches" in found.result else {"coverings": [found.result]}
    return render(request, "judgments/judgment.html", {"judgment": found, "result": result})
