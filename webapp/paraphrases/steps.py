"""The jobs that import rules, learn them from a corpus, and check them against it."""

from collections import Counter
from contextlib import suppress

from django.db import transaction
from filelock import Timeout

import retrieval
from retrieval.errors import InputError
from retrieval.formats.rules import read_rules
from retrieval.matching.usage import count_rule_use
from retrieval.paraphrases.checked import check_table
from webapp.corpora.access import corpora_of
from webapp.corpora.indexing import open_index
from webapp.corpora.models import Upload
from webapp.corpora.upkeep import current_corpus
from webapp.jobs.files import Stashed, discard, path_of
from webapp.jobs.models import ACTIVE
from webapp.jobs.turns import Turn
from webapp.locking import locked
from webapp.paraphrases.configuring import schedule_check
from webapp.paraphrases.editions import Draft, purge, sole_writer
from webapp.paraphrases.keys import key_of
from webapp.paraphrases.models import ParaphraseSet, RuleUse, Verdict
from webapp.paraphrases.removal import erase
from webapp.paraphrases.tables import paraphrases_for
from webapp.paraphrases.verdicts import new_verdict, revising

READING_SHARE = 0.65
BUSY = "Waiting for another job on the same rules"


def import_rules(
    turn: Turn, *, set_id: int, file: Stashed, both_ways: bool, corpus_ids: list[int], author: str
) -> bool:
    paraphrase_set = ParaphraseSet.objects.get(pk=set_id)
    if turn.job.cancellable:  # until it is published
        try:
            with sole_writer(paraphrase_set):
                _import(turn, paraphrase_set, file, both_ways, corpus_ids, author)
        except Timeout:
            return turn.wait(BUSY)
    discard(file)
    return True


def abandon_import_rules(turn: Turn, *, set_id: int, file: Stashed, **_: object) -> None:
    discard(file)
    paraphrase_set = ParaphraseSet.objects.get(pk=set_id)
    # Another import that is at work on the set has purged it before it began.
    with suppress(Timeout), sole_writer(paraphrase_set):
        purge(turn, paraphrase_set)
    with transaction.atomic():
        unpublished = ParaphraseSet.objects.select_for_update().get(pk=set_id, stage=ParaphraseSet.Stage.NEW)
        if not unpublished.jobs.filter(state__in=ACTIVE).exclude(pk=turn.job.pk).exists():
            erase(unpublished)


def learn_rules(turn: Turn, *, corpus_id: int) -> bool:
    corpus = current_corpus(corpus_id)
    rules = retrieval.learn_rules(open_index(corpus), progress=turn.stage("Learning", 0, 0.9))
    learned = ParaphraseSet.objects.filter(learned_from=corpus)
    if rules or learned.exists():
        with locked(corpus):
            details = {"name": f"Learned from {corpus}", "language": corpus.source_language}
            paraphrase_set, is_new = ParaphraseSet.objects.update_or_create(
                project=corpus.project, learned_from=corpus, defaults=details
            )
            if is_new:
                paraphrase_set.corpora.add(corpus)
        try:
            with sole_writer(paraphrase_set):
                draft = Draft(turn, paraphrase_set, replacing=True)
                draft.add(sorted(rules, key=lambda rule: -(rule.trust or 0)))
                draft.compile(turn.stage("Compiling", 0.9, 1))
                with draft.publishing():
                    turn.report(f"{draft.added:,} learned.", link=paraphrase_set.get_absolute_url())
        except Timeout:
            return turn.wait(BUSY)
    else:
        turn.report("None found. It takes different wordings that share a translation.")
    if corpus.paraphrase_sets.exists():
        schedule_check(corpus)
    return True


def check_rules(turn: Turn, *, corpus_id: int) -> bool:
    """Spares the first search the check of each table, and counts the uses that order the review."""
    corpus = current_corpus(corpus_id)
    index, tables = open_index(corpus), paraphrases_for([corpus])
    for done, table in enumerate(tables):
        turn.progress(0.5 * done / len(tables), "Checking")
        check_table(index, table)
    turn.progress(0.5, "Counting how often each rule fires")
    uses: Counter[int] = Counter()
    for sides, count in count_rule_use(index, tables).items():
        uses[key_of(*sides)] += count
    with locked(corpus):
        turn.confirm()
        corpus.rule_uses.all().delete()
        RuleUse.objects.bulk_create(RuleUse(corpus=corpus, key=key, count=n) for key, n in uses.items())
    turn.report(f"Rules that fire on its own segments: {len(uses):,}.")
    return True


def _import(
    turn: Turn,
    paraphrase_set: ParaphraseSet,
    file: Stashed,
    both_ways: bool,
    corpus_ids: list[int],
    author: str,
) -> None:
    draft = Draft(turn, paraphrase_set)
    progress = turn.stage("Reading", 0, READING_SHARE)
    reading = read_rules(path_of(file), name=file["name"], both_ways=both_ways, progress=progress)
    draft.add(reading)
    report = Upload(added=draft.added, present=draft.present, skipped=reading.skipped + draft.skipped).report
    if not draft.added + draft.present:
        raise InputError(f"{file['name']} holds no usable rules: {report} Check that it is the right file.")
    verdicts = [
        new_verdict(paraphrase_set, r.phrase, r.paraphrase, bool(r.verdict), author) for r in draft.judged
    ]
    draft.compile(turn.stage("Compiling", READING_SHARE, 1))
    with draft.publishing(), revising(paraphrase_set):
        # What people have decided here stands, whatever the file says.
        Verdict.objects.bulk_create(verdicts, batch_size=1000, ignore_conflicts=True)
        named = paraphrase_set.project.corpora.filter(pk__in=corpus_ids)
        paraphrase_set.corpora.add(
            *(corpus for corpus in named if paraphrase_set.suits(corpus.source_language))
        )
        for corpus in corpora_of(paraphrase_set.project).filter(paraphrase_sets=paraphrase_set):
            schedule_check(corpus)
        turn.report(report, link=paraphrase_set.get_absolute_url())
        # Written now, since a second attempt would find the rules published and have nothing to report.
        turn.held().update(note=turn.job.note, link=turn.job.link)
