from functools import cached_property
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from retrieval.formats.rule_columns import VERDICTS
from webapp.api_input import validated_input
from webapp.corpora.access import readable_corpora
from webapp.corpora.api import SENDS_FILE, STARTS_JOB
from webapp.jobs.api import accepted
from webapp.paraphrases import serializers
from webapp.paraphrases.access import readable_sets
from webapp.paraphrases.entries import STATES, entries_of, evidence_for, find_entry
from webapp.paraphrases.exporting import download_rules
from webapp.paraphrases.forms import TYPES, FilterForm
from webapp.paraphrases.importing import start_rule_import
from webapp.paraphrases.keys import key_of
from webapp.paraphrases.listing import TRUST_LEVELS, RuleFilter, find_rules, rules_to_review
from webapp.paraphrases.models import ParaphraseSet
from webapp.paraphrases.removal import start_set_deletion
from webapp.paraphrases.verdicts import judge, replace_rule
from webapp.projects.access import signed_in

CORPUS = OpenApiParameter("corpus", int, description="Judges trust. By default, one that uses the set.")
FILTERS = [
    OpenApiParameter("search", description="Text that a side holds."),
    OpenApiParameter("type", int, enum=list(TYPES)),
    OpenApiParameter("trust", enum=list(TRUST_LEVELS)),
    OpenApiParameter("state", enum=list(STATES)),
]


class ParaphraseSetViewSet(viewsets.ModelViewSet[ParaphraseSet]):
    """Imported and learned paraphrase sets, in all the projects that you can read."""

    serializer_class = serializers.ParaphraseSetSerializer
    http_method_names = ["get", "post", "patch", "delete"]

    def get_queryset(self) -> QuerySet[ParaphraseSet]:
        user = self.request.user
        return readable_sets(user).prefetch_related(Prefetch("corpora", readable_corpora(user)))

    @extend_schema(responses=STARTS_JOB)
    def destroy(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The set is gone at once. The job removes its rows."""
        return accepted(start_set_deletion(signed_in(request), self.get_object()))

    @extend_schema(request=serializers.RuleImportSerializer, responses=STARTS_JOB)
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def import_file(self, request: Request) -> Response:
        """Import a table into a set by name. A new set is listed once its first import is done."""
        given = validated_input(serializers.RuleImportSerializer, request)
        given["both_ways"] = not given.pop("one_way")
        return accepted(start_rule_import(signed_in(request), **given))

    @extend_schema(responses=SENDS_FILE)
    @action(detail=True)
    def export(self, request: Request, pk: str) -> StreamingHttpResponse:
        """A TSV that imports as the same rules and verdicts."""
        return download_rules(self.get_object())


@extend_schema(tags=["rules"], parameters=[CORPUS])
class RuleViewSet(viewsets.GenericViewSet[Any]):
    """A change is a verdict: it holds from the next search, and outlives relearning and re-import."""

    queryset = ParaphraseSet.objects.none()
    serializer_class = serializers.RuleSerializer
    lookup_value_converter = "int"

    @cached_property
    def rule_set(self) -> ParaphraseSet:
        return get_object_or_404(readable_sets(self.request.user), pk=self.kwargs["set_id"])

    @cached_property
    def wanted(self) -> RuleFilter:
        return FilterForm(self.rule_set, self.request.query_params).wanted()

    @extend_schema(parameters=FILTERS)
    def list(self, request: Request, set_id: int) -> Response:
        rules: Any = find_rules(self.rule_set, self.wanted)
        return self.get_paginated_response(self.get_serializer(self.paginate_queryset(rules), many=True).data)

    def retrieve(self, request: Request, set_id: int, pk: int) -> Response:
        return Response(self.get_serializer(find_entry(self.rule_set, pk, self.wanted.corpus)).data)

    @extend_schema(request=serializers.NewRuleSerializer, responses={201: serializers.RuleSerializer})
    def create(self, request: Request, set_id: int) -> Response:
        """Add a rule, or approve it if the set has it."""
        corpus, given = self.wanted.corpus, validated_input(serializers.NewRuleSerializer, request)
        judge(signed_in(request), self.rule_set, accepted=True, **given)
        entry = find_entry(self.rule_set, key_of(given["phrase"], given["paraphrase"]), corpus)
        return Response(self.get_serializer(entry).data, status.HTTP_201_CREATED)

    @extend_schema(
        request=serializers.RuleChangeSerializer, responses={200: serializers.RuleSerializer, 204: None}
    )
    def partial_update(self, request: Request, set_id: int, pk: int) -> Response:
        """Judge or edit a rule. An edited rule has a new id. An added one goes with its verdict: 204."""
        corpus, old = self.wanted.corpus, find_entry(self.rule_set, pk).sides
        given = validated_input(serializers.RuleChangeSerializer, request)
        new = given.get("phrase", old[0]), given.get("paraphrase", old[1])
        both_ways = given.get("both_ways", False)
        if "verdict" in given:
            judge(signed_in(request), self.rule_set, *old, VERDICTS.get(given["verdict"]), both_ways)
        else:
            replace_rule(signed_in(request), self.rule_set, old, new, both_ways)
        for entry in entries_of(self.rule_set, [key_of(*new)], corpus):
            return Response(self.get_serializer(entry).data)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=serializers.RuleSerializer(many=True))
    @action(detail=False, pagination_class=None)
    def review(self, request: Request, set_id: int) -> Response:
        """The undecided rules that fire most when the corpus is matched against itself."""
        entries = rules_to_review(self.rule_set, self.wanted.corpus) if self.wanted.corpus else []
        return Response(self.get_serializer(entries, many=True).data)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def evidence(self, request: Request, set_id: int, pk: int) -> Response:
        """Under `lines`, segments of the corpus that hold either side and share its translation."""
        return Response({"lines": evidence_for(find_entry(self.rule_set, pk), self.wanted.corpus)})
