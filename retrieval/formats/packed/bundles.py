"""One corpus in several parts: files given together or in a ZIP, or the sheets of a workbook."""

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from retrieval.errors import FormatError
from retrieval.formats.contents import Contents, NumberedSegments, Survey, Tally, checked_segments
from retrieval.formats.files import File
from retrieval.formats.sides import Languages

# A document is read this far before any of it is handed on, so that a bad one leaves nothing behind.
_HELD_BACK = 200_000


@dataclass
class Bundle:
    parts: list[tuple[File, Survey]] = field(default_factory=list)
    documents: list[tuple[File, Survey]] = field(default_factory=list)
    """Papers and text files. One that cannot be read is named, and the others are still imported."""
    passed_over: Counter[str] = field(default_factory=Counter)


def survey_bundle(
    file: File, asked: Languages, open_bundle: Callable[[], AbstractContextManager[Bundle]]
) -> Contents:
    """The first part settles the languages, and whether there are translations."""
    with open_bundle() as bundle:
        first = _first(file, bundle, asked)

    def read(tally: Tally) -> NumberedSegments:
        with open_bundle() as bundle:
            tally.skipped.update(bundle.passed_over)
            for place, (part, survey) in enumerate(bundle.parts + bundle.documents):
                try:
                    contents = survey(part, first.languages)
                    segments = checked_segments(contents, tally)
                    start = [] if first.translated else list(islice(segments, _HELD_BACK))
                except FormatError as error:
                    if first.translated or place < len(bundle.parts):
                        raise
                    tally.unread.append(str(error))
                    continue
                if first.translated and not contents.translated:
                    tally.skipped["files or sheets without translations"] += 1
                elif contents.translated and not first.translated:
                    problem = f"It has translations, but {first.file.name} has none."
                    raise part.error(None, problem, "Give the target language, or import the two apart.")
                elif start or first.translated:
                    yield from chain(start, segments)
                else:
                    tally.unread.append(f"{part.name}: It holds no sentences.")

    return replace(first, file=file, read=read)


def _first(file: File, bundle: Bundle, asked: Languages) -> Contents:
    for part, survey in bundle.parts:
        return survey(part, asked)
    error = file.error(
        None, "It holds nothing that can be imported.", "Fill it with memories, text or papers."
    )
    for part, survey in bundle.documents:
        try:
            return survey(part, asked)
        except FormatError as unreadable:
            error = unreadable
    raise error
