from typing import Any

from rest_framework import serializers

from retrieval.formats.rule_columns import VERDICTS
from webapp.corpora.serializers import CorpusField
from webapp.paraphrases.configuring import configure_set, create_set
from webapp.paraphrases.entries import STATES
from webapp.paraphrases.keys import MAX_SIDE_CHARACTERS
from webapp.paraphrases.models import ParaphraseSet
from webapp.projects.api import ProjectField


def corpora_field() -> CorpusField:
    return CorpusField(many=True, required=False, help_text="The corpora that use the set by default.")


class ParaphraseSetSerializer(serializers.ModelSerializer[ParaphraseSet]):
    project = ProjectField()
    corpora = corpora_field()

    class Meta:
        model = ParaphraseSet
        read_only_fields = ["learned_from", "size", "created"]
        fields = ["id", "name", "project", "language", "corpora", *read_only_fields]
        validators: list[Any] = []

    def create(self, validated_data: dict[str, Any]) -> ParaphraseSet:
        return create_set(self.context["request"].user, **validated_data)

    def update(self, instance: ParaphraseSet, validated_data: dict[str, Any]) -> ParaphraseSet:
        if validated_data.pop("project", instance.project) != instance.project:
            raise serializers.ValidationError({"project": "A set stays in its project."})
        configure_set(self.context["request"].user, instance, **validated_data)
        return instance


class RuleImportSerializer(serializers.Serializer[None]):
    file = serializers.FileField(help_text="Two columns, PPDB 1.0 or 2.0, or METEOR's table; gzipped or not.")
    into = serializers.CharField(source="name", help_text="The name of the set, which is made if need be.")
    project = ProjectField()
    language = serializers.CharField(required=False)
    one_way = serializers.BooleanField(default=False, help_text="Read two columns from left to right only.")
    corpora = corpora_field()


class RuleSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="key", help_text="The same for the same words, in every set.")
    phrase = serializers.CharField(source="rule.phrase")
    paraphrase = serializers.CharField(source="rule.paraphrase")
    type = serializers.IntegerField(help_text="From 1 to 4, as in Gupta et al. (2016).")
    state = serializers.ChoiceField(STATES)
    score = serializers.FloatField(source="rule.score", allow_null=True, help_text="The table's own.")
    entailment = serializers.CharField(source="rule.entailment")
    trust = serializers.FloatField(allow_null=True, help_text="Null when there is no corpus to judge by.")
    reason = serializers.CharField()
    fires = serializers.IntegerField(help_text="Uses when the corpus is matched against itself.")


class NewRuleSerializer(serializers.Serializer[None]):
    phrase = serializers.CharField(max_length=MAX_SIDE_CHARACTERS)
    paraphrase = serializers.CharField(max_length=MAX_SIDE_CHARACTERS)
    both_ways = serializers.BooleanField(default=False, help_text="Do the same for the reverse.")


class RuleChangeSerializer(NewRuleSerializer):
    verdict = serializers.ChoiceField(list(VERDICTS), allow_null=True, help_text="Null takes a verdict back.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("verdict" in attrs) == ("phrase" in attrs or "paraphrase" in attrs):
            raise serializers.ValidationError("Give either a verdict, or a new phrase or paraphrase.")
        return attrs
