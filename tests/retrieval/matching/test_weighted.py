import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retrieval import Index, Rule, match, match_many
from retrieval.index.part import Part
from retrieval.matching.overlap import BLOCK_ROWS
from retrieval.paraphrases.table import RuleTable
from retrieval.records import Entry
from tests.retrieval import slow

trusts = slow.rule_lists.flatmap(
    lambda rules: st.fixed_dictionaries(dict.fromkeys(rules, st.sampled_from([0.1, 0.5, 0.95, 1.0])))
)


def assert_equal_to_a_slow_search(index, sources, text, trusts, threshold, limit):
    rules = [Rule(*sides, trust=trust) for sides, trust in trusts.items()]
    slow_scores = sorted((slow.weighted_score(text, source, trusts) for source in set(sources)), reverse=True)
    found = match(index, text, paraphrases=rules, threshold=threshold, limit=limit)
    assert [row.score for row in found] == pytest.approx(
        [score for score in slow_scores if score >= threshold - 1e-9][:limit]
    )
    assert [row.plain_score for row in found] == [slow.plain_score(text, row.source) for row in found]
    assert all(bool(row.paraphrases) == (row.score > row.plain_score) for row in found)


@settings(max_examples=500)
@given(slow.corpora(), slow.phrases(9), trusts, st.sampled_from([0, 0.5, 0.7, 0.9]), st.integers(1, 8))
def test_weighted_equals_a_slow_search_of_every_segment(sources, text, trusts, threshold, limit):
    assert_equal_to_a_slow_search(Index.build(sources), sources, text, trusts, threshold, limit)


@settings(max_examples=25)
@given(slow.phrases(140, 60), trusts, st.randoms(use_true_random=False), st.sampled_from([0.6, 0.8, 0.9]))
def test_weighted_equals_a_slow_search_beyond_one_machine_word(text, trusts, chance, threshold):
    sources = []
    for _ in range(3):
        source = f"{text} "
        for phrase, paraphrase in trusts:
            source = source.replace(f"{paraphrase} ", f"{phrase} ", chance.randint(0, 6))
        sources.append(source.replace("ba ", "", chance.randint(0, 6)).strip() or "ba")
    assert_equal_to_a_slow_search(Index.build(sources), sources, text, trusts, threshold, 3)


@given(slow.corpora(most=20), st.lists(slow.phrases(9, 0), max_size=6), trusts, st.integers(1, 4))
def test_a_batch_over_several_parts_equals_single_searches_of_one(sources, texts, trusts, limit):
    rules, entries = [Rule(*sides, trust=trust) for sides, trust in trusts.items()], [*enumerate(sources)]
    tables = [RuleTable.build(rules[::2]), RuleTable.build(rules[1::2])]
    parts = [Part.build([Entry(*entry) for entry in entries[first::3]]) for first in range(3)]
    whole, options = Index.build(sources), {"paraphrases": tables, "limit": limit, "threshold": 0.3}
    assert match_many(Index(parts, "en"), texts, workers=2, **options) == [
        match(whole, text, **options) for text in texts
    ]


def test_weighted_equals_a_slow_search_over_several_blocks_with_common_and_rare_words():
    chance = random.Random(1)

    def phrase(most):
        return " ".join(chance.choices(slow.WORDS, [300, 200, 100, 20, 1, 0.5], k=chance.randint(1, most)))

    sources = [phrase(7) for _ in range(BLOCK_ROWS + 500)]
    index = Index.build(sources)
    for _ in range(8):
        text, rare = phrase(7), chance.choice(slow.WORDS[3:])
        sides = [(phrase(3), phrase(2)) for _ in range(5)] + [(rare, text[-2:]), (f"ba {rare}", "ce")]
        trusts = {pair: chance.choice([0.3, 0.9]) for pair in sides if pair[0] != pair[1]}
        assert_equal_to_a_slow_search(index, sources, text, trusts, 0.6, 40)


def test_a_rule_costs_its_distance_less_its_trust():
    index = Index.build(["I would like to thank you"])
    [found] = match(index, "I wish to thank you", paraphrases=[Rule("would like", "wish", trust=0.75)])
    assert (found.score, found.plain_score, found.kind) == (pytest.approx(5.5 / 6), 4 / 6, "paraphrase")


def test_no_filter_loses_a_match_that_shares_no_word():
    rules = [Rule("purchaser", "buyer", verdict=True), Rule("remits", "pays", verdict=True)]
    assert match(Index.build(["purchaser remits"]), "buyer pays", paraphrases=rules)[0].score == 1


@pytest.mark.parametrize(
    ("source", "text", "rule", "warnings"),
    [
        ("See section 8", "See section 9", ("8", "9"), ["number"]),
        ("Wait for two days", "Wait for three days", ("two days", "three days"), ["number"]),
        ("It is due in March", "It is due in April", ("march", "april"), ["number"]),
        ("A change of -5 degrees", "A change of 5 degrees", ("of -", "of"), ["number"]),
        ("It is not safe here", "It is quite safe here", ("not", "quite"), ["negation"]),
        ("The court may order it", "The court shall order it", ("may", "shall"), ["modal"]),
        ("They have to leave now", "They want to leave now", ("have to", "want to"), ["modal"]),
        ("Now copy %s there", "Now copy %d there", ("%s", "%d"), ["placeholder"]),
        ("The buyer pays the fee", "The seller pays the fee", ("buyer", "seller"), []),
    ],
)
def test_not_even_an_approved_rule_changes_what_matters(source, text, rule, warnings):
    [found] = match(Index.build([source]), text, paraphrases=[Rule(*rule, verdict=True)])
    assert (found.paraphrases, found.score, found.warnings) == ([], found.plain_score, warnings)


def test_a_negation_inside_a_chinese_word_is_guarded():
    index = Index.build(["这个盖子能打开"], language="zh")
    assert (
        match(index, "这个盖子不能打开", paraphrases=[Rule("能", "不能", verdict=True)])[0].paraphrases == []
    )


def test_a_tie_for_first_place_goes_to_the_translation_that_the_others_agree_with():
    targets = ["ferme la porte rouge", "ferme la porte verte", "ferme la porte"]
    for stray in range(3):
        index = Index.build(
            ["shut the red door", "shut the green door", "shut the back door"],
            [*targets[:stray], "voir annexe", *targets[stray + 1 :]],
        )
        assert match(index, "shut the front door", limit=1)[0].id != stray


def test_numbers_are_repaired_in_the_targets_format():
    index = Index.build(
        ["The fee is 1,200.50 euros"], ["Die Gebühr beträgt 1.200,50 Euro"], target_language="de"
    )
    assert (
        match(index, "The fee is 3,400.75 euros", threshold=0.3)[0].repaired
        == "Die Gebühr beträgt 3.400,75 Euro"
    )
