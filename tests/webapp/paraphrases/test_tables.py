"""Which rules a search gets, and how people's verdicts bear on them."""

import shutil

import pytest

import retrieval
from retrieval.errors import InputError
from retrieval.records import Rule
from webapp.corpora.removal import start_deletion
from webapp.jobs.queue import start_job
from webapp.paraphrases import verdicts
from webapp.paraphrases.access import find_set
from webapp.paraphrases.configuring import choose_sets
from webapp.paraphrases.models import ParaphraseSet, StoredRule
from webapp.paraphrases.removal import start_set_deletion
from webapp.paraphrases.tables import paraphrases_for
from webapp.paraphrases.verdicts import judge, replace_rule

BUYER = ("buyer", "purchaser")


@pytest.fixture
def learn(corpus, run_jobs, monkeypatch):
    """Runs the learning job as if the memory yielded these rules, and returns the learned set."""

    def run(*pairs):
        monkeypatch.setattr(
            retrieval, "learn_rules", lambda *_, **__: [Rule(*pair, trust=0.6) for pair in pairs]
        )
        start_job("learn_rules", corpus.project, "Learn", corpus_id=corpus.pk)
        run_jobs()
        return ParaphraseSet.objects.get(learned_from=corpus)

    return run


def test_only_default_sets_are_used_unless_others_are_named(terms, import_rules, rules_used):
    other = import_rules("fee\tcharge\n", "Other")
    sentence = "The purchaser pays the charge"
    assert rules_used(sentence) == [BUYER]
    assert rules_used(sentence, [other]) == [("fee", "charge")]
    assert rules_used(sentence, []) == []


def test_a_warm_search_costs_one_query(terms, corpus, owner, django_assert_num_queries):
    judge(owner, terms, "fee", "charge", True)
    first = paraphrases_for([corpus])
    with django_assert_num_queries(1):
        assert paraphrases_for([corpus]) == first


def test_a_verdict_holds_from_the_next_search_and_can_be_taken_back(terms, owner, rules_used):
    assert rules_used() == [BUYER]
    judge(owner, terms, " Buyer", "PURCHASER", False)
    assert rules_used() == []
    judge(owner, terms, *BUYER, None)
    assert rules_used() == [BUYER]


def test_an_edit_replaces_the_rule_and_outlives_another_import(terms, owner, import_rules, rules_used):
    replace_rule(owner, terms, BUYER, ("buyer", "customer"))
    import_rules("phrase\tparaphrase\tverdict\nbuyer\tpurchaser\taccepted\n")
    assert rules_used() == []
    assert rules_used("The customer pays the fee") == [("buyer", "customer")]


def test_a_refused_edit_keeps_the_old_rule(terms, owner, rules_used):
    with pytest.raises(InputError, match="must differ"):
        replace_rule(owner, terms, BUYER, ("buyer", "Buyer"))
    assert rules_used() == [BUYER]


def test_the_latest_verdict_wins_across_sets(terms, import_rules, corpus, owner, rules_used):
    other = import_rules("buyer\tpurchaser\n", "Other", corpora=[corpus])
    judge(owner, other, *BUYER, True)
    judge(owner, terms, *BUYER, False)
    assert rules_used() == []
    judge(owner, other, *BUYER, True)
    assert rules_used() == [BUYER]


def test_verdicts_hold_for_named_sets_but_bring_no_rules_into_them(terms, import_rules, owner, rules_used):
    other = import_rules("buyer\tpurchaser\n", "Other")
    judge(owner, terms, *BUYER, False)
    judge(owner, terms, "fee", "charge", True)
    assert rules_used("The purchaser pays the charge", [other]) == []


def test_verdicts_past_the_limit_are_refused(terms, owner, monkeypatch):
    monkeypatch.setattr(verdicts, "MAX_VERDICTS", 1)
    with pytest.raises(InputError, match="at most"):
        judge(owner, terms, "fee", "charge", True, both_ways=True)
    assert not terms.verdicts.exists()


def test_learned_rules_are_used_by_default_and_replaced_whole(learn, rules_used):
    learn(BUYER)
    assert rules_used() == [BUYER]
    learn(("fee", "charge"))
    assert rules_used("The purchaser pays the charge") == [("fee", "charge")]
    assert learn().size == StoredRule.objects.count() == 0
    assert rules_used("The purchaser pays the charge") == []


def test_verdicts_outlive_relearning(learn, owner, rules_used):
    learned = learn(BUYER, ("fee", "charge"))
    judge(owner, learned, *BUYER, False)
    judge(owner, learned, "fee", "charge", True)
    learn(BUYER)
    assert rules_used("The purchaser pays the charge") == [("fee", "charge")]


def test_learned_rules_stay_switched_off(learn, owner, corpus, rules_used):
    learned = learn(BUYER)
    with pytest.raises(InputError, match="Switch them off"):
        start_set_deletion(owner, learned)
    choose_sets(owner, corpus, [])
    learn(BUYER)
    assert rules_used() == []


def test_learned_rules_go_with_their_corpus(learn, owner, corpus, run_jobs):
    folder = learn(BUYER).folder
    start_deletion(owner, corpus)
    with pytest.raises(InputError, match="no paraphrase set"):
        find_set("Learned from Memory")
    run_jobs()
    assert not StoredRule.objects.exists()
    assert not folder.exists()


@pytest.mark.parametrize("harm", ["lost", "cut short"])
def test_a_table_is_compiled_again_when_it_is(harm, terms, rules_used):
    if harm == "lost":
        shutil.rmtree(terms.folder)
    for path in terms.folder.rglob("*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[:-100])
    assert rules_used() == [BUYER]


def test_a_named_set_in_another_language_is_refused(import_rules, corpus):
    with pytest.raises(InputError, match="are in fr"):
        paraphrases_for([corpus], [import_rules("grand\tgros\n", language="fr")])
