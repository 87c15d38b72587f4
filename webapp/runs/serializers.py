"""What a request to start or import a run holds. The API and the command both validate through these."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from retrieval.errors import InputError
from retrieval.evaluation.methods import PAPERS
from retrieval.evaluation.splitting import Split
from webapp.corpora.access import readable_corpora
from webapp.corpora.serializers import CorpusField
from webapp.projects.api import ProjectField
from webapp.projects.models import User
from webapp.runs.inputs import MAX_INPUTS
from webapp.runs.methods import MAX_METHODS, chosen_methods
from webapp.runs.models import Result, Run
from webapp.runs.starting import start_run
from webapp.search.options import ids
from webapp.search.queries import MAX_CHOSEN
from webapp.search.scope import rows_by_id, scope_around

MAX_SEED = 2**32 - 1


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "object"}]})
class MethodField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str | dict):
            raise serializers.ValidationError("Give a method's name, or an object of options.")
        return data


def optional_number(help_text: str, most: int) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=1, max_value=most, default=None, allow_null=True, help_text=help_text
    )


class NewRunSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(default="", allow_blank=True, max_length=100, help_text="The run's name.")
    corpora = ids("Ids of corpora of one project.", MAX_CHOSEN, allow_empty=False)
    paraphrases = ids("Ids of paraphrase sets. If absent, each corpus's own.", MAX_CHOSEN, required=False)
    paper = serializers.ChoiceField(
        list(PAPERS), default="", allow_blank=True, help_text="Its tables' methods."
    )
    methods = serializers.ListField(
        child=MethodField(),
        default=list,
        max_length=MAX_METHODS,
        help_text='Each is text, such as "jaccard:size=12", or an object of `method`, options and `label`.',
    )
    file = serializers.FileField(required=False, allow_null=True, help_text="Inputs, in any corpus format.")
    references = serializers.FileField(required=False, allow_null=True, help_text="Line by line with `file`.")
    hold_out = optional_number("In place of a file: how many inputs to hold out of the corpora.", MAX_INPUTS)
    seed = serializers.IntegerField(min_value=0, max_value=MAX_SEED, default=0, help_text="Draws the sample.")
    min_words = optional_number("When holding out, shorter sources are dropped altogether.", 10_000)
    max_words = optional_number("When holding out, longer sources are dropped altogether.", 10_000)


def start_requested(user: User, asked: dict[str, Any]) -> Run:
    """`asked` has been validated by `NewRunSerializer`."""
    [first] = rows_by_id(readable_corpora(user), asked["corpora"][:1], "corpus")
    lengths = asked["min_words"], asked["max_words"]
    if any(lengths) and not asked["hold_out"]:
        raise InputError("Limits on the number of words apply only when a sample is held out.")
    return start_run(
        user,
        scope_around(first, asked["corpora"], asked.get("paraphrases")),
        chosen_methods(asked["paper"], asked["methods"]),
        name=asked["name"],
        file=asked.get("file"),
        references=asked.get("references"),
        split=Split(asked["hold_out"], asked["seed"], *lengths) if asked["hold_out"] else None,
    )


class OutsideFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="JSON Lines: `input`, `reference`, and `examples` or `matches`.")


class OutsideRunSerializer(OutsideFileSerializer):
    project = ProjectField()
    name = serializers.CharField(default="", allow_blank=True, max_length=100)
    corpus = CorpusField(default=None, allow_null=True, help_text="The one that was searched.")
    source_language = serializers.CharField(default="", allow_blank=True, help_text="Without a corpus.")
    target_language = serializers.CharField(default="", allow_blank=True, help_text="Without a corpus.")


class RunSerializer(serializers.ModelSerializer[Run]):
    progress = serializers.FloatField(read_only=True)

    class Meta:
        model = Run
        fields = [
            *["id", "project", "name", "state", "progress", "error", "size", "has_references"],
            *["methods", "signature", "created"],
        ]


class ResultSerializer(serializers.ModelSerializer[Result]):
    difference = serializers.FloatField(required=False, help_text="In points, when `compare` is given.")

    class Meta:
        model = Result
        fields = [
            *["position", "input", "reference", "method", "kind", "score", "band", "coverage", "found"],
            *["difference", "result"],
        ]
