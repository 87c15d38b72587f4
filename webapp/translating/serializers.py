from functools import cached_property
from typing import Any

from rest_framework import serializers

from retrieval.formats.limits import MAX_SEGMENT_CHARACTERS
from retrieval.translating.filling_options import MAX_ALTERNATIVES, FillOptions
from webapp.corpora.serializers import CorpusField
from webapp.translating.documents import configure, progress_of_each
from webapp.translating.models import Address, Document, Row
from webapp.translating.reports import analysis_of
from webapp.translating.reviewing import problem_of

FILLING = FillOptions()


class TranslationSerializer(serializers.ModelSerializer[Document]):
    memory = CorpusField(allow_null=True, help_text="Where confirmed segments go. Null once it is deleted.")
    also = CorpusField(many=True, help_text="Memories that are only read.")
    weights = serializers.DictField(child=serializers.FloatField(), help_text="By band, in percent.")
    progress = serializers.SerializerMethodField(help_text="The number of segments in each state.")
    analysis = serializers.SerializerMethodField(help_text="`bands` and their `total`, once analysed.")

    class Meta:
        model = Document
        read_only_fields = ["name", "project", "source_language", "target_language", "size", "analysed"]
        fields = ["id", *read_only_fields, "created", "memory", "also", "weights", "progress", "analysis"]

    @cached_property
    def _progress(self) -> dict[Document, dict[str, int]]:
        """Of a whole page at once."""
        shown: Any = self.parent.instance if self.parent else [self.instance]
        return progress_of_each(shown)

    def get_progress(self, document: Document) -> dict[str, int]:
        return self._progress[document]

    def get_analysis(self, document: Document) -> dict[str, Any] | None:
        return analysis_of(document)

    def update(self, instance: Document, validated_data: dict[str, Any]) -> Document:
        configure(self.context["request"].user, instance, **validated_data)
        return instance


class NewTranslationSerializer(serializers.Serializer[None]):
    file = serializers.FileField(help_text="XLIFF, PO, DOCX or plain text.")
    memory = CorpusField(help_text="Where confirmed segments go. The document joins its project.")
    also = CorpusField(many=True, required=False, help_text="Memories that are only read.")
    new_memory = serializers.CharField(
        required=False,
        help_text="The name of an empty memory to make and write to. `memory` is then only read.",
    )
    sentences = serializers.BooleanField(
        default=None, allow_null=True, help_text="Whether to split paragraphs. By default only a DOCX's are."
    )


class FillOptionsSerializer(serializers.Serializer[None]):
    threshold = serializers.FloatField(
        min_value=0.5, max_value=1, default=FILLING.threshold, help_text="The lowest plain score to fill in."
    )
    alternatives = serializers.IntegerField(
        min_value=0,
        max_value=MAX_ALTERNATIVES,
        default=FILLING.alternatives,
        help_text="The most matches that an unfinished XLIFF segment carries along.",
    )


class TranslationRowSerializer(serializers.ModelSerializer[Row]):
    state = serializers.CharField(help_text="empty, draft, translated, or confirmed by a person.")
    problem = serializers.SerializerMethodField(help_text="What keeps the target out of the file.")

    class Meta:
        model = Row
        fields = [
            *["number", "source", "target", "state", "version", "problem"],
            *["context", "note", "locked", "percent", "band", "filled_at"],
        ]

    def get_problem(self, row: Row) -> str:
        return problem_of(row)


class TranslationEditSerializer(serializers.Serializer[None]):
    target = serializers.CharField(allow_blank=True, trim_whitespace=False, max_length=MAX_SEGMENT_CHARACTERS)
    confirm = serializers.BooleanField(default=False, help_text="Whether to write it to the memory.")
    version = serializers.IntegerField(
        required=False, help_text="As last seen. If the target has changed since, the answer is 409."
    )


class AmagamaAddressSerializer(serializers.ModelSerializer[Address]):
    memories = CorpusField(many=True, allow_empty=False, help_text="Of one project.")

    class Meta:
        model = Address
        read_only_fields = ["project", "created", "last_used"]
        fields = ["id", "name", "memories", *read_only_fields]


class NewAmagamaAddressSerializer(AmagamaAddressSerializer):
    url = serializers.CharField(read_only=True, help_text="It is not shown again.")

    class Meta(AmagamaAddressSerializer.Meta):
        fields = [*AmagamaAddressSerializer.Meta.fields, "url"]
