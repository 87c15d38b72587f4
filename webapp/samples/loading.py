"""Imports the sample through the ordinary jobs, and suggests sentences to try on it."""

from pathlib import Path

from django.core.files import File
from django.db import transaction

from webapp.corpora.importing import start_import
from webapp.corpora.models import Corpus
from webapp.paraphrases.importing import start_rule_import
from webapp.paraphrases.models import ParaphraseSet
from webapp.projects.access import require_editor
from webapp.projects.models import Project, User

CORPUS_NAME = "Sample memory (model-written)"
SET_NAME = "Sample rules (model-written)"
MEMORY = Path(__file__).with_name("model-written-memory.tsv")
RULES = Path(__file__).with_name("model-written-rules.tsv")

Suggestion = tuple[str, str]

PARAPHRASE: Suggestion = (
    "Turn off the device before you clean the water tank.",
    "A match that sees through paraphrases",
)
COVERING: Suggestion = (
    "A tiny puppy is sleeping beside the snowman in front of the bakery early in the morning.",
    "No close match, but a few examples cover it: in form, by a subword and in meaning",
)
REPAIR: Suggestion = (
    "Please transfer 3,480.50 euros to our account within 10 days.",
    "Only the numbers differ, so the translation is repaired",
)
NEGATION: Suggestion = (
    "The glass jug is not suitable for the dishwasher.",
    "A close match that says the opposite gets a warning",
)


def suggestions_for(corpus: Corpus) -> list[Suggestion]:
    """Each is a sentence, and what it shows."""
    if corpus.name == CORPUS_NAME and corpus.uploads.filter(name=MEMORY.name, published=True).exists():
        return [PARAPHRASE, COVERING, REPAIR, NEGATION]
    return []


@transaction.atomic
def load_sample(user: User, project: Project) -> None:
    """Import whatever part of the sample the project neither has nor is waiting for."""
    require_editor(user, project)
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)  # A second click waits here.
    corpora = project.corpora.filter(name=CORPUS_NAME).exclude(stage=Corpus.Stage.DELETED)
    if not corpora.filter(uploads__name=MEMORY.name).exists():
        with MEMORY.open("rb") as file:
            start_import(user, project, CORPUS_NAME, File(file), source_language="en", target_language="de")
    sets = project.paraphrase_sets.filter(name=SET_NAME).exclude(stage=ParaphraseSet.Stage.DELETED)
    if rules := sets.first():
        rules.corpora.add(corpora.get())
    else:
        with RULES.open("rb") as file:
            start_rule_import(user, project, SET_NAME, File(file), language="en", corpora=[corpora.get()])
