"""What all kinds of document have in common: units to translate, and fillings that translate them."""

import gzip
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from retrieval.errors import InputError
from retrieval.formats.documents.tags import NO_TAGS, Tags
from retrieval.formats.files import File
from retrieval.formats.limits import MAX_SEGMENT_CHARACTERS
from retrieval.formats.sides import Languages
from retrieval.text.languages import same_language

# A document is in memory as a whole, unlike a file that is imported.
MAX_DOCUMENT_BYTES = 100 * 2**20
MAX_DOCUMENT_MARKUP = 5_000_000
MAX_UNITS = 200_000

SPLIT_IT = "Split it into smaller documents."

State = Literal["empty", "draft", "translated"]


@dataclass(slots=True)
class Unit:
    """A segment of a document. Its source and context are what an import of the same file would give."""

    source: str
    target: str = ""
    state: State = "empty"
    context: str = ""
    note: str = ""
    locked: bool = False
    tags: Tags = NO_TAGS
    needs_context: bool = False
    """One of several plural forms with the same source, which the source alone cannot tell apart."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """A match that a format may carry for the translator to choose from."""

    source: str
    target: str
    percent: int
    warnings: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Filling:
    target: str = ""
    state: State | None = None
    """None leaves the unit's translation as it is."""
    percent: int | None = None
    """Of the match that the target came from. None for a person's own text."""
    candidates: Sequence[Candidate] = ()


class Document(ABC):
    marks_drafts: ClassVar[bool] = True
    """Whether the format can show that a translation still needs review."""
    keeps_source: ClassVar[bool] = True
    """False where a translation takes the place of its source."""
    holds_candidates = False

    def __init__(self, file: File, languages: Languages) -> None:
        self.file, self.languages = file, languages
        self.units: list[Unit] = []

    def write(self, fillings: Mapping[int, Filling]) -> bytes:
        """The file with these fillings, each under its unit's place in `units`."""
        for place, filling in fillings.items():
            unit = self.units[place]
            try:
                if unit.locked:
                    raise InputError("It is locked.")
                if filling.state and filling.target not in ("", unit.target):
                    unit.tags.arrange(unit.source, filling.target)
            except InputError as error:
                raise InputError(f"Segment {place + 1} cannot be written. {error}") from error
        with self.file.open() as stream:
            original = stream.read()
        changed = self._write(fillings) if fillings else None
        if changed is None:
            return original
        return gzip.compress(changed, mtime=0) if self.file.name.lower().endswith(".gz") else changed

    @abstractmethod
    def _write(self, fillings: Mapping[int, Filling]) -> bytes | None:
        """None when the fillings change nothing."""

    def _add(self, unit: Unit, line: int | None = None) -> int:
        if max(map(len, [unit.source, unit.target, unit.context])) > MAX_SEGMENT_CHARACTERS:
            problem = f"A segment has more than {MAX_SEGMENT_CHARACTERS:,} characters."
            raise self.file.error(line, problem, "Split it into sentences.")
        if len(self.units) == MAX_UNITS:
            raise self.file.error(None, f"It has more than {MAX_UNITS:,} segments.", SPLIT_IT)
        self.units.append(unit)
        return len(self.units) - 1

    def _other_languages(self, stated: tuple[str, str]) -> Exception:
        found, wanted = (" → ".join(tag or "any" for tag in pair) for pair in (stated, self.languages))
        problem = f"Its languages are {found}, and those of the memory are {wanted}."
        return self.file.error(None, problem, "Choose a memory of the document's languages.")


def languages_agree(stated: tuple[str, str], wanted: tuple[str, str]) -> bool:
    return all(not a or not b or same_language(a, b) for a, b in zip(stated, wanted, strict=True))


def read_whole(file: File) -> bytes:
    return file.whole(MAX_DOCUMENT_BYTES)
