"""One input, with what every covering method needs to know about it in the searched corpora."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, SupportsInt

import numpy as np

from retrieval.covering.options import CoverOptions
from retrieval.errors import InputError, MissingVectorsError
from retrieval.index.embedding import embed_text
from retrieval.index.index import Index
from retrieval.index.part import Part
from retrieval.index.stored import Stored
from retrieval.index.suffixes import longest_ngrams
from retrieval.kernels import Ints
from retrieval.paraphrases.rulebook import Rulebook
from retrieval.text.tokens import Tokens, is_punctuation, tokenise


class Searchable(NamedTuple):
    """A part with the rejected segments masked, and the input in its ids."""

    owner: Index
    part: Part
    ids: Ints

    def at(self, row: SupportsInt) -> Stored:
        return Stored(self.owner, self.part, int(row))


class Link(NamedTuple):
    """Tokens of the input, and the tokens of an example that stand for them."""

    start: int
    end: int
    example_start: int
    example_end: int


@dataclass(slots=True)
class Choice:
    """What a method chose, with the links in meaning that it found for each example."""

    examples: list[Stored]
    meanings: dict[Stored, list[Link]] = field(default_factory=dict)
    proven_fewest: bool | None = None
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Query:
    indexes: Sequence[Index]
    text: str
    options: CoverOptions
    rulebook: Rulebook

    @cached_property
    def tokens(self) -> Tokens:
        return tokenise(self.text)

    @property
    def words(self) -> list[str]:
        return self.tokens.words

    @cached_property
    def word_places(self) -> list[int]:
        """The places of the tokens other than punctuation."""
        return [place for place, word in enumerate(self.words) if not is_punctuation(word)]

    @cached_property
    def parts(self) -> list[Searchable]:
        rejected = np.array(self.options.rejected, np.int64)
        return [
            Searchable(
                index,
                part.without(rejected) if len(rejected) else part,
                part.source.vocabulary.encode(self.words),
            )
            for index in self.indexes
            for part in index.parts
        ]

    @cached_property
    def distances(self) -> list[Ints]:
        """For each part, room to remember its rows' distances to the input."""
        return [np.zeros(len(part.ids), np.int32) for _, part, _ in self.parts]

    @cached_property
    def pinned(self) -> list[Stored]:
        found = []
        for wanted in dict.fromkeys(self.options.pinned):
            places = [
                where.at(row)
                for where in self.parts
                for row in np.flatnonzero((where.part.ids == wanted) & where.part.live)
            ]
            if not places:
                raise InputError(f"The pinned segment {wanted} is not in the searched corpora.")
            found.append(places[0])
        return found

    @cached_property
    def longest(self) -> list[int]:
        """For each token, the length of the longest n-gram from there that a corpus holds."""
        lengths = np.zeros(len(self.words), np.int64)
        for _, part, ids in self.parts:
            np.maximum(
                lengths,
                longest_ngrams(part.source.rows.tokens, part.source.suffixes, part.live, ids),
                out=lengths,
            )
        return list(lengths.tolist())

    def neighbours(self, count: int) -> list[Stored]:
        """The segments nearest in meaning, by Sentence-BERT, one for each source."""
        embedded = [index for index in self.indexes if index.embedding.sentences]
        if not embedded:
            raise MissingVectorsError("This corpus has no sentence vectors yet.")
        found: dict[int, tuple[float, Stored]] = {}
        for index in embedded:
            vector, asked, live = embed_text(index.embedding.model, self.text), count, 0
            while live < count:  # Vectors of deleted and rejected segments take up some of the places.
                nearest = index.embedding.sentences.nearest(vector, asked)
                kept = {
                    key: (cosine, stored)
                    for key, cosine in nearest.items()
                    for stored in self._with_key(index, key)
                }
                live, asked = len(kept) if len(nearest) == asked else count, 4 * asked
            found |= kept
        return [stored for _, stored in sorted(found.values(), key=lambda item: -item[0])[:count]]

    def _with_key(self, index: Index, key: int) -> Iterator[Stored]:
        return (
            where.at(row)
            for where in self.parts
            if where.owner is index
            for row in where.part.rows_of(key)[:1]
        )
