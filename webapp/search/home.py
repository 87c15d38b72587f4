"""The home page: a search box, and under it each sentence's matches and coverage map."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from retrieval.errors import InputError, QuiltworkError
from retrieval.text.sentences import split_sentences
from webapp.corpora.access import corpora_of, readable_corpora
from webapp.corpora.models import Corpus
from webapp.paraphrases.access import sets_of
from webapp.projects.access import current_project, enter_project
from webapp.samples.loading import suggestions_for
from webapp.search.controls import MAX_MATCHES_ON_PAGE, controls
from webapp.search.options import COVERING, MATCHING
from webapp.search.panels import covering_panel, read_page
from webapp.search.queries import SearchForm
from webapp.search.searches import find_matches
from webapp.search.sharing import freeze

MAX_SENTENCES = 200


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "search/home.html", _form(request))
    try:
        results = _search(request)
    except QuiltworkError as error:
        results = {"problem": str(error)}
    if "HX-Request" in request.headers:
        return render(request, "search/results.html", results)
    return render(request, "search/home.html", {**_form(request), **results})


def _search(request: HttpRequest) -> dict[str, Any]:
    scope, query = read_page(request, SearchForm)
    _remember(request, query["corpora"])
    text, *later = _sentences(query["text"], scope.language, query["whole"])
    matching_options = query.get("match", {}).get("options", MATCHING)
    if matching_options.limit > MAX_MATCHES_ON_PAGE:
        raise InputError(f"The page shows at most {MAX_MATCHES_ON_PAGE} matches. The API gives more.")
    covering_options = query.get("cover", {}).get("options", COVERING)
    methods = dict.fromkeys(filter(None, [covering_options.method, query["compare"]]))
    matching = next(find_matches(scope, [text], matching_options))
    values = {name: given for name, given in request.POST.lists() if name != "csrfmiddlewaretoken"}
    return {
        "project_name": scope.corpora[0].project.name,
        "scope": {"text": text, "corpora": query["corpora"], "paraphrases": query.get("paraphrases")},
        "matching": matching,
        "frozen_matching": freeze(scope, matching),
        "panels": [
            covering_panel(request, scope, text, replace(covering_options, method=m)) for m in methods
        ],
        "later": [{**values, "text": sentence, "whole": True} for sentence in later],
    }


def _sentences(text: str, language: str, whole: bool) -> list[str]:
    if not text.strip():
        raise InputError("Type a sentence to search for.")
    # A form sends each line break as CRLF, whatever was typed.
    text = text.replace("\r\n", "\n").strip()
    sentences = [text] if whole else split_sentences(text, language) or [text]
    if len(sentences) > MAX_SENTENCES:
        raise InputError(f"The page takes {MAX_SENTENCES} sentences at a time. The commands take any number.")
    return sentences


def _form(request: HttpRequest) -> dict[str, Any]:
    linked = request.GET.get("corpus", "")
    if linked.isdecimal() and (corpus := readable_corpora(request.user).filter(pk=linked[:18]).first()):
        enter_project(request, corpus.project)
        _remember(request, [corpus.pk])
    project = current_project(request)
    corpora = list(corpora_of(project))
    ids = [corpus.pk for corpus in corpora]
    remembered = [pk for pk in ids if pk in request.session.get("corpora", ())]
    return {
        "corpora": corpora,
        "importing": project.corpora.filter(stage=Corpus.Stage.NEW),
        "chosen": remembered or sorted(ids)[-1:],  # At first, the newest.
        "paraphrase_sets": sets_of(project),
        "chosen_sets": request.POST.getlist("paraphrases"),
        "values": request.POST,
        "controls": controls(request.POST),
        "suggestions": [suggestion for corpus in corpora for suggestion in _suggestions(corpus)],
    }


def _remember(request: HttpRequest, corpus_ids: list[int]) -> None:
    if request.session.get("corpora") != corpus_ids:
        request.session["corpora"] = corpus_ids


def _suggestions(corpus: Corpus) -> list[dict[str, Any]]:
    """Each with the values to put into the form."""
    return [
        {"shows": shows, "fields": {"text": sentence, "corpora": corpus.pk}}
        for sentence, shows in suggestions_for(corpus)
    ]
