from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from retrieval.errors import InputError
from webapp.corpora.forms import CorpusChoices, language_field
from webapp.corpora.models import Corpus
from webapp.paraphrases.configuring import corpora_for
from webapp.paraphrases.entries import STATES
from webapp.paraphrases.keys import MAX_SIDE_CHARACTERS
from webapp.paraphrases.listing import TRUST_LEVELS, RuleFilter
from webapp.paraphrases.models import ParaphraseSet

TYPES = {
    1: "One word for another",
    2: "One word, in a context",
    3: "Several words for as many",
    4: "Sides of different lengths",
}


class SetForm(forms.Form):
    name = forms.CharField(label="Name of the set", max_length=100)
    language = language_field("Language", "A code such as en. With one, only corpora in it can use the set.")
    corpora = CorpusChoices(None, label="Use it by default for", required=False)

    def __init__(self, corpora: Iterable[Corpus], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["corpora"]
        field.queryset = Corpus.objects.filter(pk__in=[corpus.pk for corpus in corpora])
        if not field.queryset:
            del self.fields["corpora"]


class ImportForm(SetForm):
    file = forms.FileField(
        help_text="Two columns of phrases, PPDB 1.0 or 2.0, or METEOR's table; gzipped or not."
    )
    name = forms.CharField(
        label="Name of the set",
        required=False,
        max_length=100,
        help_text="By default, the file's name. A set that exists gains the rules that it lacks.",
    )
    both_ways = forms.BooleanField(
        label="Read two columns both ways",
        required=False,
        initial=True,
        help_text="Otherwise the left phrase, in a stored segment, may be read as the right one only.",
    )
    field_order = ["file", "name", "language", "both_ways"]


def side_field(label: str) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto", "class": "sentence", "autocapitalize": "none"})
    return forms.CharField(label=label, max_length=MAX_SIDE_CHARACTERS, widget=widget)


class RuleForm(forms.Form):
    phrase = side_field("Phrase in the corpus")
    paraphrase = side_field("May be read as")
    both_ways = forms.BooleanField(label="And the other way round", required=False, initial=True)


class FilterForm(forms.Form):
    """Validates the filters of the page and of the API."""

    search = forms.CharField(
        label="Words",
        required=False,
        max_length=MAX_SIDE_CHARACTERS,
        widget=forms.SearchInput({"dir": "auto"}),
    )
    type = forms.TypedChoiceField(
        required=False,
        coerce=int,
        empty_value=None,
        choices=[("", "Any"), *((number, f"{number}: {label}") for number, label in TYPES.items())],
    )
    trust = forms.ChoiceField(required=False, choices=[("", "Any"), *TRUST_LEVELS.items()])
    state = forms.ChoiceField(
        required=False, choices=[("", "Any"), *((each, each.title()) for each in STATES)]
    )
    corpus = forms.ChoiceField(label="Judged by", required=False)

    def __init__(self, paraphrase_set: ParaphraseSet, query: QueryDict) -> None:
        super().__init__(query)
        self.corpora = {str(corpus.pk): corpus for corpus in corpora_for(paraphrase_set)}
        field: Any = self.fields["corpus"]
        field.choices = [(pk, corpus.name) for pk, corpus in self.corpora.items()]

    def clean_corpus(self) -> Corpus | None:
        return self.corpora.get(self.cleaned_data["corpus"]) or next(iter(self.corpora.values()), None)

    def wanted(self) -> RuleFilter:
        if not self.is_valid():
            raise InputError(" ".join(f"{name}: {errors[0]}" for name, errors in self.errors.items()))
        return RuleFilter(**self.cleaned_data)
