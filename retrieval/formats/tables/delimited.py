"""Lines as rows of cells, for CSV and TSV.

Excel quotes cells in both, but a TSV of prose is not quoted at all and is full of stray quotation marks. The
standard csv module would merge such rows, so a cell is unquoted here only when its quoting is well formed.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from retrieval.formats.files import File
from retrieval.formats.limits import MAX_LINE_CHARACTERS

Row = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""

SEPARATORS = ("\t", ";", "|", ",")
"""The first wins a tie."""

TITLE_ROWS = 10
"""How far down a header is looked for."""

_INSIDE_QUOTES = re.compile(r'(?:[^"]++|"")*+')
_SPACES = re.compile(" *")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?', re.IGNORECASE)


@dataclass(frozen=True)
class Dialect:
    separator: str
    tabs: int = 1
    """How many tabs a line of this TSV usually has."""


def find_dialect(sample: Sequence[str], separators: Sequence[str] = SEPARATORS) -> Dialect | None:
    """The separator that splits the sample most evenly; None if none splits even half of its lines."""
    if sample and (hint := _EXCEL_HINT.fullmatch(sample[0])):
        return Dialect(hint[1])
    unquoted = Counter(line.count("\t") for line in sample if "\t" in line and '"' not in line)
    tabs = max(unquoted, key=unquoted.__getitem__, default=1)
    fits = {dialect: _fit(sample, dialect) for dialect in (Dialect(s, tabs) for s in separators)}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] else None


def _fit(sample: Sequence[str], dialect: Dialect) -> float:
    widths = [len(cells) for _, cells in read_rows(sample, dialect) if any(cells)]
    split = [width for width in widths if width > 1]
    titles = min(widths.index(split[0]), TITLE_ROWS) if len(split) > 1 else 0
    if not split or len(split) < (len(widths) - titles) / 2:
        return 0
    # A tab is no part of prose, so unlike the others it need not give every row the same width.
    even = len(split) if dialect.separator == "\t" else max(Counter(split).values())
    return even / len(widths)


def usual_width(rows: Iterable[Row], default: int) -> int:
    """Of the rows that have several cells. The narrower wins a tie."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    return max(widths, key=lambda width: (widths[width], -width), default=default)


def read_rows(lines: Iterable[str], dialect: Dialect, whole: File | None = None) -> Iterator[Row]:
    """Spaces around a cell are dropped, unless they are inside its quotes.

    `whole` is the file if these are all of its lines. A CSV that then ends inside quotes is refused.
    """
    separator = dialect.separator
    queue = _Lines(lines)
    for line in queue:
        number = queue.number
        if number == 1 and _EXCEL_HINT.fullmatch(line):
            continue
        if '"' in line:
            cells = _split_quoted(line, queue, dialect)
            if whole and queue.ran_out and separator != "\t":
                problem = "A quotation mark opens a cell here and is never closed: the file may be cut short."
                raise whole.error(number, problem, "Close the quotes, or save the file again.")
            yield number, cells
        else:
            yield number, [cell.strip(" ") for cell in line.split(separator)]


class _Lines:
    """Counts lines, and lets the parser look at those ahead before it decides to take them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._ahead: deque[str] = deque()
        self.number = 0
        self.ran_out = False

    def __iter__(self) -> Iterator[str]:
        while (line := self._ahead.popleft() if self._ahead else next(self._lines, None)) is not None:
            self.number += 1
            yield line

    def ahead(self) -> Iterator[str]:
        yield from self._ahead
        for line in self._lines:
            self._ahead.append(line)
            yield line
        self.ran_out = True

    def take(self, count: int) -> None:
        self.number += count
        for _ in range(count):
            self._ahead.popleft()


def _split_quoted(line: str, queue: _Lines, dialect: Dialect) -> list[str]:
    separator = dialect.separator
    # In a TSV line that has no tab to spare, two quotation marks with a tab between them are prose.
    tabs_separate = separator == "\t" and line.count("\t") <= dialect.tabs
    cells = []
    start = 0
    while start <= len(line):
        start = _end(_SPACES, line, start)
        if line.startswith('"', start) and (quoted := _quoted_cell(line, start + 1, queue, separator)):
            parts, last_line, end = quoted
            if not (tabs_separate and any("\t" in part for part in parts)):
                cells.append("\n".join(parts).replace('""', '"'))
                queue.take(len(parts) - 1)
                line, start = last_line, end + len(separator)
                continue
        end = line.find(separator, start)
        end = len(line) if end < 0 else end
        cells.append(line[start:end].rstrip(" "))
        start = end + len(separator)
    return cells


def _quoted_cell(line: str, start: int, queue: _Lines, separator: str) -> tuple[list[str], str, int] | None:
    """The cell's text on each of its lines, its last line, and its end there; None unless well formed."""
    ahead = queue.ahead()
    parts = []
    size = 0
    while (end := _end(_INSIDE_QUOTES, line, start)) == len(line):
        parts.append(line[start:])
        size += len(line) + 1
        following = next(ahead, None)
        if following is None or size > MAX_LINE_CHARACTERS:
            return None
        line, start = following, 0
    parts.append(line[start:end])
    end = _end(_SPACES, line, end + 1)
    return (parts, line, end) if end == len(line) or line.startswith(separator, end) else None


def _end(pattern: re.Pattern[str], line: str, start: int) -> int:
    match = pattern.match(line, start)
    return match.end() if match else start
