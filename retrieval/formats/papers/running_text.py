"""Text files that hold paragraphs, on one line each or wrapped, and not one sentence a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from retrieval.formats.contents import Contents
from retrieval.formats.files import File
from retrieval.formats.lines import first_lines, read_lines
from retrieval.formats.papers.paper import Text, describe, ends_sentence
from retrieval.formats.papers.prose import survey_texts
from retrieval.formats.papers.sections import is_appendix, without_references
from retrieval.formats.papers.wrapping import Unwrapper
from retrieval.formats.sides import Languages

_SENTENCE_BREAK = re.compile(r"[^\W\d_]{3}[.?!][\"”’)]? +[A-ZÀ-ÞА-Я][^\W\d_A-Z]|[。！？].")
_USUAL_WIDTHS = range(40, 135)


def survey(file: File, asked: Languages) -> Contents:
    return survey_texts(file, asked, lambda _: _read(file))


def is_prose(file: File) -> bool:
    sample = [line.strip() for line in first_lines(file)]
    if _wrapping_width(sample):
        return True
    # A corpus of sentences has the odd line with two. Between empty lines, two make a paragraph.
    breaks = 1 if sample.count("") >= len(sample) / 3 else 2
    in_paragraphs = sum(len(line) for line in sample if len(_SENTENCE_BREAK.findall(line)) >= breaks)
    return in_paragraphs > sum(map(len, sample)) / 2


def _wrapping_width(sample: Sequence[str]) -> int:
    """Wrapped lines are about equally long, stop in mid-sentence and have sentences ending within them."""
    lines = [line for line in sample if line]
    width = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    cut = sum(len(line) >= 0.75 * width and not ends_sentence(line) for line in lines)
    breaks = sum(bool(_SENTENCE_BREAK.search(line)) for line in lines)
    # Long sentences seldom end within a line. Then it takes a hard right margin to be sure.
    has_margin = max(map(len, lines), default=0) <= 1.15 * width
    has_breaks = breaks >= len(lines) / (100 if has_margin else 10)
    return width if width in _USUAL_WIDTHS and cut >= 0.4 * len(lines) and has_breaks else 0


def _read(file: File) -> Iterator[Text]:
    yield Text(describe(file.own_name), _paragraphs(file))


def _paragraphs(file: File) -> Iterator[str]:
    """One at a time, since a text file may be of any size."""
    sample = [line.strip() for line in first_lines(file)]
    width, unwrapper = _wrapping_width(sample), Unwrapper(sample)
    lines: list[str] = []
    kept = without_references(map(str.strip, read_lines(file)), str, lambda line, _: is_appendix(line))
    for line in chain(kept, [""]):
        if line:
            lines.append(line)
        is_short = len(line) < 0.5 * width or (not width and (ends_sentence(line) or len(line) < 40))
        if lines and (is_short or (len(lines) > 100 and ends_sentence(line)) or len(lines) > 1000):
            yield unwrapper.join(lines)
            lines = []
