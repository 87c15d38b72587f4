from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval import Index, cover
from retrieval.covering import fewest
from retrieval.covering.form import maximal_ngrams
from retrieval.covering.options import CoverOptions
from retrieval.covering.query import Query
from retrieval.covering.report import shared_ngrams
from retrieval.paraphrases.rulebook import as_rulebook
from tests.retrieval import slow

# Figure 3 of Liu and Lepage (2021).
INPUT = "Es el momento de que te sostengas por tus propios pies ."
CORPUS = [
    "Veré el momento de que ocurra .",
    "Ha llegado el momento de que ocurra .",
    "Algunas niñas no ven el momento de que lleguen .",
    "Es el momento de la verdad .",
    "El anciano se tropezó con sus propios pies .",
    "Antes de que te des cuenta, saldrás en los periódicos .",
    "Puedes ir a verlo con tus propios ojos .",
    "Tu mala memoria es por tus malos hábitos de escucha .",
    "Sostengo que la desviación del poder de los gobiernos .",
]


@given(slow.phrases(12), slow.phrases(12))
def test_the_shared_ngrams_are_those_inside_no_longer_one(text, example):
    query, stored = ([slow.WORDS.index(word) for word in side.split()] for side in (text, example))
    held = {
        (start, end): places[0]
        for start, end in combinations(range(len(query) + 1), 2)
        if (places := slow.places(query[start:end], stored))
    }
    assert shared_ngrams(np.array(query), np.array(stored)).tolist() == [
        [start, end, place, place + end - start]
        for (start, end), place in held.items()
        if (start - 1, end) not in held and (start, end + 1) not in held
    ]


def ngrams(indexes, text):
    return maximal_ngrams(Query(indexes, text, CoverOptions(), as_rulebook(())))


def test_the_ngrams_of_figure_3():
    assert [" ".join(ngram) for ngram in ngrams([Index.build(CORPUS)], INPUT)] == [
        "es el momento de",
        "el momento de que",
        "de que te",
        "por tus",
        "tus propios",
        "propios pies .",
    ]


def test_the_examples_of_figure_3():
    covering = cover(Index.build(CORPUS, language="es"), INPUT, method="cov-form")
    assert sorted(example.id for example in covering.examples) == [0, 3, 4, 5, 6, 7, 8]
    subwords = [
        INPUT[span.start : span.end] for span in covering.examples[-1].spans if span.kind == "subword"
    ]
    assert subwords == ["sosteng"]
    assert covering.coverage == pytest.approx((10 + 7 / 9) / 11)


@given(slow.corpora(), slow.corpora(), slow.phrases(12))
def test_the_ngrams_equal_algorithm_1(first, second, text):
    assert ngrams([Index.build(first), Index.build(second)], text) == slow.algorithm_1(
        text.split(), first + second
    )


@given(slow.corpora(), slow.phrases(12))
def test_cov_form_holds_every_ngram_with_no_example_to_spare(sources, text):
    examples = [example.source for example in cover(Index.build(sources), text, method="cov-form").examples]
    wanted = slow.algorithm_1(text.split(), sources)
    assert slow.algorithm_1(text.split(), examples) == wanted
    assert all(
        slow.algorithm_1(text.split(), rest) != wanted
        for rest in combinations(examples, max(len(examples) - 1, 0))
        if examples
    )


def test_a_subword_is_placed_by_the_letters_as_written():
    text = "die Großstadtluft"
    [example] = cover(Index.build(["Eine GROSSSTADT"], language="de"), text, method="cov-form").examples
    [span] = example.spans
    assert (text[span.start : span.end], example.source[span.example_start : span.example_end]) == (
        "Großstadt",
        "GROSSSTADT",
    )


@given(st.lists(slow.phrases(3), min_size=1, max_size=8), slow.phrases(10))
def test_fewest_equals_trying_every_set(sources, text):
    wanted = set(text.split()) & set(" ".join(sources).split())
    covering = cover([Index.build(sources[:3]), Index.build(sources[3:])], text, method="fewest")
    sizes = (
        size
        for size in range(7)
        for chosen in combinations(sources, size)
        if wanted <= set(" ".join(chosen).split())
    )
    assert (len(covering.examples), covering.proven_fewest) == (next(sizes), True)
    assert {text[span.start : span.end] for span in covering.uncovered} == set(text.split()) - wanted


def test_fewest_prefers_long_spans():
    index = Index.build(["cc bb aa", "aa bb cc dd", "bb aa cc"])
    assert [example.id for example in cover(index, "aa bb cc", method="fewest").examples] == [1]


def test_fewest_says_when_its_limit_stopped_the_proof():
    words = [f"w{number}" for number in range(110)]
    sources = [" ".join(pair) for pair in combinations(words, 2)]
    assert len(sources) > fewest.COLUMN_LIMIT
    covering = cover(Index.build(sources), " ".join(words), method="fewest")
    assert (covering.proven_fewest, covering.coverage) == (False, 1)
    assert "limit" in covering.notes[0]
