"""Judging in place, which the pages call too, and agreement in an uploaded table."""

from contextlib import nullcontext
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from retrieval.formats.files import File
from webapp.corpora.api import SENDS_FILE
from webapp.judgments.exporting import download_judgments, judgment_record
from webapp.judgments.in_place import judge, judgments_beside, readable_judgments, take_back
from webapp.judgments.models import Judgment
from webapp.judgments.ratings import agreement_in
from webapp.judgments.serializers import NewJudgmentSerializer, RatingsSerializer
from webapp.projects.access import signed_in
from webapp.projects.characters import JSONParser
from webapp.runs.models import readable_runs
from webapp.search.options import validated
from webapp.search.sharing import thaw


@extend_schema(responses=OpenApiTypes.OBJECT)
class JudgmentViewSet(viewsets.GenericViewSet[Any]):
    serializer_class = NewJudgmentSerializer
    parser_classes = (JSONParser,)
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Judgment]:
        return readable_judgments(self.request.user)

    def list(self, request: Request) -> Response:
        """What members judged in place, newest first, each with the result that they saw."""
        page = self.paginate_queryset(self.get_queryset()) or []
        return self.get_paginated_response([judgment_record(each) for each in page])

    @extend_schema(responses={200: OpenApiTypes.OBJECT})
    def create(self, request: Request) -> Response:
        """Judge a match or an example, which stores the result. `rows` holds all that was said of each."""
        user, body = signed_in(request), validated(NewJudgmentSerializer, request.data)
        if wanted := body.pop("result", None):
            run = get_object_or_404(readable_runs(user), pk=wanted.pop("run"))
            project, result = run.project, get_object_or_404(run.results, **wanted).result
        else:
            project, [result] = thaw(user, [body.pop("frozen")])
        judge(user, project, result, **body)
        return Response({"rows": judgments_beside(user, project.pk, result)})

    @extend_schema(responses={204: None})
    def destroy(self, request: Request, pk: int) -> Response:
        """Take back a judgment of your own."""
        user = signed_in(request)
        take_back(user, get_object_or_404(self.get_queryset(), pk=pk, author=user))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=SENDS_FILE)
    @action(detail=False, url_path="export/<str:name>")
    def export(self, request: Request, name: str) -> StreamingHttpResponse:
        """judgments.csv or judgments.jsonl."""
        return download_judgments(self.get_queryset(), name)


class AgreementView(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=RatingsSerializer, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request) -> Response:
        """What the `agreement` command prints. The file is not kept."""
        body = validated(RatingsSerializer, request.data)
        upload = body["file"]
        file = File(upload.name, lambda: nullcontext(upload.open()), upload.size)
        return Response(agreement_in(file, body["level"]))
