"""What a result on the search page asks for afterwards. It all comes by POST, as it carries the text."""

from collections.abc import Callable
from functools import wraps
from itertools import filterfalse

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from retrieval.errors import QuiltworkError
from retrieval.matching.distance_table import distance_table
from retrieval.text.tokens import is_punctuation, words
from webapp.corpora.word_vectors import start_fasttext
from webapp.projects.access import require_editor, signed_in
from webapp.projects.addresses import public_address
from webapp.search.lattice import lay_out
from webapp.search.panels import covering_panel, read_page
from webapp.search.queries import CoverAgain, EvidenceQuery, LatticeQuery, Lookup, PageScope
from webapp.search.searches import find_evidence, find_lines
from webapp.search.sharing import share_result

View = Callable[[HttpRequest], HttpResponse]


def fragment(view: View) -> View:
    """An error becomes one plain sentence, which the page shows while keeping the result that it has."""

    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        try:
            return view(request)
        except QuiltworkError as error:
            return HttpResponseBadRequest(str(error), content_type="text/plain; charset=utf-8")

    return never_cache(require_POST(answer))


@fragment
def cover_again(request: HttpRequest) -> HttpResponse:
    scope, query = read_page(request, CoverAgain)
    panel = covering_panel(request, scope, query["text"], query["options"])
    return render(request, "search/covering/panel.html", {"panel": panel})


@fragment
def concordance(request: HttpRequest) -> HttpResponse:
    scope, query = read_page(request, Lookup)
    found = find_lines(scope, query["phrase"], query["side"], query["limit"], query["offset"])
    shown = query["offset"] + query["limit"]
    context = {**query, "concordance": found, "next_offset": shown if shown < found["count"] else None}
    return render(request, "search/concordance/lines.html", context)


@fragment
def evidence(request: HttpRequest) -> HttpResponse:
    scope, query = read_page(request, EvidenceQuery)
    lines = find_evidence(scope, query["corpus"], query["phrase"], query["paraphrase"])
    return render(request, "search/matches/evidence.html", {"lines": lines})


@fragment
def lattice(request: HttpRequest) -> HttpResponse:
    scope, query = read_page(request, LatticeQuery)
    text, source = (
        query[name] if query["punctuation"] else " ".join(filterfalse(is_punctuation, words(query[name])))
        for name in ("text", "segment")
    )
    table = distance_table(text, source, scope.paraphrases)
    distances = zip(*(column.distances for column in table.columns), strict=True)
    rows = list(zip(["#", *table.input_words], distances, strict=True))
    context = {"table": table, "rows": rows, "lattice": lay_out(table)}
    return render(request, "search/matches/lattice.html", context)


@fragment
def share(request: HttpRequest) -> HttpResponse:
    path = share_result(signed_in(request), request.POST.getlist("frozen")).get_absolute_url()
    link = public_address(request) + path
    return render(request, "search/share_link.html", {"link": link})


@fragment
def train_fasttext(request: HttpRequest) -> HttpResponse:
    scope, _ = read_page(request, PageScope)
    require_editor(request.user, scope.corpora[0].project)
    for corpus in scope.without_fasttext:
        start_fasttext(corpus)
    return redirect("jobs:list")
