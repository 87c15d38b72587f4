import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.text.tokens import join_words, tokenise, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("L’homme paid 1,000.", ["l", "'", "homme", "paid", "1", ",", "000", "."]),
        ("Total: %s of {count} at 50%off", ["total", ":", "%s", "of", "{count}", "at", "50", "%", "off"]),
        ('Turn <g id="1">left</g>', ["turn", '<g id="1">', "left", "</g>"]),
        ('<bpt i="1">&lt;b&gt;</bpt>Go', ['<bpt i="1">&lt;b&gt;</bpt>', "go"]),
        ("if a <b and c> d", ["if", "a", "<", "b", "and", "c", ">", "d"]),
        ("नमस्ते दुनिया", ["नमस्ते", "दुनिया"]),
        ("不可以打开盖子", ["不", "可以", "打开", "盖子"]),
        ("Grö\u00adße\u200bzwei\0drei", ["grösse", "zwei", "drei"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_offsets_count_code_points():
    assert tokenise("🙂 𠮷保存 good").offsets == [(0, 1), (2, 3), (3, 5), (6, 10)]


@given(st.text(st.characters() | st.sampled_from("<>/%{} a保")))
def test_any_text_gives_ordered_tokens_that_are_not_empty(text):
    tokens = tokenise(text)
    assert tokens.words == words(text)
    assert all(tokens.words)
    bounds = [bound for offsets in tokens.offsets for bound in offsets]
    assert bounds == sorted(bounds)


@given(st.text(st.sampled_from([*map(chr, [*range(0x600), *range(0x2000, 0x2100)]), *"a1 " * 300])))
def test_text_is_read_alike_with_and_without_a_placeholder_after_it(text):
    alone, followed = tokenise(text), tokenise(f"{text}\0%s")
    assert (alone.words, alone.offsets) == (followed.words[:-1], followed.offsets[:-1])


@pytest.mark.parametrize("text", ["the board's by-laws, and", "可以打开"])
def test_joined_words_read_as_written(text):
    assert join_words(words(text)) == text
