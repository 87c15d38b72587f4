"""The pages of a set's rules: browsing, judging, editing and the review."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from retrieval.errors import InputError
from retrieval.formats.rule_columns import VERDICTS
from webapp.forms import errors_on
from webapp.jobs.models import ACTIVE
from webapp.paraphrases.entries import entries_of, evidence_for, find_entry
from webapp.paraphrases.forms import TYPES, FilterForm, RuleForm
from webapp.paraphrases.keys import key_of
from webapp.paraphrases.listing import find_rules, rules_to_review
from webapp.paraphrases.models import ParaphraseSet
from webapp.paraphrases.verdicts import judge, replace_rule
from webapp.paraphrases.views import visit
from webapp.projects.access import signed_in

PAGE_SIZE = 50


@require_safe
def rule_list(request: HttpRequest, pk: int) -> HttpResponse:
    paraphrase_set = visit(request, pk)
    context = _context(request, paraphrase_set)
    try:
        rules: Any = find_rules(paraphrase_set, context["filters"].wanted())
        context["page"] = Paginator(rules, PAGE_SIZE).get_page(request.GET.get("page"))
    except InputError as error:
        context["problem"] = str(error)
    return render(request, "paraphrases/detail.html", context)


@require_safe
def review(request: HttpRequest, pk: int) -> HttpResponse:
    paraphrase_set = visit(request, pk)
    context = _context(request, paraphrase_set, reviewing=True)
    if corpus := context["corpus"]:
        context["entries"] = rules_to_review(paraphrase_set, corpus)
        context["jobs"] = corpus.jobs.filter(kind__in=["learn_rules", "check_rules"], state__in=ACTIVE)
        context["in_use"] = paraphrase_set.corpora.contains(corpus)
    return render(request, "paraphrases/review.html", context)


@require_safe
def evidence(request: HttpRequest, pk: int, key: int) -> HttpResponse:
    paraphrase_set = visit(request, pk)
    context, entry = _context(request, paraphrase_set), find_entry(paraphrase_set, key)
    context |= {"entry": entry, "type": TYPES[entry.type], "lines": evidence_for(entry, context["corpus"])}
    return render(request, "paraphrases/_evidence.html", context)


@require_POST
def decide(request: HttpRequest, pk: int, key: int) -> HttpResponse:
    """Answers with the rule's row as it is now, or with nothing if the rule is gone."""
    paraphrase_set = visit(request, pk, edit=True)
    entry, verdict = find_entry(paraphrase_set, key), request.POST.get("verdict")
    if verdict not in (*VERDICTS, ""):
        raise BadRequest
    reviewing = "reviewing" in request.POST
    context = _context(request, paraphrase_set, reviewing)
    try:
        both_ways = reviewing and entry.reversible
        judge(signed_in(request), paraphrase_set, *entry.sides, VERDICTS.get(verdict), both_ways)
    except InputError as error:
        context["problem"] = str(error)
    for changed in entries_of(paraphrase_set, [key], context["corpus"]):
        return render(request, "paraphrases/_rule.html", context | {"entry": changed})
    return HttpResponse()


def edit(request: HttpRequest, pk: int, key: int | None = None) -> HttpResponse:
    paraphrase_set = visit(request, pk, edit=True)
    entry = None if key is None else find_entry(paraphrase_set, key)
    initial: dict[str, Any] = {}
    if entry:
        reverse = entries_of(paraphrase_set, [key_of(*entry.sides[::-1])], None)
        in_use = any(each.state != "off" for each in reverse)
        initial = {"phrase": entry.rule.phrase, "paraphrase": entry.rule.paraphrase, "both_ways": in_use}
    form = RuleForm(request.POST or None, initial=initial)
    if form.is_valid():
        given = form.cleaned_data
        sides, both_ways = (given["phrase"], given["paraphrase"]), given["both_ways"]
        with errors_on(form):
            if entry:
                replace_rule(signed_in(request), paraphrase_set, entry.sides, sides, both_ways)
            else:
                judge(signed_in(request), paraphrase_set, *sides, True, both_ways)
            messages.success(request, "Saved. It holds from the next search.")
            return redirect(f"{paraphrase_set.get_absolute_url()}?{urlencode({'search': sides[1]})}")
    return render(
        request, "paraphrases/rule_form.html", {"set": paraphrase_set, "entry": entry, "form": form}
    )


def _context(request: HttpRequest, paraphrase_set: ParaphraseSet, reviewing: bool = False) -> dict[str, Any]:
    filters = FilterForm(paraphrase_set, request.GET)
    filters.full_clean()
    corpus = filters.cleaned_data.get("corpus")
    return {"set": paraphrase_set, "filters": filters, "corpus": corpus, "reviewing": reviewing}
