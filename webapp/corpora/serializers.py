from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from retrieval.formats.corrections import LAYOUTS, ROLES, SEPARATORS, split_roles
from webapp.corpora.access import readable_corpora
from webapp.corpora.configuring import configure, create_corpus
from webapp.corpora.indexing import meaning_status
from webapp.corpora.models import Corpus, Segment, Upload
from webapp.corpora.segments import save_segment
from webapp.projects.api import ProjectField


class CorpusField(serializers.PrimaryKeyRelatedField[Corpus]):
    """The id of a corpus that the caller can read."""

    queryset = Corpus.objects.none()  # For the schema, which has no request.

    def __init__(self, **options: Any) -> None:
        options["pk_field"] = serializers.IntegerField()
        super().__init__(**options)

    def get_queryset(self) -> QuerySet[Corpus]:
        return readable_corpora(self.context["request"].user)


class CorpusSerializer(serializers.ModelSerializer[Corpus]):
    project = ProjectField()
    meaning = serializers.BooleanField(default=True, help_text="Whether sentence vectors are built.")
    meaning_status = serializers.SerializerMethodField(help_text="Why vectors are missing, if any are.")

    class Meta:
        model = Corpus
        read_only_fields = ["size", "revision", "model", "word_vectors", "created"]
        fields = [
            *["id", "name", "project", "source_language", "target_language", "penalty"],
            *["meaning", "meaning_status", *read_only_fields],
        ]
        validators: list[Any] = []

    def get_meaning_status(self, corpus: Corpus) -> str:
        return meaning_status(corpus)

    def create(self, validated_data: dict[str, Any]) -> Corpus:
        return create_corpus(self.context["request"].user, **validated_data)


class CorpusSettingsSerializer(CorpusSerializer):
    """A corpus stays in its project and its languages."""

    project = serializers.PrimaryKeyRelatedField[Any](read_only=True)  # type: ignore[assignment]
    source_language = serializers.CharField(read_only=True)
    target_language = serializers.CharField(required=False, help_text="Can be set only while it is `und`.")

    def update(self, instance: Corpus, validated_data: dict[str, Any]) -> Corpus:
        configure(self.context["request"].user, instance, **validated_data)
        return instance


class SegmentSerializer(serializers.ModelSerializer[Segment]):
    class Meta:
        model = Segment
        fields = ["id", "source", "target", "context"]
        extra_kwargs = {name: {"trim_whitespace": False} for name in fields[1:]}

    def create(self, validated_data: dict[str, Any]) -> Segment:
        return self.update(Segment(corpus=self.context["view"].corpus), validated_data)

    def update(self, instance: Segment, validated_data: dict[str, Any]) -> Segment:
        for name, value in validated_data.items():
            setattr(instance, name, value)
        return save_segment(self.context["request"].user, instance)


class UploadSerializer(serializers.ModelSerializer[Upload]):
    class Meta:
        model = Upload
        fields = ["id", "name", "author", "added", "present", "skipped", "documents", "unread", "created"]


class FilesSerializer(serializers.Serializer[None]):
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), help_text="Repeat it for many files."
    )
    target_file = serializers.FileField(required=False, help_text="Translations, line by line.")
    source_language = serializers.CharField(
        required=False, help_text="By default the corpus's or the file's."
    )
    target_language = serializers.CharField(required=False)
    columns = serializers.CharField(
        required=False, help_text=f"Roles from the left, with commas between: {', '.join(ROLES)}."
    )
    header_row = serializers.IntegerField(required=False, min_value=0, help_text="Its line, or 0 for none.")
    separator = serializers.ChoiceField(list(SEPARATORS), required=False)
    layout = serializers.ChoiceField(LAYOUTS, required=False, help_text="Of a text file.")
    encoding = serializers.CharField(required=False, help_text="Of a text file.")

    def validate_columns(self, text: str) -> tuple[str, ...]:
        return split_roles(text)


class ImportSerializer(FilesSerializer):
    into = serializers.CharField(source="name", help_text="The name of the corpus, which is made if need be.")
    project = ProjectField()
    meaning = serializers.BooleanField(required=False, allow_null=True, help_text="False builds no vectors.")


class PreviewSerializer(serializers.Serializer[Any]):
    source_language = serializers.CharField(help_text="Empty if nothing states it.")
    target_language = serializers.CharField()
    translated = serializers.BooleanField()
    is_prose = serializers.BooleanField(help_text="Whether paragraphs are cut into sentences.")
    columns = serializers.ListField(child=serializers.CharField(), help_text="The role of each column.")
    header_row = serializers.IntegerField()
    rows = serializers.ListField(help_text="A table's first rows, each as its line and its cells.")
    segments = serializers.SerializerMethodField()
    unread = serializers.ListField(
        child=serializers.CharField(), help_text="Files met so far that are left out."
    )
    problem = serializers.CharField(help_text="Why it cannot be imported like this, if it cannot.")

    def get_segments(self, preview: Any) -> list[dict[str, Any]]:
        return [asdict(segment) for segment in preview.segments]


class FindingSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField()
    segments = SegmentSerializer(many=True)


class WordVectorsSerializer(serializers.Serializer[None]):
    file = serializers.FileField(required=False, help_text="A .vec(.gz) file. Without one, they are trained.")
