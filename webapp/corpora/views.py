"""The pages of corpora as wholes. `segment_views` has those of their segments."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from webapp.corpora.access import corpora_of, readable_corpora
from webapp.corpora.configuring import configure
from webapp.corpora.documents import documents_of
from webapp.corpora.downloads import OFFERED, download
from webapp.corpora.forms import SettingsForm, WordVectorsForm
from webapp.corpora.indexing import catch_up, meaning_status
from webapp.corpora.models import UNDETERMINED, Corpus
from webapp.corpora.removal import segments_in, start_deletion, start_undo
from webapp.corpora.word_vectors import start_fasttext
from webapp.forms import errors_as_messages, errors_on
from webapp.jobs.models import ACTIVE
from webapp.projects import access
from webapp.projects.access import (
    current_project,
    signed_in,
)


def visit(request: HttpRequest, pk: int, *, edit: bool = False) -> Corpus:
    return access.visit(request, readable_corpora(request.user), pk, edit=edit)


@require_safe
def corpus_list(request: HttpRequest) -> HttpResponse:
    project = current_project(request)
    imports = project.jobs.filter(kind="import_corpus", state__in=ACTIVE)
    return render(request, "corpora/list.html", {"corpora": corpora_of(project), "jobs": imports})


@require_safe
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    corpus = visit(request, pk)
    context = {
        "corpus": corpus,
        "jobs": corpus.jobs.filter(state__in=ACTIVE),
        "embedding": corpus.jobs.filter(kind="embed", state__in=ACTIVE).exists(),
        "meaning_status": meaning_status(corpus),
        "uploads": corpus.uploads.filter(published=True),
        "documents": documents_of(corpus),
        "formats": OFFERED,
    }
    return render(request, "corpora/detail.html", context)


def corpus_settings(request: HttpRequest, pk: int) -> HttpResponse:
    corpus = visit(request, pk, edit=True)
    initial = {"name": corpus.name, "penalty": corpus.penalty, "meaning": corpus.meaning}
    form = SettingsForm(request.POST or None, initial=initial)
    if corpus.target_language != UNDETERMINED:
        del form.fields["target_language"]
    if form.is_valid():
        with errors_on(form):
            configure(signed_in(request), corpus, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(corpus)
        corpus.refresh_from_db()
    context = {"corpus": corpus, "form": form, "vectors_form": WordVectorsForm()}
    return render(request, "corpora/settings.html", context)


@require_POST
def word_vectors(request: HttpRequest, pk: int) -> HttpResponse:
    corpus = visit(request, pk, edit=True)
    file = None if "train" in request.POST else request.FILES.get("file")
    if file is None and "train" not in request.POST:
        messages.error(request, "Choose a file of word vectors first.")
    else:
        with errors_as_messages(request):
            return redirect("jobs:follow", start_fasttext(corpus, file).pk)
    return redirect("corpora:settings", pk)


@require_POST
def resume(request: HttpRequest, pk: int) -> HttpResponse:
    corpus = visit(request, pk, edit=True)
    catch_up(corpus)
    return redirect(corpus)


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponseBase:
    corpus = visit(request, pk)
    with errors_as_messages(request):
        response, lost = download(corpus, request.GET.get("format", ""))
        if lost:
            messages.warning(request, lost)
        return response
    return redirect(corpus)


def undo(request: HttpRequest, pk: int, upload_pk: int) -> HttpResponse:
    corpus = visit(request, pk, edit=True)
    upload = get_object_or_404(corpus.uploads, pk=upload_pk, published=True)
    if request.method != "POST":
        _, lost = segments_in(upload)
        return render(request, "corpora/undo.html", {"corpus": corpus, "upload": upload, "lost": lost})
    with errors_as_messages(request):
        return redirect("jobs:follow", start_undo(signed_in(request), upload).pk)
    return redirect(corpus)


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    corpus = visit(request, pk, edit=True)
    if request.method != "POST":
        learned = corpus.project.paraphrase_sets.filter(learned_from=corpus).values_list("size", flat=True)
        counts = {"uploads": corpus.uploads.filter(published=True).count(), "rules": sum(learned)}
        return render(request, "corpora/delete.html", {"corpus": corpus, **counts})
    start_deletion(signed_in(request), corpus)
    messages.success(request, f"“{corpus}” is deleted.")
    return redirect("corpora:list")
