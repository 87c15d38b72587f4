"""The pages that show what a run found."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from retrieval.evaluation.bands import BANDS
from webapp.forms import errors_as_messages
from webapp.runs.exporting import download
from webapp.runs.listing import SORTS, Listing, ListingSerializer, summary
from webapp.runs.signatures import facts_of, options_in_words, signature_line
from webapp.runs.views import visit
from webapp.search.options import validated

PAGE_SIZE = 50
MOST_SHOWN = 4


@require_safe
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    run = visit(request, pk)
    listing = Listing(run)
    with errors_as_messages(request):
        listing = Listing(run, **validated(ListingSerializer, request.GET))
    page = Paginator(listing.results.defer("result"), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"run": run, "listing": listing, "page": page, "bands": BANDS, "sorts": SORTS}
    return render(request, "runs/detail.html", context)


@require_safe
def one_input(request: HttpRequest, pk: int, position: int) -> HttpResponse:
    """By default it shows the first method of each kind."""
    run = visit(request, pk)
    firsts = {kind: label for label, kind in reversed(run.kinds.items())}
    asked = [label for label in dict.fromkeys(request.GET.getlist("method")) if label in run.kinds]
    labels = asked[:MOST_SHOWN] or list(firsts.values())
    found = run.results.filter(position=position, method__in=labels)
    results = sorted(found, key=lambda result: labels.index(result.method))
    if not results:
        raise Http404
    shown = {kind: [{**r.result, "method": r.method} for r in results if r.kind == kind] for kind in firsts}
    context = {"run": run, "input": results[0], "labels": labels, "most": MOST_SHOWN}
    context["matchings"] = [{"matching": each} for each in shown.get("match", ())]
    context["coverings"] = {"coverings": shown.get("cover")}
    return render(request, "runs/input.html", context)


@require_safe
def signature(request: HttpRequest, pk: int) -> HttpResponse:
    run = visit(request, pk)
    methods = [{**method, "words": options_in_words(method)} for method in summary(run)]
    context = {"run": run, "facts": facts_of(run), "line": signature_line(run), "methods": methods}
    return render(request, "runs/signature.html", context)


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponseBase:
    run = visit(request, pk)
    with errors_as_messages(request):
        return download(run, request.GET.get("format", ""))
    return redirect(run)
