"""What the annotator's page calls. There is no account and no cookie: each body carries link and key."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from webapp.judgments import annotating, links, managing, serializers
from webapp.judgments.screens import welcome_screen
from webapp.projects.characters import JSONParser
from webapp.search.options import validated


@extend_schema(tags=["annotating"], auth=[], responses=OpenApiTypes.OBJECT)
class AnnotatingViewSet(viewsets.ViewSet):
    authentication_classes = ()
    permission_classes = ()
    parser_classes = (JSONParser,)

    @extend_schema(request=serializers.VisitSerializer)
    @action(detail=False, methods=["post"])
    def welcome(self, request: Request) -> Response:
        """The task, the instructions and the consent text."""
        link = links.open_link(validated(serializers.VisitSerializer, request.data)["link"])
        return Response(welcome_screen(link.study))

    @extend_schema(request=serializers.JoinSerializer)
    @action(detail=False, methods=["post"])
    def join(self, request: Request) -> Response:
        """Consent, and get the first item."""
        body = validated(serializers.JoinSerializer, request.data)
        annotator = links.join(links.open_link(body["link"]), body["key"], body["participant"])
        return Response(annotating.show(annotator))

    @extend_schema(request=serializers.ScreenQuerySerializer)
    @action(detail=False, methods=["post"])
    def screen(self, request: Request) -> Response:
        """The current item or an earlier one. At the end `item` is null, beside the completion code."""
        body = validated(serializers.ScreenQuerySerializer, request.data)
        return Response(annotating.show(links.find_annotator(body["link"], body["key"]), body.get("before")))

    @extend_schema(request=serializers.AnswerSerializer)
    @action(detail=False, methods=["post"])
    def answer(self, request: Request) -> Response:
        """Store an answer and get the next item. It is safe to send again."""
        body = validated(serializers.AnswerSerializer, request.data)
        annotator = links.find_annotator(body["link"], body["key"])
        return Response(annotating.answer(annotator, body["turn"], body["answer"], body["seconds"]))

    @extend_schema(request=serializers.KnownVisitSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def pause(self, request: Request) -> Response:
        """Give the current item back to the pool."""
        body = validated(serializers.KnownVisitSerializer, request.data)
        annotating.pause(links.find_annotator(body["link"], body["key"]))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=serializers.KnownVisitSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def withdraw(self, request: Request) -> Response:
        """Withdraw consent, which erases the annotator and all their answers."""
        body = validated(serializers.KnownVisitSerializer, request.data)
        managing.withdraw(links.find_annotator(body["link"], body["key"]))
        return Response(status=status.HTTP_204_NO_CONTENT)
