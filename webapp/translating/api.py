from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from retrieval.translating.filling_options import FillOptions
from webapp.api_input import validated_input
from webapp.corpora.api import SENDS_FILE, STARTS_JOB
from webapp.jobs.api import accepted
from webapp.projects.access import signed_in
from webapp.translating import documents, serializers
from webapp.translating.access import readable_documents
from webapp.translating.amagama import addresses
from webapp.translating.models import Address, Document, Row
from webapp.translating.reports import download_analysis
from webapp.translating.reviewing import Overtaken, save_row


class TranslationViewSet(viewsets.ModelViewSet[Document]):
    """Documents that are being translated."""

    serializer_class = serializers.TranslationSerializer
    http_method_names = ["get", "post", "patch", "delete"]

    def get_queryset(self) -> QuerySet[Document]:
        return readable_documents(self.request.user).prefetch_related("also")

    @extend_schema(
        request={"multipart/form-data": serializers.NewTranslationSerializer},
        responses={201: serializers.TranslationSerializer},
    )
    def create(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Add a document. It is neither analysed nor filled until you ask."""
        document = documents.add_document(
            signed_in(request), **validated_input(serializers.NewTranslationSerializer, request)
        )
        return Response(self.get_serializer(document).data, status.HTTP_201_CREATED)

    def perform_destroy(self, instance: Document) -> None:
        documents.delete_document(signed_in(self.request), instance)

    @extend_schema(request=None, responses=STARTS_JOB)
    @action(detail=True, methods=["post"])
    def analyse(self, request: Request, pk: str) -> Response:
        """Count the bands against the memories as they are now."""
        return accepted(documents.start_analysis(signed_in(request), self.get_object()))

    @extend_schema(request=None, responses=STARTS_JOB)
    @action(detail=True, methods=["post"])
    def extras(self, request: Request, pk: str) -> Response:
        """Add to the analysis what paraphrases and covering offer."""
        return accepted(documents.start_gains(signed_in(request), self.get_object()))

    @extend_schema(request=serializers.FillOptionsSerializer, responses=STARTS_JOB)
    @action(detail=True, methods=["post"])
    def pretranslate(self, request: Request, pk: str) -> Response:
        """Analyse, and fill the empty segments where that is safe."""
        document = self.get_object()
        options = FillOptions(**validated_input(serializers.FillOptionsSerializer, request))
        return accepted(documents.start_analysis(signed_in(request), document, options))

    @extend_schema(responses=SENDS_FILE)
    @action(detail=True)
    def download(self, request: Request, pk: str) -> StreamingHttpResponse:
        """The file as it came, with the translations so far."""
        return documents.download(self.get_object())

    @extend_schema(responses=SENDS_FILE)
    @action(detail=True)
    def report(self, request: Request, pk: str) -> StreamingHttpResponse:
        """The analysis as CSV."""
        return download_analysis(self.get_object())


class RowViewSet(viewsets.ReadOnlyModelViewSet[Row]):
    """A document's segments, by their numbers."""

    queryset = Row.objects.none()
    serializer_class = serializers.TranslationRowSerializer
    lookup_field = "number"
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Row]:
        documents = readable_documents(self.request.user)
        return get_object_or_404(documents, pk=self.kwargs["translation_id"]).rows.all()

    @extend_schema(
        request=serializers.TranslationEditSerializer,
        responses=dict.fromkeys([200, 409], serializers.TranslationRowSerializer),
    )
    def update(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Save a draft, or confirm. If confirming is refused, the text is still kept as a draft."""
        row = self.get_object()
        try:
            row = save_row(
                signed_in(request), row, **validated_input(serializers.TranslationEditSerializer, request)
            )
        except Overtaken as error:
            return Response(
                {**self.get_serializer(error.row).data, "detail": str(error)}, status.HTTP_409_CONFLICT
            )
        return Response(self.get_serializer(row).data)


class AddressViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Address]):
    """Read-only addresses at which Weblate, Virtaal and Pootle reach memories. Deleting one revokes it."""

    serializer_class = serializers.AmagamaAddressSerializer

    def get_queryset(self) -> QuerySet[Address]:
        return addresses.readable_addresses(self.request.user).prefetch_related("memories")

    @extend_schema(responses={201: serializers.NewAmagamaAddressSerializer})
    def create(self, request: Request) -> Response:
        address, secret = addresses.issue_address(
            signed_in(request), **validated_input(serializers.AmagamaAddressSerializer, request)
        )
        answer = {**self.get_serializer(address).data, "url": addresses.url_of(request, secret)}
        return Response(answer, status.HTTP_201_CREATED)

    def perform_destroy(self, instance: Address) -> None:
        addresses.revoke_address(signed_in(self.request), instance)
