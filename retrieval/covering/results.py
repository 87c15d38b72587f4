"""What every covering method returns. `dataclasses.asdict` gives the JSON of the API."""

from dataclasses import dataclass
from typing import Literal

from retrieval.records import Span

SpanKind = Literal["form", "subword", "meaning"]


@dataclass(slots=True)
class CoveredSpan:
    """A stretch of the input, and the stretch of an example's source that covers it."""

    start: int
    end: int
    example_start: int
    example_end: int
    kind: SpanKind
    target: list[Span]
    """Its translation in the example's target, where the word alignment is confident."""
    best: bool
    """Whether this is the longest span, among all the examples, over some word of the input."""


@dataclass(slots=True)
class Example:
    id: int
    source: str
    target: str | None
    corpus: str
    spans: list[CoveredSpan]
    """Everything that it covers, also what other examples cover."""
    gain: float
    """The coverage that it adds to the examples before it."""
    pinned: bool


@dataclass(slots=True)
class Covering:
    input: str
    method: str
    coverage: float
    """The share of `words` that are covered. A subword counts for its share of the word's letters."""
    uncovered: list[Span]
    """The words that no span touches."""
    examples: list[Example]
    words: list[Span]
    """The input's tokens other than punctuation."""
    vector_share: float
    """The share of the searched sources that have a sentence vector."""
    proven_fewest: bool | None
    """For `fewest`: False when the solver's limit stopped the proof."""
    notes: list[str]
    """Sentences for the reader, such as why meaning is missing."""
