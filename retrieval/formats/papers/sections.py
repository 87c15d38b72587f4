"""Where a paper's list of references begins and ends."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Piece = TypeVar("Piece")

_NUMBER = r"(?:(?:\d{1,2}|[IVX]{1,4})\.?\s*)?"
_REFERENCES = (
    "references?|references and notes|bibliography|bibliographical references|works cited|literature cited"
    "|literatur|literaturverzeichnis|références|bibliographie|referencias|bibliografía|literatura|参考文献"
)
_BACK_MATTER = re.compile(rf"{_NUMBER}(?:{_REFERENCES}):?", re.IGNORECASE)
_APPENDIX = re.compile(r"(?i:appendi(?:x|ces)|supplementary|anhang|annexe?)\b.{0,80}|A\.? +[A-Z][^.,]{2,60}")


_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)")
# An entry has a year, and far fewer words in lower case, or characters, than this.
_WORDS_OF_PROSE = 60
_CHARACTERS_OF_PROSE = 5000


def without_references(
    pieces: Iterable[Piece],
    text_of: Callable[[Piece], str],
    starts_section: Callable[[Piece, Piece], bool],
) -> Iterator[Piece]:
    """The lines or paragraphs outside the lists of references.

    A list ends at a piece that `starts_section` beside its heading, or where prose goes on: a chapter or
    another paper may follow, and the heading may have been no more than a cell of a table.
    """
    heading: Piece | None = None
    held: list[Piece] = []
    words = size = 0
    for piece in pieces:
        text = text_of(piece)
        if is_back_matter(text):
            heading, held, words, size = piece, [], 0, 0
        elif heading is None or starts_section(piece, heading):
            heading = None
            yield piece
        else:
            held.append(piece)
            size += len(text) + 1
            words += sum(word.isalpha() and word.islower() for word in text.split())
            if words >= _WORDS_OF_PROSE or size >= _CHARACTERS_OF_PROSE:
                heading = None
                yield from held
            elif _YEAR.search(text):
                held, words, size = [], 0, 0


def is_back_matter(heading: str) -> bool:
    return bool(_BACK_MATTER.fullmatch(heading.strip()))


def is_appendix(heading: str) -> bool:
    return bool(_APPENDIX.fullmatch(heading.strip()))
