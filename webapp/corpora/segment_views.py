"""The table of a corpus's segments. htmx swaps one row at a time between reading and editing."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from retrieval.errors import InputError
from webapp.corpora.forms import SegmentForm
from webapp.corpora.models import Corpus, Segment
from webapp.corpora.segments import delete_segment, find_segments, save_segment
from webapp.corpora.views import visit
from webapp.forms import errors_on
from webapp.projects.access import signed_in

PAGE_SIZE = 50


def segment_list(request: HttpRequest, pk: int) -> HttpResponse:
    corpus = visit(request, pk)
    # What people search for may be confidential, so it comes by POST and stays out of addresses.
    query, problem = request.POST.get("query", "").strip(), ""
    try:
        paginator = Paginator(find_segments(corpus, query), PAGE_SIZE)
    except InputError as error:
        paginator, problem = Paginator(corpus.segments.none().order_by("pk"), PAGE_SIZE), str(error)
    if not query:
        paginator.count = corpus.size
    page = paginator.get_page(request.POST.get("page"))
    template = "corpora/_segments.html" if "HX-Request" in request.headers else "corpora/segments.html"
    return render(request, template, {"corpus": corpus, "page": page, "query": query, "problem": problem})


@require_safe
def show(request: HttpRequest, pk: int, segment_pk: int) -> HttpResponse:
    return _row(request, _find(visit(request, pk), segment_pk))


def edit(request: HttpRequest, pk: int, segment_pk: int | None = None) -> HttpResponse:
    corpus = visit(request, pk, edit=True)
    segment = Segment(corpus=corpus) if segment_pk is None else _find(corpus, segment_pk)
    initial = {"source": segment.source, "target": segment.target}
    form = SegmentForm(request.POST or None, initial=initial, auto_id=f"segment-{segment_pk}-%s")
    form.fields["source"].widget.attrs["autofocus"] = True
    if form.is_valid():
        segment.source, segment.target = form.cleaned_data["source"], form.cleaned_data["target"]
        with errors_on(form):
            return _row(request, save_segment(signed_in(request), segment), saved=True)
    return render(request, "corpora/_segment_form.html", {"corpus": corpus, "segment": segment, "form": form})


@require_POST
def delete(request: HttpRequest, pk: int, segment_pk: int) -> HttpResponse:
    corpus = visit(request, pk)
    delete_segment(signed_in(request), _find(corpus, segment_pk))
    return render(request, "corpora/_size.html", {"corpus": corpus, "changed": True})


def _find(corpus: Corpus, pk: int) -> Segment:
    return get_object_or_404(corpus.segments.visible(), pk=pk)


def _row(request: HttpRequest, segment: Segment, saved: bool = False) -> HttpResponse:
    context = {"corpus": segment.corpus, "segment": segment, "changed": saved, "focused": True}
    return render(request, "corpora/_segment.html", context)
