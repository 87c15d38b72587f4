"""What the tasks share. An item is built from named fields alone, so nothing of a method slips into it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import ClassVar, NamedTuple

from retrieval.evaluation.study_levels import Level
from webapp.judgments.models import Study
from webapp.runs.models import rows_of
from webapp.search.plain import Json

CHECK = "This is an attention check. Please"


class Draft(NamedTuple):
    """What one method puts before people. Drafts that look the same become one item."""

    method: str
    shown: Json
    claim: Json
    """The method's own `score` for it."""


@dataclass(frozen=True)
class Task(ABC):
    study: Study

    question: ClassVar[str]
    measure: ClassVar[str]
    """What an answer's number is called."""
    needs: ClassVar[str]
    """What an input must have to give an item."""
    kinds: ClassVar[tuple[str, ...]] = ("match", "cover")
    once_per_input: ClassVar[bool] = False
    lower_is_better: ClassVar[bool] = False

    @abstractmethod
    def drafts(self, results: dict[str, Json]) -> Iterator[Draft]:
        """From each method's result for one input."""

    @abstractmethod
    def check(self, shown: Json, random: Random) -> tuple[Json, Json]:
        """An item turned into an attention check, and the answer that it asks for."""

    @abstractmethod
    def read(self, shown: Json, given: Json) -> tuple[Json, float]:
        """The answer to store, and its number. Raises InputError."""

    @property
    def level(self) -> Level:
        return "interval"

    @property
    def bounds(self) -> tuple[float, float]:
        return 0, 1

    def passes(self, expected: Json, answer: Json) -> bool:
        return answer == expected

    def describe(self, shown: Json, answer: Json) -> str:
        """A stored answer in words, for the researcher."""
        return str(answer["value"])

    def rows(self, result: Json) -> list[Json]:
        return rows_of(result)[: self.study.examples]

    def shuffled(self, result: Json, rows: Iterable[Json]) -> list[Json]:
        """In an order that depends on the texts alone, as a ranking would give its method away."""
        salt = f"{self.study.seed} {result['input']}"
        return sorted(map(blind, rows), key=lambda pair: Random(f"{salt} {pair}").random())


def heading(result: Json) -> Json:
    return {"input": result["input"], "language": result["source_language"]}


def blind(row: Json) -> Json:
    return {"source": row["source"], "target": row["target"] or "", "language": row["target_language"]}


def instruction(text: str) -> Json:
    return {"source": f"{CHECK} {text}", "target": "", "language": ""}


def touched(words: Iterable[Json], spans: list[Json]) -> list[int]:
    """The numbers of the words that a span lies over, even in part."""
    return [
        number
        for number, word in enumerate(words)
        if any(span["start"] < word["end"] and word["start"] < span["end"] for span in spans)
    ]


def claim_for(result: Json, rows: list[Json]) -> Json:
    """The best of these matches' scores, or the share of the words that these examples touch."""
    if "matches" in result:
        return {"score": max(row["score"] for row in rows)}
    words = touched(result["words"], [span for row in rows for span in row["spans"]])
    return {"score": len(words) / max(1, len(result["words"])), "words": words}
