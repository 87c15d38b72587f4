"""A PDF paper's prose: without running heads, references, tables and formulas, joined across columns."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise, takewhile
from statistics import median

from retrieval.formats.files import File
from retrieval.formats.papers.paper import GAP, Paper, Text, describe, ends_sentence
from retrieval.formats.papers.pdf_lines import Line, read_pages
from retrieval.formats.papers.sections import is_appendix, without_references
from retrieval.formats.papers.wrapping import Unwrapper

Block = list[Line]

_CAPTION = re.compile(
    r"(?:Figure|Fig\.|Table|TABLE|Algorithm|Listing|Abbildung|Tabelle) ?[\dIVX]+(?:[:.] |$)"
)
_IMPRINT = re.compile(r"©|c ?[⃝○]|^Copyright |^Proceedings of|^Published (?:as|in|by) |^arXiv:|\bdoi\.org/")
_LABEL = re.compile(r"^(?:(?:Abstract|ABSTRACT) ?[.:—–] ?|[•◦▪] ?)")
_NAME = re.compile(r"(?:(?:[^\W\da-z][\w.'’-]*|van|von|der?|di|da|la) ){1,3}[^\W\da-z][\w'’-]+")
_INSTITUTION = re.compile(r"Univ|Institut|Depart|School|College|Lab|Research|Cent(er|re)|Facult|Inc\b|@")
_YEAR = re.compile(r"(?<![\d./-])(?:19|20)\d\d(?!\d|[–-]+\d)")
_CELL = re.compile(r"(?<!\S)[\d.,±%]*\d%?(?!\S)")
_MARGIN_LINES = 3


def read(file: File) -> Iterator[Text]:
    pages, stated = read_pages(file)
    everything = [line for page in pages for line in page]
    if sum(len(line.text) for line in everything) < 10 * len(pages) + 1:
        problem = "It has no text: it is probably a scan, whose pages are pictures."
        raise file.error(None, problem, "Run text recognition (OCR) on it, and import the result.")
    sizes: Counter[float] = Counter()
    for line in everything:
        sizes[line.size] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    body = _without_margins(pages)
    paper = _title_block(file, stated, pages[0], body[0], body_size)
    lines = list(without_references(chain(*body), lambda line: line.text, _starts_appendix))
    unwrapper = Unwrapper(line.text for line in everything)
    paragraphs = _paragraphs(_blocks(lines), body_size)
    yield Text(paper, [_LABEL.sub("", unwrapper.join([line.text for line in p])) for p in paragraphs])


def _without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """Drops the outermost lines that are page numbers or imprints, or that recur at the same height."""

    def outermost(page: list[Line]) -> set[Line]:
        heights = sorted({round(line.y) for line in page})
        edges = {*heights[:_MARGIN_LINES], *heights[-_MARGIN_LINES:]}
        return {line for line in page if round(line.y) in edges}

    def pattern(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.y)

    counts = Counter(key for page in pages for key in set(map(pattern, outermost(page))))
    kept = []
    for page in pages:
        margins = {
            line for line in outermost(page) if counts[pattern(line)] > 1 or _IMPRINT.search(line.text)
        }
        kept.append([line for line in page if line not in margins and not line.text.isdecimal()])
    return kept


def _title_block(
    file: File, stated: dict[str, str], page: list[Line], body: list[Line], size: float
) -> Paper:
    """The title is in the largest type, the authors stand below it, and the year is in the imprint."""
    largest = max((line.size for line in body if len(line.text) > 3), default=0)
    start = next((place for place, line in enumerate(body) if line.size == largest), 0)
    heading = list(takewhile(lambda line: line.size == largest > 1.15 * size, body[start:]))
    below = list(takewhile(_is_front_matter, body[start + len(heading) :][:40])) if heading else []
    authors = []
    for line in below:
        names = [name.strip(" *∗†‡§0123456789" + GAP) for name in re.split(r",|\band\b|&", line.text)]
        if line.size == below[0].size and not _INSTITUTION.search(line.text):
            authors += names if all(_NAME.fullmatch(name) for name in names if name) else []
    imprint = [line for line in page if line not in body or line in below or _IMPRINT.search(line.text)]
    year = _YEAR.search(" ".join(line.text for line in imprint if not line.text.isdecimal()))
    # Programs fill the title with a file's name, and the author with whoever was signed in.
    is_stated = " " in stated["title"] and not re.search(r"\.\w{3,4}$|^Microsoft Word", stated["title"])
    title = stated["title"] if is_stated else " ".join(line.text for line in heading)
    return describe(
        file.own_name, title, (is_stated and stated["author"]) or authors, year[0] if year else ""
    )


def _is_front_matter(line: Line) -> bool:
    is_prose = sum(word.islower() for word in line.text.split()) > 4 and "@" not in line.text
    return not is_prose and not re.match(r"(?i)[\d. ]*(abstract|introduction|summary)\b", line.text)


def _starts_appendix(line: Line, heading: Line) -> bool:
    return line.size >= heading.size and is_appendix(line.text)


def _blocks(lines: list[Line]) -> list[Block]:
    """Runs of lines in one size of type, evenly spaced down one column."""
    steps = [
        (a.y - b.y) / a.size for a, b in pairwise(lines) if a.size == b.size and 0 < a.y - b.y < 3 * a.size
    ]
    leading = median(steps or [1.2])
    blocks: list[Block] = []
    for line in lines:
        last = blocks[-1][-1] if blocks else None
        if last and last.size == line.size and 0 < last.y - line.y < 1.35 * leading * line.size:
            is_short = len(last.text) < 0.6 * len(line.text) and line.text[0].isupper()
            if not (is_short or line.text[0] in "•◦▪"):
                blocks[-1].append(line)
                continue
        blocks.append([line])
    return blocks


def _paragraphs(blocks: list[Block], body_size: float) -> list[Block]:
    """A sentence that a column's end, a figure or a footnote cuts goes on in the next block of its type."""
    paragraphs: list[Block] = []
    unfinished: dict[float, Block] = {}
    for block in blocks:
        first, last = block[0], block[-1]
        text = " ".join(line.text for line in block)
        before = unfinished.get(first.size)
        has_words = sum(map(str.isalpha, text)) > len(text) / 2
        if before and not has_words and GAP in text and 0 < before[-1].y - first.y < 6 * first.size:
            ending = re.sub(r"\s*\([\d.]+\)$", "", text)[-1:]
            before.append(Line(GAP + (ending if ending in ".," else ""), first.x, last.y, first.size))
            continue
        is_label = len(block) == 1 and len(text) < 30 and not ends_sentence(text) and not text[0].islower()
        if (
            not has_words
            or is_label
            or _is_table(block)
            or _CAPTION.match(text)
            or not 0.7 < first.size / body_size < 1.15
        ):
            continue
        if before and _continues(before[-1], first):
            before += block
        else:
            paragraphs.append(before := list(block))
        unfinished[first.size] = before
    return paragraphs


def _is_table(block: Block) -> bool:
    rows = sum(len(_CELL.findall(line.text)) >= max(2, len(line.text.split()) / 4) for line in block)
    return rows >= len(block) / 2 and not ends_sentence(block[-1].text)


def _continues(last: Line, first: Line) -> bool:
    if last.text.endswith(GAP + ".") or (ends_sentence(last.text) and not last.text.endswith("al.")):
        return first.text[0].islower()
    return first.text[0].islower() or (first.y > last.y and len(last.text) > 0.6 * len(first.text))
