import re
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval import Index
from retrieval.errors import InputError
from retrieval.index.part import Part
from retrieval.phrases import wildcards
from retrieval.phrases.concordance import concordance, renderings
from retrieval.phrases.search import find_phrases
from retrieval.records import Entry
from retrieval.text.tokens import words

WORD = st.sampled_from(["a", "b", "c", ","])
SOME = st.lists(WORD, min_size=2, max_size=3)
# Each element of a pattern, with the regular expression that it means.
LITERAL = WORD.map(lambda word: (word, f"{word} "))
ELEMENT = st.one_of(
    LITERAL,
    st.sampled_from([("?", r"\w "), ("...", r"(?:\w ){1,4}"), ("[b]", "(?:b )?")]),
    SOME.map(lambda some: (f"[{' '.join(some)}]", f"(?:{'|'.join(some)}) ")),
    SOME.map(lambda some: (f"{{{' '.join(some)}}}", f"(?:{'|'.join(map(' '.join, permutations(some)))}) ")),
)
PATTERN = st.tuples(st.lists(ELEMENT, max_size=2), LITERAL, st.lists(ELEMENT, max_size=1))
PARTS = st.lists(
    st.lists(st.tuples(st.lists(WORD, max_size=9), st.booleans()), min_size=1, max_size=6), max_size=3
)


@given(PARTS, PATTERN, st.sampled_from([1, 3, 1000]))
def test_counts_equal_a_naive_count_over_the_live_rows_of_every_part(batches, pattern, limit):
    parts = [
        Part.build([Entry(number, " ".join(row)) for number, (row, _) in enumerate(batch)]).without(
            np.flatnonzero([not is_live for _, is_live in batch])
        )
        for batch in batches
    ]
    written, meant = zip(*pattern[0], pattern[1], *pattern[2], strict=True)
    naive = Counter(
        tuple(row[start:end])
        for batch in batches
        for row, is_live in batch
        for end in range(len(row) + 1)
        for start in range(end)
        if is_live and re.fullmatch("".join(meant), " ".join(row[start:end]) + " ")
    )
    found = find_phrases(Index(parts, "en"), " ".join(written), limit=limit)
    assert [phrase.count for phrase in found.phrases] == sorted(naive.values(), reverse=True)[:limit]
    assert all(naive[tuple(words(phrase.text))] == phrase.count for phrase in found.phrases)
    assert (found.total, found.distinct) == (naive.total(), len(naive))


def listed(index, pattern, **options):
    return [
        (phrase.text, phrase.count, phrase.share)
        for phrase in find_phrases(index, pattern, **options).phrases
    ]


def test_phrases_ignore_letter_case_and_come_with_shares():
    index = Index.build(
        ["It depends on the day", "Depends on the hour", "depends upon the sea", "depends on the"]
    )
    assert listed(index, "DEPENDS ? the") == [("depends on the", 3, 0.75), ("depends upon the", 1, 0.25)]


def test_a_sign_can_be_escaped_and_an_alternative_can_be_a_compound():
    index = Index.build(["Why? A state-of-the-art tool", "why not a new tool"])
    assert listed(index, r"why\?") == [("why ?", 1, 1)]
    assert len(listed(index, "a [new state-of-the-art] tool")) == 2


def test_similar_words_come_from_the_corpus(field):
    assert {text for text, _, _ in listed(field, "results #show that")} == {
        "results show that",
        "results demonstrate that",
    }


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("? ...", "needs a word"),
        ("", "needs a word"),
        ("[a b", "no partner"),
        ("{a b c d e f g h i j k l m n o p}", "combinations"),
        ("a ... ... ... ... ...", "combinations"),
        ("a " * 25, "24 words"),
        ("a" * 301, "300 characters"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_cause(field, pattern, message):
    with pytest.raises(InputError, match=message):
        find_phrases(field, pattern)


def test_a_pattern_of_too_many_places_is_refused_before_any_is_read(field, monkeypatch):
    monkeypatch.setattr(wildcards, "MAX_PLACES", 100)
    monkeypatch.delattr(wildcards, "_fitting")
    with pytest.raises(InputError, match="too wide"):
        find_phrases(field, "the ...")


@pytest.mark.parametrize(
    ("order", "expected"), [("length", [2, 0, 1]), ("left", [2, 1, 0]), ("right", [0, 2, 1])]
)
def test_the_concordance_sorts_across_corpora_and_pages(order, expected):
    texts = ["zebra key apple pie", "an old key zoo gate", "key moon"]
    for searched in Index.build(texts), [Index.build(texts[:1]), Index.build(texts[1:])]:
        pages = [concordance(searched, "key", order=order, limit=1, offset=offset) for offset in range(3)]
        assert [page.lines[0].source for page in pages] == [texts[number] for number in expected]


def test_a_memory_gives_likely_translations_from_either_side():
    nouns = {"house": "Haus", "car": "Auto", "book": "Buch", "boat": "Boot"}
    adjectives = {"old": "altes", "new": "neues", "red": "rotes"}
    pairs = [(f"{a} {n}", f"{adjectives[a]} {nouns[n]}") for a in adjectives for n in nouns]
    memory = Index.build(*zip(*pairs, strict=True), target_language="de")
    assert [(found.text, found.share) for found in renderings(memory, "house")] == [("haus", 1)]
    assert renderings(memory, "rotes Auto", side="target")[0].text == "red car"
    assert len(listed(memory, "? haus", side="target")) == 3


@pytest.mark.parametrize(
    ("source", "phrase", "marked"),
    [("Print the invoice now", "Invoice", "invoice"), ("请先保存文件", "保存", "保存")],
)
def test_a_word_is_found_and_marked_within_its_segment(source, phrase, marked):
    [line] = concordance(Index.build([source]), phrase).lines
    assert [source[span.start : span.end] for span in line.source_spans] == [marked]
