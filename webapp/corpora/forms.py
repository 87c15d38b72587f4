from typing import Any

from django import forms

from webapp.corpora.models import Corpus

MEANING = "Search by meaning"
MEANING_HELP = "Builds sentence vectors in the background. Search by form works without them."


def language_field(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"list": "languages", "autocapitalize": "none", "spellcheck": "false"})
    return forms.CharField(label=label, help_text=help_text, required=False, max_length=35, widget=widget)


class CorpusChoices(forms.ModelMultipleChoiceField[Corpus]):
    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:  # Django hands SQLite a list of ids without checking their range.
            raise forms.ValidationError("Choose among the corpora that are listed.") from None


class SettingsForm(forms.Form):
    name = forms.CharField(max_length=100)
    target_language = language_field("Target language", "The file did not state it. Such as de or pt-BR.")
    penalty = forms.FloatField(
        min_value=0,
        max_value=1,
        widget=forms.NumberInput({"step": "any"}),
        help_text=Corpus._meta.get_field("penalty").help_text,
    )
    meaning = forms.BooleanField(
        label=MEANING, help_text=f"{MEANING_HELP} Switching it off deletes them.", required=False
    )


class WordVectorsForm(forms.Form):
    file = forms.FileField(label="Vectors", required=False, help_text="A .vec or .vec.gz file.")


class TextField(forms.CharField):
    """Keeps spaces as they are typed, and undoes the CRLF that a browser sends for each line break."""

    def __init__(self, label: str) -> None:
        widget = forms.Textarea({"rows": 3, "dir": "auto", "class": "sentence"})
        super().__init__(label=label, required=False, strip=False, widget=widget)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class SegmentForm(forms.Form):
    source = TextField("Source")
    target = TextField("Translation")
