"""The pages of paraphrase sets as wholes. `rule_views` has those of their rules."""

from pathlib import PurePath

from django.contrib import messages
from django.db.models import Count, Prefetch
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from webapp.corpora.access import corpora_of
from webapp.corpora.views import visit as visit_corpus
from webapp.forms import errors_as_messages, errors_on
from webapp.jobs.models import ACTIVE
from webapp.paraphrases.access import readable_sets, sets_of
from webapp.paraphrases.configuring import choose_sets, configure_set, corpora_for, create_set, sets_for
from webapp.paraphrases.exporting import download_rules
from webapp.paraphrases.forms import ImportForm, SetForm
from webapp.paraphrases.importing import start_rule_import
from webapp.paraphrases.models import ParaphraseSet
from webapp.paraphrases.removal import start_set_deletion
from webapp.projects import access
from webapp.projects.access import (
    current_project,
    named_project,
    signed_in,
)


def visit(request: HttpRequest, pk: int, *, edit: bool = False) -> ParaphraseSet:
    return access.visit(request, readable_sets(request.user), pk, edit=edit)


@require_safe
def set_list(request: HttpRequest) -> HttpResponse:
    project = current_project(request)
    sets = sets_of(project).annotate(decided=Count("verdicts")).order_by("name")
    context = {
        "sets": sets.prefetch_related(Prefetch("corpora", corpora_of(project))),
        "jobs": project.jobs.filter(kind__in=["import_rules", "learn_rules"], state__in=ACTIVE),
    }
    return render(request, "paraphrases/list.html", context)


def new(request: HttpRequest) -> HttpResponse:
    project = named_project(request)
    form = SetForm(corpora_of(project), request.POST or None)
    if form.is_valid():
        with errors_on(form):
            return redirect(create_set(signed_in(request), project, **form.cleaned_data))
    return render(request, "paraphrases/new.html", {"form": form})


def import_file(request: HttpRequest) -> HttpResponse:
    project = named_project(request)
    initial = {"name": request.GET.get("into", ""), "corpora": request.GET.getlist("corpus")}
    form = ImportForm(corpora_of(project), request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        given = form.cleaned_data
        given["name"] = given["name"] or PurePath(given["file"].name.removesuffix(".gz")).stem[:100]
        with errors_on(form):
            return redirect("jobs:follow", start_rule_import(signed_in(request), project, **given).pk)
    return render(request, "paraphrases/import.html", {"form": form})


def set_settings(request: HttpRequest, pk: int) -> HttpResponse:
    paraphrase_set = visit(request, pk, edit=True)
    initial = {"name": paraphrase_set.name, "language": paraphrase_set.language}
    initial_corpora = {"corpora": paraphrase_set.corpora.all()}
    form = SetForm(corpora_for(paraphrase_set), request.POST or None, initial=initial | initial_corpora)
    if paraphrase_set.learned_from:
        del form.fields["name"], form.fields["language"]
    if request.method == "POST" and form.is_valid():
        with errors_on(form):
            configure_set(signed_in(request), paraphrase_set, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(paraphrase_set)
        paraphrase_set.refresh_from_db()
    return render(request, "paraphrases/settings.html", {"set": paraphrase_set, "form": form})


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponseBase:
    return download_rules(visit(request, pk))


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    paraphrase_set = visit(request, pk, edit=True)
    if request.method != "POST":
        context = {"set": paraphrase_set, "verdicts": paraphrase_set.verdicts.count()}
        return render(request, "paraphrases/delete.html", context)
    with errors_as_messages(request):
        start_set_deletion(signed_in(request), paraphrase_set)
        messages.success(request, f"“{paraphrase_set}” is deleted.")
    return redirect("paraphrases:list")


@require_POST
def choose(request: HttpRequest, corpus_pk: int) -> HttpResponse:
    corpus = visit_corpus(request, corpus_pk, edit=True)
    offered, ticked = {str(each.pk): each for each in sets_for(corpus)}, request.POST.getlist("sets")
    if offered.keys() >= set(ticked):
        choose_sets(signed_in(request), corpus, [offered[pk] for pk in ticked])
        messages.success(request, "Saved. The next search uses these paraphrases.")
    else:
        messages.error(request, "One of those sets is not on offer for this corpus. Choose again.")
    return redirect(corpus)
