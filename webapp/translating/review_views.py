"""The review page. It shows a window of rows, so its weight does not grow with the document."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from retrieval.matching.options import MatchOptions
from webapp.search.fragments import fragment
from webapp.search.searches import find_matches
from webapp.search.sharing import freeze
from webapp.translating.access import scope_of
from webapp.translating.documents import progress_of
from webapp.translating.models import Row
from webapp.translating.reviewing import problem_of
from webapp.translating.rows import unit_of
from webapp.translating.views import visit

WINDOW = 50
UNFINISHED = (Row.State.EMPTY, Row.State.DRAFT)


@never_cache
@require_safe
def review(request: HttpRequest, pk: int) -> HttpResponse:
    """`at` or `before` is a segment's number. Without either the page opens on the first unfinished one."""
    document = visit(request, pk)
    unfinished = document.rows.filter(state__in=UNFINISHED, locked=False)
    shown = unfinished if request.GET.get("show") == "unfinished" else document.rows.all()
    if before := _number(request, "before"):
        rows = list(shown.filter(number__lt=before).reverse()[:WINDOW])[::-1]
        current = rows[-1].number if rows else 1
    else:
        current = min(_number(request, "at") or _first(unfinished) or 1, document.size)
        lead = list(shown.filter(number__lt=current).reverse()[:2])[::-1]
        rows = lead + list(shown.filter(number__gte=current)[: WINDOW - len(lead)])
    first, last = (rows[0].number, rows[-1].number) if rows else (0, document.size)
    context = {
        "document": document,
        "progress": progress_of(document),
        "rows": [(row, unit_of(row).tags.split(row.source), problem_of(row)) for row in rows],
        "current": current,
        "earlier": first if shown.filter(number__lt=first).exists() else None,
        "later": _first(shown.filter(number__gt=last)),
        "next_unfinished": _first(unfinished.filter(number__gt=last))
        or _first(unfinished.filter(number__lt=first)),
    }
    return render(request, "translating/review.html", context)


@fragment
def matches(request: HttpRequest) -> HttpResponse:
    """The matches of one row. Its map, which takes longer, is asked for by the answer."""
    document = visit(request, _number(request, "document"))
    unit = unit_of(get_object_or_404(document.rows, number=_number(request, "number")))
    scope, texts = scope_of(document), dict.fromkeys([unit.source, unit.tags.removed_from(unit.source)])
    found = find_matches(scope, texts, MatchOptions())
    matching = max(found, key=lambda each: max((match["percent"] for match in each["matches"]), default=0))
    context = {
        "scope": {
            "text": unit.tags.removed_from(unit.source),
            "corpora": [corpus.pk for corpus in scope.corpora],
        },
        "matching": matching,
        "frozen_matching": freeze(scope, matching),
        "without_tags": matching["input"] != unit.source,
    }
    return render(request, "translating/_matches.html", context)


@require_safe
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "translating/_progress.html", {"progress": progress_of(visit(request, pk))})


def _number(request: HttpRequest, name: str) -> int:
    given = (request.POST or request.GET).get(name, "").strip()
    return int(given) if given.isdecimal() and len(given) < 10 else 0


def _first(rows: QuerySet[Row]) -> int | None:
    return rows.values_list("number", flat=True).first()
