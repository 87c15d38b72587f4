from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from retrieval.errors import InputError
from retrieval.translating.checks import Check
from webapp.api_input import validated_input
from webapp.corpora import serializers
from webapp.corpora.access import readable_corpora
from webapp.corpora.checkups import checkup_of, findings
from webapp.corpora.downloads import BYTES, FORMATS, download
from webapp.corpora.importing import start_import
from webapp.corpora.models import Corpus, Segment, Upload
from webapp.corpora.previews import preview_import
from webapp.corpora.removal import start_deletion, start_undo
from webapp.corpora.segments import delete_segment, find_segments
from webapp.corpora.word_vectors import start_fasttext
from webapp.jobs.api import JobSerializer, accepted
from webapp.projects.access import require_editor, signed_in

Row = TypeVar("Row", bound=Model)
STARTS_JOB = {202: JobSerializer}
SENDS_FILE = {(200, BYTES): OpenApiTypes.BINARY}


class CorpusViewSet(viewsets.ModelViewSet[Corpus]):
    """Corpora and translation memories, in all the projects that you can read."""

    http_method_names = ["get", "post", "patch", "delete"]

    def get_queryset(self) -> QuerySet[Corpus]:
        return readable_corpora(self.request.user)

    def get_serializer_class(self) -> type[BaseSerializer[Corpus]]:
        changing = self.action == "partial_update"
        return serializers.CorpusSettingsSerializer if changing else serializers.CorpusSerializer

    @extend_schema(responses=STARTS_JOB)
    def destroy(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The corpus is gone at once. The job removes its rows and its index."""
        return accepted(start_deletion(signed_in(request), self.get_object()))

    @extend_schema(request=serializers.ImportSerializer, responses=STARTS_JOB)
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def import_file(self, request: Request) -> Response:
        """Import a file into a corpus by name. A new corpus is listed once its first import is done."""
        return accepted(
            start_import(signed_in(request), **validated_input(serializers.ImportSerializer, request))
        )

    @extend_schema(request=serializers.ImportSerializer, responses=serializers.PreviewSerializer)
    @action(detail=False, methods=["post"], parser_classes=[MultiPartParser])
    def preview(self, request: Request) -> Response:
        """How the start of a file would be read by an import with the same fields. Nothing is kept."""
        shown = preview_import(signed_in(request), **validated_input(serializers.ImportSerializer, request))
        return Response(serializers.PreviewSerializer(shown).data)

    @extend_schema(
        parameters=[OpenApiParameter("check", enum=[check.value for check in Check], required=True)],
        responses={200: serializers.FindingSerializer(many=True), **STARTS_JOB},
    )
    @action(detail=True)
    def upkeep(self, request: Request, pk: str) -> Response:
        """Duplicates and doubtful pairs. If a large corpus has changed, ask again once the job is done."""
        corpus = self.get_object()
        check = next((check for check in Check if check == request.query_params.get("check")), None)
        if check is None:
            raise InputError(f"Give one of these as `check`: {', '.join(Check)}.")
        checkup, job = checkup_of(corpus)
        if job:
            return accepted(job)
        assert checkup
        found = findings(checkup, check, self.paginate_queryset(checkup.findings[check]) or [])
        return self.get_paginated_response(serializers.FindingSerializer(found, many=True).data)

    @extend_schema(
        parameters=[OpenApiParameter("format", enum=FORMATS, default="jsonl")],
        responses=SENDS_FILE,
    )
    @action(detail=True)
    def export(self, request: Request, pk: str) -> FileResponse:
        """The header `Quiltwork-Warning` says what the format could not hold, if anything."""
        response, lost = download(self.get_object(), request.query_params.get("format", "jsonl"))
        if lost:
            response["Quiltwork-Warning"] = lost
        return response

    @extend_schema(request=serializers.WordVectorsSerializer, responses=STARTS_JOB)
    @action(detail=True, methods=["post"], url_path="word-vectors", parser_classes=[MultiPartParser])
    def word_vectors(self, request: Request, pk: str) -> Response:
        """Upload or train the FastText vectors that the `fasttext` baseline needs."""
        corpus = self.get_object()
        require_editor(request.user, corpus.project)
        return accepted(start_fasttext(corpus, **validated_input(serializers.WordVectorsSerializer, request)))


class WithinCorpus(viewsets.ModelViewSet[Row]):
    @cached_property
    def corpus(self) -> Corpus:
        return get_object_or_404(readable_corpora(self.request.user), pk=self.kwargs["corpus_id"])


@extend_schema(tags=["segments"])
@extend_schema_view(
    list=extend_schema(parameters=[OpenApiParameter("search", description="Text to contain.")])
)
class SegmentViewSet(WithinCorpus[Segment]):
    """A change shows in the next search."""

    queryset = Segment.objects.none()
    serializer_class = serializers.SegmentSerializer
    http_method_names = ["get", "post", "patch", "delete"]

    def get_queryset(self) -> QuerySet[Segment]:
        return find_segments(self.corpus, self.request.query_params.get("search", ""))

    def perform_destroy(self, instance: Segment) -> None:
        delete_segment(signed_in(self.request), instance)


@extend_schema(tags=["uploads"])
class UploadViewSet(WithinCorpus[Upload]):
    """The files that have been imported into a corpus."""

    queryset = Upload.objects.none()
    serializer_class = serializers.UploadSerializer
    parser_classes = [MultiPartParser]
    http_method_names = ["get", "post", "delete"]

    def get_queryset(self) -> QuerySet[Upload]:
        return self.corpus.uploads.filter(published=True)

    @extend_schema(request=serializers.FilesSerializer, responses=STARTS_JOB)
    def create(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Import a file. The upload is listed once the job is done."""
        project, name = self.corpus.project, self.corpus.name
        files = validated_input(serializers.FilesSerializer, request)
        return accepted(start_import(signed_in(request), project, name, **files))

    @extend_schema(responses=STARTS_JOB)
    def destroy(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Undo an import. Segments that came from elsewhere too, or have been edited, stay."""
        return accepted(start_undo(signed_in(request), self.get_object()))
