"""The pages of documents as wholes. `review_views` has the review."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from retrieval.errors import InputError
from retrieval.translating.filling_options import FillOptions
from webapp.forms import errors_as_messages, errors_on
from webapp.jobs.models import ACTIVE
from webapp.projects import access
from webapp.projects.access import current_project, named_project, signed_in
from webapp.translating import documents
from webapp.translating.access import memories_of, readable_documents
from webapp.translating.forms import FillForm, MemoriesForm, NewDocumentForm, WeightsForm
from webapp.translating.models import Document
from webapp.translating.reports import analysis_of, band_name, download_analysis


def visit(request: HttpRequest, pk: int, *, edit: bool = False) -> Document:
    return access.visit(request, readable_documents(request.user), pk, edit=edit)


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    project = current_project(request)
    page = Paginator(project.translations.select_related("memory"), 24).get_page(request.GET.get("page"))
    listed = documents.progress_of_each(page).items()
    context = {"page": page, "documents": listed, "has_memory": memories_of(project).exists()}
    return render(request, "translating/list.html", context)


def new(request: HttpRequest) -> HttpResponse:
    project, user = named_project(request), signed_in(request)
    form = NewDocumentForm(project, request.POST or None, request.FILES or None)
    if form.is_valid():
        fill = FillOptions() if form.cleaned_data.pop("pretranslate") else None
        with errors_on(form):
            document = documents.add_document(user, **form.cleaned_data)
            documents.start_analysis(user, document, fill)
            return redirect(document)
    return render(request, "translating/new.html", {"form": form})


def detail(request: HttpRequest, pk: int) -> HttpResponse:
    document = visit(request, pk)
    initial = {band: f"{weight:g}" for band, weight in document.weights.items()}
    weights = WeightsForm(request.POST or None, initial=initial)
    if weights.is_valid():
        documents.configure(signed_in(request), document, weights=weights.cleaned_data)
        return redirect(document)
    analysis, job = analysis_of(document), document.jobs.first()
    for row in analysis["bands"] if analysis else ():
        row.update(name=band_name(row["band"]), field=weights[row["band"]])
    context = {
        "document": document,
        "progress": documents.progress_of(document),
        "analysis": analysis,
        "fill": FillForm(),
        "job": job if job and (job.state in ACTIVE or job.error) else None,
    }
    return render(request, "translating/detail.html", context)


@require_POST
def work(request: HttpRequest, pk: int) -> HttpResponse:
    document, user, form = visit(request, pk, edit=True), signed_in(request), FillForm(request.POST)
    with errors_as_messages(request):
        if "extras" in request.POST:
            documents.start_gains(user, document)
        elif "threshold" not in request.POST:
            documents.start_analysis(user, document)
        elif form.is_valid():
            documents.start_analysis(user, document, FillOptions(form.cleaned_data["threshold"] / 100))
        else:
            raise InputError("The lowest match must be a whole percentage from 50 to 100.")
    return redirect(document)


@require_safe
def report(request: HttpRequest, pk: int) -> HttpResponseBase:
    document = visit(request, pk)
    with errors_as_messages(request):
        return download_analysis(document)
    return redirect(document)


@require_safe
def download(request: HttpRequest, pk: int) -> HttpResponseBase:
    document = visit(request, pk)
    with errors_as_messages(request):
        return documents.download(document)
    return redirect(document)


def settings(request: HttpRequest, pk: int) -> HttpResponse:
    document = visit(request, pk, edit=True)
    initial = {"memory": document.memory, "also": document.also.all()}
    form = MemoriesForm(document.project, request.POST or None, initial=initial)
    if form.is_valid():
        with errors_on(form):
            documents.configure(signed_in(request), document, **form.cleaned_data)
            return redirect(document)
    return render(request, "translating/settings.html", {"document": document, "form": form})


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    document = visit(request, pk, edit=True)
    if request.method != "POST":
        context = {"document": document, "progress": documents.progress_of(document)}
        return render(request, "translating/delete.html", context)
    documents.delete_document(signed_in(request), document)
    messages.success(request, f"Deleted {document}.")
    return redirect("translating:list")
