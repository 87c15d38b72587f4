"""What each format's reader hands over: a look at the file's start, and a way to read all of it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from retrieval.formats.files import File
from retrieval.formats.limits import MAX_SEGMENT_CHARACTERS
from retrieval.formats.sides import Languages
from retrieval.formats.tables.columns import Columns
from retrieval.records import Segment

FUZZY = "fuzzy"
NO_SOURCE = "no source text"
NO_TRANSLATION = "no translation"
OTHER_LANGUAGES = "not in both languages"

NumberedSegments = Iterator[tuple[int, Segment]]
"""Each segment with the line that it starts on."""


@dataclass
class Tally:
    """What a reader passed over."""

    skipped: Counter[str] = field(default_factory=Counter)
    languages: set[str] = field(default_factory=set)
    """Those of the units that lack the wanted languages."""
    unread: list[str] = field(default_factory=list)
    """The documents that could not be read, each with its name and the cause."""

    def skip_languages(self, tags: tuple[str, ...]) -> None:
        self.skipped[OTHER_LANGUAGES] += 1
        if len(self.languages) < 100:
            self.languages.update(tags)


@dataclass(frozen=True)
class Contents:
    file: File
    languages: Languages
    translated: bool
    """Whether the segments come with translations, so that one without is skipped."""
    read: Callable[[Tally], NumberedSegments]
    is_prose: bool = False
    """Whether the segments are sentences cut from running text."""
    columns: Columns | None = None


Survey = Callable[[File, Languages], Contents]


def checked_segments(contents: Contents, tally: Tally) -> NumberedSegments:
    """The segments that are fit to import."""
    for line, segment in contents.read(tally):
        source, target = segment.source, segment.target
        details = len(segment.context) + len(segment.document) + len(segment.author)
        if max(len(source), len(target), details) > MAX_SEGMENT_CHARACTERS:
            problem = f"The segment has more than {MAX_SEGMENT_CHARACTERS:,} characters."
            raise contents.file.error(line, problem, "Split it into sentences.")
        if not source or source.isspace():
            tally.skipped[NO_SOURCE] += 1
        elif contents.translated and (not target or target.isspace()):
            tally.skipped[NO_TRANSLATION] += 1
        else:
            yield line, segment
