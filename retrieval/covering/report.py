"""From chosen examples to the spans of the coverage map. Every method's choice is drawn the same way."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from retrieval.covering.pieces import Piece, attested_pieces, host_in
from retrieval.covering.query import Choice, Link, Query
from retrieval.covering.results import CoveredSpan, Covering, Example, SpanKind
from retrieval.index.stored import Stored
from retrieval.kernels import Ints, kernel
from retrieval.records import Span
from retrieval.text.tokens import Tokens, words

_STRENGTH: dict[SpanKind, int] = {"subword": 0, "meaning": 1, "form": 2}


class Bar(NamedTuple):
    kind: SpanKind
    link: Link
    piece: Piece | None = None


def report(query: Query, choice: Choice) -> Covering:
    pieces, counted = attested_pieces(query), set(query.word_places)
    bars = [
        _bars(query, example, choice.meanings.get(example, []), pieces, counted)
        for example in choice.examples
    ]
    best = _best_bars(bars, counted)
    shares: dict[int, float] = {}  # How much of each word is covered so far.
    letters: dict[int, set[int]] = {}
    examples, coverage = [], 0.0
    for number, (stored, own) in enumerate(zip(choice.examples, bars, strict=True)):
        for _, link, piece in own:
            if not piece:
                shares.update(dict.fromkeys(counted.intersection(range(link.start, link.end)), 1.0))
            elif shares.get(piece.place) != 1:
                covered = letters.setdefault(piece.place, set())
                covered.update(range(piece.start, piece.start + len(piece.text)))
                shares[piece.place] = len(covered) / len(query.words[piece.place])
        before, coverage = coverage, sum(shares.values()) / max(len(counted), 1)
        spans = [_span(query, stored, bar, (number, bar) in best) for bar in own]
        pinned = stored in query.pinned
        examples.append(
            Example(
                stored.id,
                stored.source,
                stored.target or None,
                stored.index.name,
                spans,
                coverage - before,
                pinned,
            )
        )
    places = {place: Span(*query.tokens.offsets[place]) for place in query.word_places}
    size = sum(map(len, query.indexes))
    return Covering(
        input=query.text,
        method=query.options.method,
        coverage=coverage,
        uncovered=[span for place, span in places.items() if place not in shares],
        examples=examples,
        words=list(places.values()),
        vector_share=sum(index.sources_with_vectors for index in query.indexes) / max(size, 1),
        proven_fewest=choice.proven_fewest,
        notes=choice.notes,
    )


@kernel
def shared_ngrams(query: Ints, example: Ints) -> Ints:
    """The links of the n-grams of the input that the example holds and that lie inside no longer one."""
    runs = np.zeros(len(example) + 1, np.int64)  # How far the two go on alike from `start` and each place.
    links = np.zeros((len(query), 4), np.int64)
    for start in range(len(query) - 1, -1, -1):
        for place in range(len(example)):
            runs[place] = runs[place + 1] + 1 if query[start] == example[place] else 0
        first = runs.argmax()
        links[start] = start, start + runs[first], first, first + runs[first]
    found = 0
    for link in links:
        if link[1] > max(link[0], links[found - 1, 1] if found else 0):
            links[found] = link
            found += 1
    return links[:found]


def _bars(
    query: Query, example: Stored, meanings: list[Link], pieces: list[Piece], counted: set[int]
) -> list[Bar]:
    bars, open_places = [], set(counted)
    ids = next(where.ids for where in query.parts if where.part.source is example.part.source)
    shared = shared_ngrams(ids, example.part.source.tokens(example.row))
    for link in map(Link._make, shared.tolist()):
        if not counted.isdisjoint(range(link.start, link.end)):
            bars.append(Bar("form", link))
            open_places.difference_update(range(link.start, link.end))
    for link in sorted(meanings, key=lambda link: link.end - link.start):
        if not open_places.isdisjoint(range(link.start, link.end)):
            bars.append(Bar("meaning", link))
            open_places.difference_update(range(link.start, link.end))
    for piece in pieces:
        if piece.place in open_places and (host := host_in(example.words, piece.text)) is not None:
            bars.append(Bar("subword", Link(piece.place, piece.place + 1, host, host + 1), piece))
    return sorted(bars, key=lambda bar: bar.link)


def _best_bars(bars: list[list[Bar]], counted: set[int]) -> set[tuple[int, Bar]]:
    """For each word, or piece of one, the strongest and then longest bar over it, with its example."""
    numbered = [(number, bar) for number, own in enumerate(bars) for bar in own]
    numbered.sort(key=lambda item: (-_STRENGTH[item[1].kind], item[1].link.start - item[1].link.end))
    best, open_places, drawn = set(), set(counted), set()
    for number, bar in numbered:
        places = range(bar.link.start, bar.link.end)
        if not open_places.isdisjoint(places) and bar.piece not in drawn:
            best.add((number, bar))
            if bar.piece:
                drawn.add(bar.piece)
            else:
                open_places.difference_update(places)
    return best


def _span(query: Query, example: Stored, bar: Bar, best: bool) -> CoveredSpan:
    (start, end, example_start, example_end), pair = bar.link, example.pair
    target, source = pair.in_target(range(example_start, example_end)), pair.source
    if bar.piece:
        length, found = len(bar.piece.text), source.words[example_start].index(bar.piece.text)
        here = _inside(query.text, query.tokens, start, bar.piece.start, length)
        there = _inside(example.source, source, example_start, found, length)
    else:
        here = query.tokens.offsets[start][0], query.tokens.offsets[end - 1][1]
        there = source.offsets[example_start][0], source.offsets[example_end - 1][1]
    return CoveredSpan(*here, *there, bar.kind, target, best)


def _inside(text: str, tokens: Tokens, place: int, start: int, length: int) -> tuple[int, int]:
    """Where some letters of a token's word lie in the text. Folding can change their number, as for ß."""
    first, last = tokens.offsets[place]
    folded = [len("".join(words(text[first:end]))) for end in range(first, last + 1)]
    end = bisect_right(folded, folded[min(bisect_left(folded, start + length), last - first)]) - 1
    return first + bisect_right(folded, start) - 1, first + end
