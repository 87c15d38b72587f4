from collections.abc import Callable

from django.db.models import QuerySet
from django.http import FileResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from webapp.api_input import validated_input
from webapp.corpora.api import SENDS_FILE
from webapp.projects.access import signed_in
from webapp.projects.models import User
from webapp.runs import serializers
from webapp.runs.control import cancel_run, delete_run, resume_run
from webapp.runs.exporting import WRITERS, download
from webapp.runs.importing import add_results, import_run
from webapp.runs.listing import Listing, ListingSerializer
from webapp.runs.models import Run, readable_runs
from webapp.search.options import validated

STARTS_RUN = {202: serializers.RunSerializer}


class RunViewSet(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Run]):
    """Batches of inputs through several methods. Poll one until it is `done`, `failed` or `cancelled`."""

    serializer_class = serializers.RunSerializer

    def get_queryset(self) -> QuerySet[Run]:
        return readable_runs(self.request.user)

    @extend_schema(request=serializers.NewRunSerializer, responses=STARTS_RUN)
    def create(self, request: Request) -> Response:
        """Start a run, from a file of inputs or a held-out sample."""
        asked = validated(serializers.NewRunSerializer, request.data)
        return self._accepted(serializers.start_requested(signed_in(request), asked))

    def perform_destroy(self, instance: Run) -> None:
        delete_run(signed_in(self.request), instance)

    @extend_schema(request=serializers.OutsideRunSerializer, responses=STARTS_RUN)
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def import_file(self, request: Request) -> Response:
        """Make a run of an outside system's results."""
        asked = validated_input(serializers.OutsideRunSerializer, request)
        return self._accepted(import_run(signed_in(request), **asked))

    @extend_schema(request=serializers.OutsideFileSerializer, responses=STARTS_RUN)
    @action(detail=True, methods=["post"], parser_classes=[MultiPartParser])
    def add(self, request: Request, pk: str) -> Response:
        """Add an outside system's results for the same inputs, as further methods."""
        file = validated(serializers.OutsideFileSerializer, request.data)["file"]
        return self._change(lambda user, run: add_results(user, run, file))

    @extend_schema(request=None, responses=STARTS_RUN)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Stop it, and keep its results so far."""
        return self._change(cancel_run)

    @extend_schema(request=None, responses=STARTS_RUN)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, pk: str) -> Response:
        """Go on from where it stopped, with the same snapshot."""
        return self._change(resume_run)

    @extend_schema(parameters=[ListingSerializer], responses=serializers.ResultSerializer(many=True))
    @action(detail=True)
    def results(self, request: Request, pk: str) -> Response:
        """One method's results, filtered and sorted."""
        listing = Listing(self.get_object(), **validated(ListingSerializer, request.query_params))
        page = self.paginate_queryset(listing.results)
        return self.get_paginated_response(serializers.ResultSerializer(page, many=True).data)

    @extend_schema(
        parameters=[OpenApiParameter("format", enum=list(WRITERS), default="jsonl")],
        responses=SENDS_FILE,
    )
    @action(detail=True)
    def export(self, request: Request, pk: str) -> FileResponse:
        """All its results, with the signature."""
        return download(self.get_object(), request.query_params.get("format", "jsonl"))

    def _change(self, change: Callable[[User, Run], None]) -> Response:
        run = self.get_object()
        change(signed_in(self.request), run)
        return self._accepted(run)

    def _accepted(self, run: Run) -> Response:
        return Response(serializers.RunSerializer(run).data, status.HTTP_202_ACCEPTED)
