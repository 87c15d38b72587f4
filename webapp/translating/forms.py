from typing import Any

from django import forms

from retrieval.translating.bands import BANDS, MAX_WEIGHT
from retrieval.translating.filling_options import FillOptions
from webapp.corpora.forms import CorpusChoices
from webapp.corpora.models import Corpus
from webapp.projects.models import Project
from webapp.translating.access import memories_of
from webapp.translating.reports import band_name


class MemoryChoice(forms.ModelChoiceField[Corpus]):
    def label_from_instance(self, obj: Corpus) -> str:
        return f"{obj.name} ({obj.languages})"


class MemoryChoices(CorpusChoices, MemoryChoice):
    pass


class ProjectForm(forms.Form):
    """Offers the project's memories."""

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        memories = memories_of(project)
        for name, field in list(self.fields.items()):
            if isinstance(field, MemoryChoice):
                field.queryset = memories
            # With one memory there is nothing to choose, and none to add.
            if name == "memory" and len(memories) == 1:
                field.initial = memories[0]
            if name == "also" and len(memories) < 2:
                del self.fields[name]


class MemoriesForm(ProjectForm):
    memory = MemoryChoice(None, help_text="The segments that you confirm go into this memory, and no other.")
    also = MemoryChoices(
        None,
        label="Also search",
        required=False,
        help_text="These are only read. They need the same languages.",
    )


class NewDocumentForm(MemoriesForm):
    file = forms.FileField(help_text="XLIFF (Trados and memoQ too), PO, DOCX or plain text.")
    new_memory = forms.CharField(
        label="Or write to a new memory",
        max_length=100,
        required=False,
        help_text="A name, for a new client. The memory chosen above is then only read.",
    )
    sentences = forms.NullBooleanField(
        label="Segments",
        required=False,
        help_text="XLIFF and PO bring their own.",
        widget=forms.Select(
            choices=[
                ("", "Sentences in a DOCX, lines in a text file"),
                (True, "Sentences"),
                (False, "Paragraphs or lines"),
            ]
        ),
    )
    pretranslate = forms.BooleanField(
        label="Pre-translate",
        required=False,
        initial=True,
        help_text="Fills empty segments where that is safe.",
    )
    field_order = ["file", "memory", "new_memory", "also"]


class FillForm(forms.Form):
    threshold = forms.IntegerField(
        label="Lowest match to fill in (%)", min_value=50, max_value=100, initial=FillOptions().percent
    )


class WeightsForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for band in BANDS:
            field = self.fields[band] = forms.FloatField(min_value=0, max_value=MAX_WEIGHT)
            field.widget.attrs["aria-label"] = f"Weight of {band_name(band)}, in percent"


class AddressForm(ProjectForm):
    name = forms.CharField(max_length=100, help_text="Who or what will use it.")
    memories = MemoryChoices(None, help_text="Whoever has the address can read these.")
