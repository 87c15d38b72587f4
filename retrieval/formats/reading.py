"""Reads a corpus or a translation memory from a file of any format, one segment at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from retrieval.errors import FormatError
from retrieval.formats import plain
from retrieval.formats.contents import NO_TRANSLATION, OTHER_LANGUAGES, Contents, Tally, checked_segments
from retrieval.formats.corrections import Corrections
from retrieval.formats.extensions import READERS, survey_by_extension
from retrieval.formats.files import File, extension
from retrieval.formats.packed import archives
from retrieval.formats.sides import Languages, other_languages
from retrieval.records import Progress, Segment


class Reading:
    """Iterate for the segments. The languages are known at once, `skipped` and `unread` at the end."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.source_language, self.target_language = contents.languages
        self.is_prose, self.translated, self.columns = (
            contents.is_prose,
            contents.translated,
            contents.columns,
        )
        self.skipped: Counter[str] = Counter()
        self.unread: list[str] = []

    def __iter__(self) -> Iterator[Segment]:
        self.skipped.clear()
        self.unread.clear()
        tally = Tally(self.skipped, unread=self.unread)
        is_empty = True
        for _, segment in checked_segments(self._contents, tally):
            is_empty = False
            yield segment
        if is_empty:
            raise self._nothing_found(tally)

    def _nothing_found(self, tally: Tally) -> FormatError:
        file = self._contents.file
        if OTHER_LANGUAGES in tally.skipped and NO_TRANSLATION not in tally.skipped:
            return other_languages(file, sorted(tally.languages), self._contents.languages)
        if tally.unread:
            return file.error(None, f"Nothing could be read. {tally.unread[0]}", " ".join(tally.unread[1:5]))
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in tally.skipped.most_common())
        problem = f"It holds nothing to import ({reasons})." if reasons else "It holds no text."
        return file.error(None, problem, "Check that it is the right file, and that it is complete.")


def read_segments(
    path: str | Path,
    *,
    name: str,
    target_path: str | Path | None = None,
    target_name: str = "",
    source_language: str = "",
    target_language: str = "",
    corrections: Corrections | None = None,
    progress: Progress | None = None,
) -> Reading:
    """Open a file, or two line-aligned ones. The extension of `name`, which errors quote, picks the format.

    A language that is not given is taken from the file. FormatError can come from here or from iterating.
    """
    asked = Languages.given(source_language, target_language)
    file = File.at(path, name, progress and _never_backwards(progress), corrections)
    if target_path is not None:
        target = File.at(target_path, target_name or Path(target_path).name, None, corrections)
        for side in (file, target):
            if not comes_in_pairs(side.name):
                raise side.error(
                    None, "Only plain text comes in pairs of files.", "Import this file by itself."
                )
        return Reading(plain.survey_pair(file, target, asked))
    return _reading(survey_by_extension(file, asked), asked)


def read_many(
    files: Sequence[tuple[str | Path, str]],
    *,
    source_language: str = "",
    target_language: str = "",
    corrections: Corrections | None = None,
    progress: Progress | None = None,
) -> Reading:
    """Open several files, each given as its path and its name, as if they were in one ZIP."""
    asked = Languages.given(source_language, target_language)
    whole = File.at(
        files[0][0], name_of_many([name for _, name in files]), progress and _never_backwards(progress)
    )
    parts = [
        File.at(path, name, whole.progress_within(place / len(files), 1 / len(files)), corrections)
        for place, (path, name) in enumerate(files)
    ]
    return _reading(archives.survey_many(whole, parts, asked), asked)


def comes_in_pairs(name: str) -> bool:
    """Whether a file of this name is plain text, which a second file can translate line by line."""
    return extension(name) not in READERS


def name_of_many(names: Sequence[str]) -> str:
    return " + ".join(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1:,} more files"


def _reading(contents: Contents, asked: Languages) -> Reading:
    file = contents.file
    if asked.target and not contents.translated and file.head().strip():
        problem = f"It has text in one language only, so no translations into {asked.target}."
        remedy = "Add the file of translations, separate the columns with tabs, or give no target language."
        raise file.error(None, problem, remedy)
    return Reading(contents)


def _never_backwards(progress: Progress) -> Progress:
    """The parts of a ZIP are not always read in their order."""
    highest = 0.0

    def report(done: float) -> None:
        nonlocal highest
        highest = max(highest, done)
        progress(highest)

    return report
