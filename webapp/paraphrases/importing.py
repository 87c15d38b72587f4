"""Starting an import of rules: what can be refused at once is, and the rest is left to a job."""

from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.db import transaction

from retrieval.errors import InputError
from retrieval.text.languages import normalise_language
from webapp.corpora.models import Corpus
from webapp.corpora.sent_files import receiving
from webapp.jobs.models import Job
from webapp.jobs.queue import start_job
from webapp.paraphrases.configuring import check_use, checked_set_name
from webapp.paraphrases.models import ParaphraseSet
from webapp.projects.access import require_editor
from webapp.projects.models import Project, User


def start_rule_import(
    user: User,
    project: Project,
    name: str,
    file: File[Any],
    *,
    language: str = "",
    both_ways: bool = True,
    corpora: Sequence[Corpus] = (),
) -> Job:
    """Import into the set `name`, which is made if need be. The job's arguments hold its `set_id`.

    Once the rules are in, `corpora` use the set by default.
    """
    require_editor(user, project)
    live = project.paraphrase_sets.exclude(stage=ParaphraseSet.Stage.DELETED)
    if live.filter(name=name.strip(), learned_from__stage=Corpus.Stage.READY).exists():
        raise InputError(
            f"“{name}” is replaced whenever its corpus is learned again. Import into another set."
        )
    name, language = checked_set_name(name), language and normalise_language(language)
    with receiving(file) as sent, transaction.atomic():
        paraphrase_set, _ = live.select_for_update().get_or_create(
            project=project,
            name=name,
            learned_from=None,
            defaults={"language": language, "stage": ParaphraseSet.Stage.NEW},
        )
        if language and not paraphrase_set.suits(language):
            raise InputError(
                f"“{name}” is in {paraphrase_set.language}, not {language}. Import into another set."
            )
        for corpus in corpora:
            check_use(paraphrase_set, corpus)
        return start_job(
            "import_rules",
            project,
            f"Import {sent.name} into {name}",
            set_id=paraphrase_set.pk,
            file=sent.files[0],
            both_ways=both_ways,
            corpus_ids=[corpus.pk for corpus in corpora],
            author=user.username,
        )
