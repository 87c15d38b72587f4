import math
from functools import cached_property
from typing import Any

from rest_framework import serializers

from retrieval.evaluation.study_levels import LEVELS
from retrieval.formats.limits import MAX_SEGMENT_CHARACTERS
from webapp.judgments.designing import DESIGN, MAX_METHODS, create_study
from webapp.judgments.in_place import BEST_RATING
from webapp.judgments.links import address_of, personal_address
from webapp.judgments.managing import CHANGEABLE, change_study
from webapp.judgments.models import Annotator, Judgment, Link, Study
from webapp.projects.access import roles_of
from webapp.projects.api import ProjectField
from webapp.projects.models import Role

MAX_SECONDS = 24 * 3600
MAX_SPANS = 5000


def count(most: int = 2**31 - 1, **settings: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=most, **settings)


class RunMethodSerializer(serializers.Serializer[None]):
    run = count(2**63 - 1)
    method = serializers.CharField(help_text="Its label in that run.")


class RunResultSerializer(RunMethodSerializer):
    position = count(help_text="The input's place in the run, from 1.")


class NewJudgmentSerializer(serializers.Serializer[None]):
    frozen = serializers.CharField(required=False, help_text="A result as a page carries it, signed.")
    result = RunResultSerializer(required=False, help_text="Or a result of a run.")
    row = count(help_text="Which match or example, from 0.")
    kind = serializers.ChoiceField(Judgment.Kind.values)
    part = count(default=0, help_text="Which of its spans or paraphrases, from 0.")
    value = serializers.JSONField(
        allow_null=True, help_text=f"A rating from 1 to {BEST_RATING}, a note, or true. Null takes it back."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("frozen" in attrs) == ("result" in attrs):
            raise serializers.ValidationError("Give either frozen or result.")
        fields: dict[str, serializers.Field[Any, Any, Any, Any]] = {
            "rating": serializers.IntegerField(min_value=1, max_value=BEST_RATING, allow_null=True),
            "note": serializers.CharField(max_length=2000, allow_blank=True, allow_null=True),
        }
        field = fields.get(attrs["kind"], serializers.BooleanField(allow_null=True))
        try:
            return {**attrs, "value": field.run_validation(attrs["value"])}
        except serializers.ValidationError as error:
            raise serializers.ValidationError({"value": error.detail}) from None


class StudySerializer(serializers.ModelSerializer[Study]):
    judged = serializers.IntegerField(read_only=True, default=0, help_text="The judgments that count.")

    class Meta:
        model = Study
        fields = ["id", "project", *DESIGN, "is_open", "methods", "size", "left_out", "judged", "created"]
        read_only_fields = [name for name in fields if name not in (*CHANGEABLE, "judged")]

    @cached_property
    def _roles(self) -> dict[int, str]:
        return roles_of(self.context["request"].user)

    def to_representation(self, instance: Study) -> dict[str, Any]:
        """The completion code is what annotators are paid for, so it is blank for all but editors."""
        may_edit = self._roles.get(instance.project_id) in (Role.EDITOR, Role.OWNER)
        return super().to_representation(instance) | ({} if may_edit else {"completion_code": ""})

    def update(self, instance: Study, validated_data: dict[str, Any]) -> Study:
        change_study(self.context["request"].user, instance, validated_data)
        return instance


class NewStudySerializer(serializers.ModelSerializer[Study]):
    project = ProjectField()
    methods = serializers.ListField(child=RunMethodSerializer(), max_length=MAX_METHODS)

    class Meta:
        model = Study
        fields = ["project", "methods", *DESIGN]

    def create(self, validated_data: dict[str, Any]) -> Study:
        chosen = [(each["run"], each["method"]) for each in validated_data.pop("methods")]
        return create_study(self.context["request"].user, Study(**validated_data), chosen)


class LinkSerializer(serializers.ModelSerializer[Link]):
    url = serializers.SerializerMethodField()

    class Meta:
        model = Link
        fields = ["id", "label", "revoked", "url"]
        read_only_fields = ["revoked"]

    def get_url(self, link: Link) -> str:
        return address_of(self.context["request"], link)


class AnnotatorSerializer(serializers.ModelSerializer[Annotator]):
    judged = count(read_only=True)
    surplus = count(read_only=True)
    checks_passed = count(read_only=True)
    checks_failed = count(read_only=True)
    seconds = serializers.FloatField(read_only=True)
    url = serializers.SerializerMethodField(help_text="Their personal link. Only owners get it.")

    class Meta:
        model = Annotator
        read_only_fields = ["number", "participant", "link", "consented", "finished"]
        fields = [*read_only_fields, "excluded", "judged", "surplus", "checks_passed", "checks_failed"]
        fields += ["seconds", "url"]

    def get_url(self, annotator: Annotator) -> str | None:
        return personal_address(self.context["request"], annotator) if self.context["is_owner"] else None


class RatingsSerializer(serializers.Serializer[None]):
    file = serializers.FileField(help_text="CSV, TSV or XLSX with the columns item, annotator and value.")
    level = serializers.ChoiceField(LEVELS)


class VisitSerializer(serializers.Serializer[None]):
    link = serializers.CharField(max_length=200, help_text="What follows the # of the study's link.")


class KnownVisitSerializer(VisitSerializer):
    key = serializers.UUIDField(
        help_text="Random. The annotator makes it up on joining, and keeps it secret."
    )


class JoinSerializer(KnownVisitSerializer):
    consent = serializers.BooleanField()
    participant = serializers.CharField(max_length=100, allow_blank=True, default="")

    def validate_consent(self, consent: bool) -> bool:
        if not consent:
            raise serializers.ValidationError("Taking part needs consent.")
        return consent


class ScreenQuerySerializer(KnownVisitSerializer):
    before = count(required=False, help_text="To go back from this turn.")


class MarkedSpanSerializer(serializers.Serializer[None]):
    start = count()
    end = count()


class GivenSerializer(serializers.Serializer[None]):
    value = serializers.JSONField(required=False, help_text="A number; first, tie or second; yes or no.")
    spans = serializers.ListField(child=MarkedSpanSerializer(), max_length=MAX_SPANS, required=False)
    text = serializers.CharField(max_length=MAX_SEGMENT_CHARACTERS, allow_blank=True, required=False)
    keystrokes = count(required=False)


class AnswerSerializer(KnownVisitSerializer):
    turn = count()
    answer = GivenSerializer()
    seconds = serializers.FloatField(min_value=0, max_value=MAX_SECONDS, default=0, help_text="Active time.")

    def validate_seconds(self, seconds: float) -> float:
        if math.isnan(seconds):
            raise serializers.ValidationError("A valid number is required.")
        return seconds
