from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from webapp.corpora.api import SENDS_FILE
from webapp.judgments import managing, serializers
from webapp.judgments.exporting import answer_record, answers_of, download_study
from webapp.judgments.links import add_link, revoke_link
from webapp.judgments.models import Annotator, Link, Study
from webapp.judgments.screens import preview_screens, welcome_screen
from webapp.projects.access import require_editor, role_in, signed_in
from webapp.projects.models import Role


class StudyViewSet(viewsets.ModelViewSet[Study]):
    """Blind studies, in all the projects that you can read. One that holds judgments cannot be deleted."""

    serializer_class = serializers.StudySerializer
    http_method_names = ["get", "post", "patch", "delete"]
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Study]:
        return managing.with_progress(managing.readable_studies(self.request.user))

    @extend_schema(request=serializers.NewStudySerializer, responses={201: serializers.StudySerializer})
    def create(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Make a study from finished runs. It comes with one link."""
        new = serializers.NewStudySerializer(data=request.data, context={"request": request})
        new.is_valid(raise_exception=True)
        return Response(self.get_serializer(new.save()).data, status.HTTP_201_CREATED)

    def perform_destroy(self, instance: Study) -> None:
        managing.delete_study(signed_in(self.request), instance)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def preview(self, request: Request, pk: int) -> Response:
        """What annotators would be sent. Nothing is handed out."""
        study = self.get_object()
        return Response({"welcome": welcome_screen(study), "screens": preview_screens(study)})

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def results(self, request: Request, pk: int) -> Response:
        """Means, paired tests, agreement, the automatic score against people, and disputed items."""
        from webapp.judgments.results import results_of

        return Response(results_of(self.get_object()))

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def judgments(self, request: Request, pk: int) -> Response:
        """Every answer, a page at a time, with its `status`."""
        study = self.get_object()
        page: Any = self.paginate_queryset(answers_of(study))  # type: ignore[arg-type]
        return self.get_paginated_response([answer_record(study, each) for each in page])

    @extend_schema(responses=SENDS_FILE)
    @action(detail=True, url_path="export/<str:name>")
    def export(self, request: Request, pk: int, name: str) -> StreamingHttpResponse:
        """judgments.csv or .jsonl, ratings.csv, results.tex or .md, methods-1.svg, or automatic.svg."""
        return download_study(self.get_object(), name)


class WithinStudy(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Any]):
    """For editors alone: links let people in, and participant ids are personal data."""

    http_method_names = ["get", "post", "patch", "delete"]
    lookup_value_converter = "int"

    @cached_property
    def study(self) -> Study:
        study = get_object_or_404(managing.readable_studies(self.request.user), pk=self.kwargs["study_id"])
        require_editor(self.request.user, study.project)
        return study


class LinkViewSet(mixins.CreateModelMixin, WithinStudy):
    """The links that annotators join by. Deleting one revokes it."""

    queryset = Link.objects.none()
    serializer_class = serializers.LinkSerializer

    def get_queryset(self) -> QuerySet[Link]:
        return self.study.links.all()

    def perform_create(self, serializer: BaseSerializer[Link]) -> None:
        label = serializer.validated_data.get("label", "")
        serializer.instance = add_link(signed_in(self.request), self.study, label)

    def perform_destroy(self, instance: Link) -> None:
        revoke_link(signed_in(self.request), instance)


class AnnotatorViewSet(mixins.UpdateModelMixin, WithinStudy):
    """Progress per annotator. An owner can exclude one, or delete one who withdraws consent."""

    queryset = Annotator.objects.none()
    serializer_class = serializers.AnnotatorSerializer
    lookup_field = "number"

    def get_queryset(self) -> QuerySet[Annotator]:
        return managing.annotators_of(self.study)

    def get_serializer_context(self) -> dict[str, Any]:
        is_owner = "study_id" in self.kwargs and role_in(self.request.user, self.study.project) == Role.OWNER
        return {**super().get_serializer_context(), "is_owner": is_owner}

    def perform_update(self, serializer: BaseSerializer[Annotator]) -> None:
        annotator = self.get_object()
        excluded = serializer.validated_data.get("excluded", annotator.excluded)
        managing.exclude(signed_in(self.request), annotator, excluded)
        serializer.instance = self.get_object()

    def perform_destroy(self, instance: Annotator) -> None:
        managing.erase(signed_in(self.request), instance)
