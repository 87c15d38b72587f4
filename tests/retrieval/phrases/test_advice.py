import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval import Index
from retrieval.phrases.advice import check, recommend
from retrieval.phrases.inflections import Inflections
from retrieval.phrases.prose import OPAQUE, Prose
from retrieval.phrases.search import find_phrases
from tests.field import STRIKING, sentences

SOUND = "The parser depends on the size of the speech data."


def accepted(index, text):
    [suggestion] = check(index, text).suggestions
    return text[: suggestion.start] + suggestion.alternatives[0].text + text[suggestion.end :]


@pytest.mark.parametrize(
    "draft",
    [
        "The parser depends of the size of the speech data.",
        "The parser depend on the size of the speech data.",
        "The parser depends on size of the speech data.",
        "The parser depends the size of the speech data.",
        "The parser depends on the size of the data speech.",
        "The parser depends on the size of the the speech data.",
        "Parser depends on the size of the speech data.",
    ],
)
def test_the_first_alternative_mends_a_fault(field, draft):
    assert accepted(field, draft) == SOUND


def test_the_next_word_decides_between_a_and_an():
    index = Index.build([sentence.replace(" a encoder", " an encoder") for sentence in sentences()])
    draft = "This parser consists of a encoder for news."
    assert accepted(index, draft) == draft.replace(" a ", " an ")


def test_sound_sentences_get_no_suggestion(field):
    unseen = sentences(700)[600:700]
    assert sum(bool(check(field, sentence).suggestions) for sentence in unseen) <= 1


def test_an_alternative_has_its_true_count_and_marked_examples(field):
    best = check(field, SOUND.replace(" on ", " of ")).suggestions[0].alternatives[0]
    assert "depends on" in best.phrase
    assert best.count == sum(best.phrase in sentence.lower() for sentence in sentences())
    assert best.instead_count == 0
    line = best.examples[0]
    assert line.source[line.source_spans[0].start : line.source_spans[0].end].lower() == best.phrase


def test_a_term_that_the_corpus_lacks_is_not_seen_and_not_wrong(field):
    text = SOUND.replace("parser", "quaternion")
    found = check(field, text)
    assert found.suggestions == []
    assert [text[shade.start : shade.end] for shade in found.shades if shade.level == "unseen"] == [
        "quaternion"
    ]


def test_common_phrases_and_words_that_never_meet_are_shaded(field):
    text = "In this paper we focus on the the data."
    shades = {shade.level: text[shade.start : shade.end] for shade in check(field, text).shades}
    assert shades["rare"] == "the the"
    text = "It is the size and depends on the quality of the data."
    assert any(shade.level == "common" and shade.count > 50 for shade in check(field, text).shades)


@pytest.mark.parametrize(
    "markup",
    [
        "$x depends of the y$",
        r"\(a depends of the b\)",
        r"\cite[depends of the]{key}",
        r"\mycommand{depends {of} the}",
        "\\begin{equation}\n a depends of the b\n\\end{equation}",
        "(Liu and Lepage, 2021; Gupta et al., 2016)",
        "Gupta et al. (2016)",
        "[3, 5-7]",
        "[see @liu, p. 3]",
        "`depends of the`",
        "https://example.org/depends_of/the",
    ],
)
def test_markup_is_one_opaque_token_and_is_left_alone(field, markup):
    assert Prose.of(f"a {markup} b").words == ["a", OPAQUE, "b"]
    found = check(field, f"The parser {markup} depends on the size of the speech data.")
    assert found.suggestions == []
    assert all(shade.level != "unseen" for shade in found.shades)


def test_prose_inside_emphasis_is_checked_and_comments_are_not(field):
    draft = "The 😀 parser \\emph{depends of} the size of the speech data. % it depends of the day"
    assert accepted(field, draft) == draft.replace("{depends of}", "{depends on}")


def test_prices_and_percentages_are_prose():
    assert OPAQUE not in Prose.of("It costs $5 or $10, or 5% more.").words
    assert Prose.of("about 5 % of all").words[-1] == "all"


@pytest.mark.parametrize("marker", ["<*>", "???", "___"])
def test_a_gap_is_filled(field, marker):
    assert accepted(field, SOUND.replace("depends on", marker)) == SOUND


def test_a_long_rare_run_is_borrowed_and_a_stock_phrase_is_not(field):
    text = "We saw how weary lexicographers quietly alphabetised every forgotten proverb during one night."
    [borrowing] = check(field, text).borrowings
    assert text[borrowing.start : borrowing.end].split()[::8] == ["weary", "one"]
    assert [line.source for line in borrowing.lines] == [STRIKING]
    # These occur once each, but every stretch of them is well used.
    assert not any(check(field, own).borrowings for own in sentences() if "depends" in own)


def test_recommendations_cover_the_draft_and_bring_the_right_wording(field):
    covering = recommend(field, r"Parser depend of size $n$ in humour data \cite{a}.")
    assert len(covering.examples) == 3
    assert any(" on the size of the humour data" in example.source for example in covering.examples)
    assert all(covering.input[span.start] not in "$\\" for span in covering.words)


def test_inflections_are_found_in_any_language():
    known = {stem + ending for stem in ("kirja", "koira", "kissa", "kukka") for ending in ("", "ssa", "lle")}
    assert set(Inflections.learn(known).of("kirjassa", known)) == {"kirja", "kirjalle"}


@pytest.mark.parametrize("corpus", [[], [""], ["."], ["One"], ["a b", "b a", "猫が好きです。"]])
def test_a_tiny_corpus_gives_advice_without_failing(corpus):
    index = Index.build(corpus)
    assert [found.kind for found in check(index, "One ??? of a b").suggestions] in ([], ["gap"])
    assert find_phrases(index, "#a b").total == corpus.count("a b")
    assert len(recommend(index, "One a").examples) <= len(corpus)


@given(
    st.lists(
        st.sampled_from([*"${}\\%~ -'\nß😀", "of ", "the ", "depends ", "???", r"\emph{", "İ"]), max_size=14
    )
)
def test_suggestions_never_overlap_markup_or_each_other(field, pieces):
    found = check(field, "".join(pieces))
    spans = sorted((span.start, span.end) for span in [*found.suggestions, *found.protected])
    edges = [0, *(edge for span in spans for edge in span), len(found.input)]
    assert edges == sorted(edges)
