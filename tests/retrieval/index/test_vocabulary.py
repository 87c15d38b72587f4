from hypothesis import given
from hypothesis import strategies as st

from retrieval.index.vocabulary import Vocabulary

words = st.lists(st.text("abé保\ud800", max_size=3), max_size=60)


@given(words, words)
def test_words_get_the_ids_that_a_dictionary_would_give(stored, asked):
    ids = {word: number for number, word in enumerate(dict.fromkeys(["", *stored]))}
    vocabulary = Vocabulary.of(ids)
    assert len(vocabulary) == len(ids)
    assert vocabulary.encode(asked).tolist() == [ids.get(word, -1) for word in asked]
