"""A stored segment with its tokens and word alignment, to mark a phrase on one side and on the other."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from retrieval.index.index import Index
from retrieval.index.part import Part
from retrieval.kernels import Flags
from retrieval.records import Line, Span
from retrieval.text.tokens import Tokens, is_punctuation, tokenise

# Aligning takes the product of the two lengths, and says little about texts longer than this.
_LONGEST_ALIGNED = 500


@dataclass(frozen=True, eq=False)
class AlignedPair:
    source: Tokens
    target: Tokens
    align: Callable[[], Flags]
    """Says for each token of the source and of the target whether they are linked."""

    def in_target(self, source_places: Iterable[int]) -> list[Span]:
        """The words of the target that confidently translate these tokens of the source."""
        links = self._links
        return spans_of(self.target, {column for row in source_places for column in links.get(row, ())})

    def in_source(self, target_places: Iterable[int]) -> list[Span]:
        chosen = set(target_places)
        rows = {row for row, columns in self._links.items() if not chosen.isdisjoint(columns)}
        return spans_of(self.source, rows)

    @cached_property
    def _links(self) -> dict[int, list[int]]:
        """The tokens of the target that each token of the source is linked to."""
        links: dict[int, list[int]] = {}
        if 0 < (width := len(self.target.words)) <= _LONGEST_ALIGNED >= len(self.source.words):
            cells = self.align().ravel().nonzero()[0]
            for cell in cells.tolist():
                links.setdefault(cell // width, []).append(cell % width)
        return links


@dataclass(frozen=True)
class Stored:
    """One row of one part of one index."""

    index: Index
    part: Part
    row: int

    @property
    def id(self) -> int:
        return int(self.part.ids[self.row])

    @property
    def key(self) -> int:
        return int(self.part.keys[self.row])

    @cached_property
    def source(self) -> str:
        return self.part.sources[self.row]

    @cached_property
    def target(self) -> str:
        return self.part.targets[self.row]

    @cached_property
    def words(self) -> list[str]:
        return self.part.source.words(self.row)

    @cached_property
    def pair(self) -> AlignedPair:
        align = partial(self.index.translations.links_in, self.part, self.row)
        return AlignedPair(tokenise(self.source), tokenise(self.target), align)

    def line(self, phrase: Sequence[str], *, in_target: bool = False) -> Line:
        """The segment with every place of the phrase marked, and its translation there."""
        tokens = self.pair.target if in_target else self.pair.source
        starts = places_of(phrase, tokens.words)
        marked = [tokens.span(start, start + len(phrase)) for start in starts]
        places = [start + depth for start in starts for depth in range(len(phrase))]
        spans = (self.pair.in_source(places), marked) if in_target else (marked, self.pair.in_target(places))
        return Line(self.id, self.source, self.target or None, self.index.name, *spans)


def places_of(phrase: Sequence[str], words: list[str]) -> list[int]:
    wanted = list(phrase)
    return [
        start
        for start, word in enumerate(words)
        if word == wanted[0] and words[start : start + len(wanted)] == wanted
    ]


def spans_of(tokens: Tokens, places: set[int]) -> list[Span]:
    """Neighbouring tokens make one span. A span of punctuation alone is left out."""
    spans = []
    for start in sorted(places):
        if start - 1 not in places:
            end, has_word = start, False
            while end in places:
                end, has_word = end + 1, has_word or not is_punctuation(tokens.words[end])
            if has_word:
                spans.append(tokens.span(start, end))
    return spans
