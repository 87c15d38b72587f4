"""From a pattern to the phrases that fit it, the commonest first."""

from retrieval.errors import InputError
from retrieval.index.index import Searched, as_indexes
from retrieval.phrases.counts import Counts, SideName
from retrieval.phrases.patterns import MAX_PHRASES, shapes_of
from retrieval.phrases.results import Phrase, Phrases
from retrieval.phrases.usage import editor_of
from retrieval.phrases.wildcards import tally
from retrieval.text.tokens import join_words

SIMILAR_WORDS = 11


def find_phrases(searched: Searched, pattern: str, *, side: SideName = "source", limit: int = 50) -> Phrases:
    """`?` is one word, `...` several, `[a b]` alternatives, `{a b}` any order and `#word` similar words."""
    if side not in ("source", "target") or not 1 <= limit <= MAX_PHRASES:
        raise InputError(f"Search the source or the target, for 1 to {MAX_PHRASES:,} phrases.")
    counts = Counts(as_indexes(searched), side)
    shapes = shapes_of(pattern, lambda word: editor_of(counts).alike(word, SIMILAR_WORDS))
    found, total, distinct = tally(counts, shapes, limit)
    return Phrases(
        pattern, [Phrase(join_words(words), count, count / total) for words, count in found], total, distinct
    )
