"""The lines of a PDF's pages, each with its place and the size of its type, in the order of reading."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import pairwise
from math import hypot
from typing import Any

from pypdf import PageObject, PdfReader
from pypdf.errors import FileNotDecryptedError

from retrieval.formats.files import File
from retrieval.formats.limits import MAX_PAPER_BYTES, MAX_PDF_PAGES
from retrieval.formats.papers.paper import GAP, check_length

# pypdf logs each oddity that it gets past, and real papers have many.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

_MATH_FONT = re.compile(r"CM(MI|SY|EX|BSY)|MS[AB]M|Math|Symbol|MT(MI|SY|EX)|[tp]x(mi|sy|ex)|rsfs|eu[fs]m")
_OPERAND = r"[\s\d=+\-−<>()\[\]|/:;,]"
_MARKED = re.compile(r"\x02([^\x03]*)\x03")
_FORMULA = re.compile(rf"\x02[^\x03]*\x03(?:{_OPERAND}*+\x02[^\x03]*\x03)*(?:\s*[=+−<>]\s*[\d.]*\d)?")
# TeX sets an accent as a character of its own, before its letter.
_ACCENTS = dict(zip("¨´˜ˆˇ˚¸˘", "\u0308\u0301\u0303\u0302\u030c\u030a\u0327\u0306", strict=True))
_LOOSE_ACCENT = re.compile(rf" ?([{''.join(_ACCENTS)}]) ?([a-zA-Zı])")
# Where TeX's T1 fonts keep these, which comes through when a PDF has no table of its characters.
_T1 = str.maketrans(dict(zip("\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f", "“”–—ﬀﬁﬂﬃﬄ", strict=True)))


@dataclass(frozen=True)
class Line:
    text: str
    x: float
    y: float
    size: float


def read_pages(file: File) -> tuple[list[list[Line]], dict[str, str]]:
    """Each page's lines, and the file's own title and author."""
    data = file.quiet().whole(MAX_PAPER_BYTES)
    with _as_format_error(file):
        reader = PdfReader(BytesIO(data))
        count, properties = len(reader.pages), reader.metadata
        stated = {name: str(getattr(properties, name, "") or "") for name in ("title", "author")}
    if count > MAX_PDF_PAGES:
        raise file.error(None, f"It has more than {MAX_PDF_PAGES:,} pages.", "Split it.")
    pages, size = [], 0
    for number in range(count):
        with _as_format_error(file):
            page = reader.pages[number]
            pages.append(_by_column(_lines(page), float(page.mediabox.left + page.mediabox.right) / 2))
        size += sum(len(line.text) for line in pages[-1])
        check_length(file, size)
        if file.progress:
            file.progress((number + 1) / count)
    return pages, stated


@contextmanager
def _as_format_error(file: File) -> Iterator[None]:
    remedy = "Download it again, or print it to a new PDF."
    with file.failing_as("It is not a PDF, or it is damaged or cut short.", remedy):
        try:
            yield
        except FileNotDecryptedError as error:
            raise file.error(None, "It has a password.", "Save a copy without one.") from error


def _lines(page: PageObject) -> list[Line]:
    rows: list[list[Line]] = []

    def visit(text: str, cm: list[float], tm: list[float], font: Any, font_size: float) -> None:
        x, y = tm[4] * cm[0] + tm[5] * cm[2] + cm[4], tm[4] * cm[1] + tm[5] * cm[3] + cm[5]
        across, up = tm[0] * cm[0] + tm[1] * cm[2], tm[0] * cm[1] + tm[1] * cm[3]
        size = round(font_size * hypot(across, up), 1)
        if not text.strip():
            if rows and text.strip("\n"):
                rows[-1][-1] = replace(rows[-1][-1], text=rows[-1][-1].text + " ")
        elif abs(up) <= abs(across) / 10 or page.rotation:  # Not a stamp up the margin, or a watermark.
            text = text.replace("\n", "").translate(_T1)
            if font and _MATH_FONT.search(str(font.get("/BaseFont"))):
                text = re.sub(r"(\S(?:.*\S)?)", "\x02\\1\x03", text)
            run = Line(text, x, y, size)
            if rows and _goes_on(rows[-1], run):
                rows[-1].append(run)
            else:
                rows.append([run])

    page.extract_text(visitor_text=visit)
    return [line for row in rows if (line := _joined(row)).text]


def _goes_on(row: list[Line], run: Line) -> bool:
    """Whether the run is on the row's line, give or take an index, and not across a gutter from it."""
    first, last = row[0], row[-1]
    size = max(first.size, run.size)
    reach = last.x + 0.5 * last.size * len(last.text) + 3 * size
    is_long = len(row) == 1 and min(len(last.text), len(run.text)) > 25 and run.x - last.x > 200
    return abs(run.y - first.y) < 0.6 * size and last.x - size <= run.x <= reach and not is_long


def _joined(row: list[Line]) -> Line:
    sizes: Counter[float] = Counter()
    for run in row:
        sizes[run.size] += len(run.text)
    size = sizes.most_common(1)[0][0]
    y = next(run.y for run in row if run.size == size)
    pieces: list[str] = []
    for run in row:
        is_index = run.size < 0.85 * size and abs(run.y - y) > 0.1 * size
        if is_index and pieces and pieces[-1].endswith("\x03"):
            pieces.append("\x02_\x03")
        elif not (is_index and run.y > y):  # The mark of a footnote or an affiliation.
            pieces.append(run.text)
    text = _FORMULA.sub(_formula, "".join(pieces))
    text = _LOOSE_ACCENT.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
    return Line(unicodedata.normalize("NFC", " ".join(text.split())), row[0].x, y, size)


def _formula(found: re.Match[str]) -> str:
    """A lone symbol or a number reads like a word, and stays."""
    text = _MARKED.sub(r"\1", found[0])
    return text if len(text) == 1 or re.fullmatch(r"[\d.,\s]+", text) else GAP


def _by_column(lines: list[Line], middle: float) -> list[Line]:
    """Typesetters draw a page in the order of reading. One that is drawn row by row is sorted."""
    sides = [line.x > 0.95 * middle for line in lines if len(line.text) > 25]
    turns = sum(a != b for a, b in pairwise(sides))
    if turns < max(4, min(sum(sides), len(sides) - sum(sides))) and not (turns == 1 and sides[0]):
        return lines
    return sorted(lines, key=lambda line: (line.x > 0.95 * middle, -line.y))
