"""One serializer for each class of options. The page, the API and the commands all validate through them."""

from dataclasses import fields
from functools import cache
from typing import Any, ClassVar

from rest_framework import serializers

from retrieval.covering.options import COVER_METHODS, MAX_EXAMPLES, CoverOptions
from retrieval.errors import InputError
from retrieval.matching.options import MATCH_METHODS, MAX_MATCHES, MatchOptions

MATCHING, COVERING = MatchOptions(), CoverOptions()
FILTERS = ("length_filter", "similarity_filter", "max_filter", "beam_filter")


def share(default: float, help_text: str) -> serializers.FloatField:
    return serializers.FloatField(min_value=0, max_value=1, default=default, help_text=help_text)


def ids(help_text: str, most: int, **settings: Any) -> serializers.ListField:
    child = serializers.IntegerField(min_value=0, max_value=2**63 - 1)
    return serializers.ListField(child=child, max_length=most, help_text=help_text, **settings)


class OptionsSerializer(serializers.Serializer[Any]):
    """Gathers the fields that `options_class` has into an instance of it, under the key `options`."""

    options_class: ClassVar[type[MatchOptions | CoverOptions]]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = {field.name: attrs.pop(field.name) for field in fields(self.options_class)}
        frozen: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in given.items()}
        return {**attrs, "options": self.options_class(**frozen)}


class MatchOptionsSerializer(OptionsSerializer):
    options_class = MatchOptions

    method = serializers.ChoiceField(
        MATCH_METHODS,
        default=MATCHING.method,
        help_text="Paraphrases cost by trust in weighted, and nothing in dp and dpga.",
    )
    threshold = share(MATCHING.threshold, "The lowest score to show, from 0 to 1.")
    limit = serializers.IntegerField(
        min_value=1, max_value=MAX_MATCHES, default=MATCHING.limit, help_text="The most sources to show."
    )
    punctuation = serializers.BooleanField(
        default=MATCHING.punctuation, help_text="Whether marks count (the paper's S1) or not (S2)."
    )
    length_filter = share(MATCHING.length_filter, "The lowest ratio of the two lengths.")
    similarity_filter = share(MATCHING.similarity_filter, "The lowest plain score.")
    max_filter = serializers.IntegerField(
        min_value=1,
        max_value=MAX_MATCHES,
        default=MATCHING.max_filter,
        help_text="The most candidates to keep.",
    )
    beam_filter = share(MATCHING.beam_filter, "How far below the best a candidate may be.")


class CoverOptionsSerializer(OptionsSerializer):
    options_class = CoverOptions

    method = serializers.ChoiceField(
        COVER_METHODS, default=COVERING.method, help_text="From jaccard on, the methods are baselines."
    )
    size = serializers.IntegerField(
        min_value=1,
        max_value=MAX_EXAMPLES,
        allow_null=True,
        default=COVERING.size,
        help_text="The most examples. Without it the method decides.",
    )
    pinned = ids("Ids of segments that must be among the examples.", MAX_EXAMPLES, default=list)
    rejected = ids("Ids of segments that must not be.", 5 * MAX_EXAMPLES, default=list)


@cache
def shared(serializer: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """One instance, for `run_validation`, which keeps no state. A new one would copy every field."""
    return serializer()


def validated(serializer: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    """The validated data, or an `InputError` with one sentence on the first thing that is wrong."""
    try:
        return dict(shared(serializer).run_validation(data))
    except serializers.ValidationError as error:
        errors: Any = error.detail
    name = ""
    while isinstance(errors, dict):
        key, errors = next(iter(errors.items()))
        name = key if isinstance(key, str) else name
    raise InputError(f"{name.replace('_', ' ').capitalize()}: {errors[0]}")
