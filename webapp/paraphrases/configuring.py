"""Making a set, renaming it, and choosing the corpora that use it by default."""

from collections.abc import Iterable

from django.db import IntegrityError, transaction

from retrieval.errors import InputError
from retrieval.text.languages import normalise_language
from webapp.corpora.access import corpora_of
from webapp.corpora.configuring import checked_name
from webapp.corpora.models import Corpus
from webapp.jobs.models import Job
from webapp.jobs.queue import ensure_job
from webapp.paraphrases.access import sets_of
from webapp.paraphrases.models import ParaphraseSet
from webapp.paraphrases.tables import check_language
from webapp.projects.access import require_editor
from webapp.projects.models import Project, User


@transaction.atomic
def create_set(
    user: User, project: Project, name: str, language: str = "", corpora: Iterable[Corpus] = ()
) -> ParaphraseSet:
    """An empty set, to be filled rule by rule."""
    paraphrase_set = ParaphraseSet(project=project)
    configure_set(user, paraphrase_set, name, language, corpora)
    return paraphrase_set


@transaction.atomic
def configure_set(
    user: User,
    paraphrase_set: ParaphraseSet,
    name: str | None = None,
    language: str | None = None,
    corpora: Iterable[Corpus] | None = None,
) -> None:
    require_editor(user, paraphrase_set.project)
    before = paraphrase_set.name, paraphrase_set.language
    if name is not None and (name != paraphrase_set.name or not name):
        paraphrase_set.name = checked_set_name(name)
    if language is not None:
        paraphrase_set.language = language and normalise_language(language)
    if paraphrase_set.learned_from and (paraphrase_set.name, paraphrase_set.language) != before:
        raise InputError("Learned rules take their name and language from their corpus.")
    try:
        with transaction.atomic():
            paraphrase_set.save(update_fields=["name", "language"] if paraphrase_set.pk else None)
    except IntegrityError:
        raise InputError(f"This project already has a paraphrase set named “{paraphrase_set}”.") from None
    users = set(paraphrase_set.corpora.filter(stage=Corpus.Stage.READY))
    chosen = users if corpora is None else set(corpora)
    for corpus in chosen:
        check_use(paraphrase_set, corpus)
    paraphrase_set.corpora.set(chosen)
    for corpus in chosen - users:
        schedule_check(corpus)


@transaction.atomic
def choose_sets(user: User, corpus: Corpus, sets: Iterable[ParaphraseSet]) -> None:
    """Make these the corpus's default sets."""
    require_editor(user, corpus.project)
    chosen = set(sets)
    for each in chosen:
        check_use(each, corpus)
    corpus.paraphrase_sets.set(chosen)
    schedule_check(corpus)


def checked_set_name(name: str) -> str:
    return checked_name(name, "paraphrase set")


def corpora_for(paraphrase_set: ParaphraseSet) -> list[Corpus]:
    """The corpora that could use a set, those that do so by default first."""
    if paraphrase_set.learned_from:
        return [paraphrase_set.learned_from]
    users = set(paraphrase_set.corpora.all())
    suited = (
        each for each in corpora_of(paraphrase_set.project) if paraphrase_set.suits(each.source_language)
    )
    return sorted(suited, key=lambda corpus: corpus not in users)


def sets_for(corpus: Corpus) -> list[ParaphraseSet]:
    """The sets that a corpus could use by default."""
    own = (each for each in sets_of(corpus.project) if each.learned_from in (None, corpus))
    return [each for each in own if each.suits(corpus.source_language)]


def check_use(paraphrase_set: ParaphraseSet, corpus: Corpus) -> None:
    if paraphrase_set.project_id != corpus.project_id:
        raise InputError(f"“{paraphrase_set}” and “{corpus}” are in different projects.")
    if paraphrase_set.learned_from not in (None, corpus):
        raise InputError(
            f"“{paraphrase_set}” serves its own corpus. Export it, and import it for “{corpus}”."
        )
    check_language(paraphrase_set, corpus)


def schedule_check(corpus: Corpus) -> Job:
    return ensure_job(
        "check_rules", corpus.project, f"Check paraphrases against {corpus}", corpus_id=corpus.pk
    )
