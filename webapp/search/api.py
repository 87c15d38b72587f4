"""The API's three searches. Results are plain JSON already, so no serializer touches them."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from webapp.search import schemas
from webapp.search.options import shared
from webapp.search.queries import ConcordanceQuery, CoverQuery, MatchQuery, Query
from webapp.search.scope import Scope, corpus_for, scope_around
from webapp.search.searches import find_covering, find_lines, find_matches


def read(request: Request, pk: int, serializer: type[Query]) -> tuple[Scope, dict[str, Any]]:
    if not (found := corpus_for(request.user, pk)):
        raise Http404("No Corpus matches the given query.")
    query = shared(serializer).run_validation(request.data)
    return scope_around(found[0], query["also"], query.get("paraphrases")), query


@extend_schema(operation_id="match", tags=["search"], request=MatchQuery, responses={200: schemas.MATCHES})
@api_view(["POST"])
def match(request: Request, id: int) -> Response:
    """The closest whole segments, seeing through paraphrases. Offsets count code points."""
    scope, query = read(request, id, MatchQuery)
    return Response(next(find_matches(scope, [query["text"]], query["options"], query["explain"])))


@extend_schema(operation_id="cover", tags=["search"], request=CoverQuery, responses={200: schemas.COVERING})
@api_view(["POST"])
def cover(request: Request, id: int) -> Response:
    """The few examples that together cover the text in form and meaning. Offsets count code points."""
    scope, query = read(request, id, CoverQuery)
    return Response(find_covering(scope, query["text"], query["options"], query["prompt"]))


@extend_schema(
    operation_id="concordance",
    tags=["search"],
    request=ConcordanceQuery,
    responses={200: schemas.CONCORDANCE},
)
@api_view(["POST"])
def concordance(request: Request, id: int) -> Response:
    """The segments that hold a phrase, with its likely translation marked."""
    scope, query = read(request, id, ConcordanceQuery)
    return Response(find_lines(scope, query["text"], query["side"], query["limit"], query["offset"]))
