"""A Word paragraph as a flat row of pieces, and that row cut into sentences."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from retrieval.formats.documents.sentences import segment_spans
from retrieval.formats.files import File
from retrieval.formats.limits import MAX_LINE_CHARACTERS, MAX_NESTING
from retrieval.formats.xml.units import Element, local_name

Kind = Literal["text", "break", "object", "field", "opening", "closing", "unseen"]

_WRAPPERS = {
    "hyperlink",
    "ins",
    "moveTo",
    "smartTag",
    "customXml",
    "sdt",
    "sdtContent",
    "fldSimple",
    "dir",
    "bdo",
}
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["tab", "ptab", "br", "cr"], "break"),
    **dict.fromkeys(["fldChar", "instrText", "sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr"], "field"),
    **dict.fromkeys(["proofErr", "lastRenderedPageBreak", "softHyphen", "del", "moveFrom"], "unseen"),
    **dict.fromkeys(["commentReference", "bookmarkStart", "bookmarkEnd", "permStart", "permEnd"], "unseen"),
}


@dataclass(frozen=True, slots=True)
class Piece:
    kind: Kind
    element: Element
    run: Element | None = None
    text: str = ""


def sentences_of(
    file: File, paragraph: Element, language: str, split: bool
) -> Iterator[tuple[bool, list[Piece]]]:
    """All the pieces in order, in stretches. True marks a segment, which starts and ends with text."""
    pieces = deque(_pieces(file, paragraph))
    text = "".join("\n" if p.kind == "break" else p.text.replace("\n", " ") for p in pieces)
    if len(text) > MAX_LINE_CHARACTERS:
        raise file.error(None, f"A paragraph has more than {MAX_LINE_CHARACTERS:,} characters.", "Split it.")
    offset = 0
    for span in segment_spans(text, language, split):
        before = _take(pieces, span.start - offset)
        while pieces[0].kind != "text":
            before.append(pieces.popleft())
        yield False, before
        yield True, _take(pieces, span.end - span.start)
        offset = span.end
    yield False, list(pieces)


def _take(pieces: deque[Piece], length: int) -> list[Piece]:
    taken = []
    while length:
        piece = pieces.popleft()
        if len(piece.text) > length:
            pieces.appendleft(replace(piece, text=piece.text[length:]))
            piece = replace(piece, text=piece.text[:length])
        taken.append(piece)
        length -= 1 if piece.kind == "break" else len(piece.text)
    return taken


def _pieces(file: File, parent: Element, run: Element | None = None, depth: int = 0) -> Iterator[Piece]:
    if depth > MAX_NESTING:
        raise file.error(None, f"Links or fields are nested more than {MAX_NESTING} deep.", "Simplify them.")
    for child in parent.iterchildren("{*}*"):
        name = local_name(child)
        if name in ("pPr", "rPr"):
            continue
        if run is None and name == "r" and len(child):
            yield from _pieces(file, child, child)
        elif run is None and name in _WRAPPERS:
            yield from (
                Piece("opening", child),
                *_pieces(file, child, None, depth + 1),
                Piece("closing", child),
            )
        elif run is not None and name == "t" and child.text:
            yield Piece("text", child, run, child.text)
        elif run is not None and name == "noBreakHyphen":
            yield Piece("text", child, run, "\u2011")
        elif name in ("r", "t") or "Range" in name:
            yield Piece("unseen", child, run)
        else:
            yield Piece(_KINDS.get(name, "object"), child, run)
