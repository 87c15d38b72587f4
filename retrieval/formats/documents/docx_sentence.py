"""A sentence of a Word document as text with tags, and a translation of it as pieces again.

Word cuts text into runs at every edit and spelling check. Only a visible change of formatting becomes a tag.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from retrieval.formats.documents.docx_pieces import Piece
from retrieval.formats.documents.tags import NO_TAGS, Tags
from retrieval.formats.documents.units import Unit
from retrieval.formats.xml.units import Element, local_name

_UNSEEN_PROPERTIES = ("rPr", "lang", "noProof")
_Look = frozenset[tuple[str, str, str]]


class Sentence:
    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        seen = [
            (piece, _look(piece.run) if piece.text else None) for piece in pieces if piece.kind != "unseen"
        ]
        weights: Counter[_Look | None] = Counter()
        for piece, look in seen:
            weights[look] += len(piece.text.strip())
        usual = weights.most_common(1)[0][0]
        self._usual = next(piece for piece, look in seen if look == usual)
        self._meanings: list[list[Piece]] = []
        """For each tag, the pieces that it stands for, or the one whose formatting it switches to."""
        source, tokens, ordered, number = "", [], [], 0
        for look, group in groupby(seen, key=lambda pair: pair[1]):
            stretch = [piece for piece, _ in group]
            text = "".join(piece.text for piece in stretch)
            if look == usual or text.isspace():
                source += text
                continue
            number += 1
            if text:
                tokens += [f'<g id="{number}">', "</g>"]
                self._meanings += [stretch[:1], [self._usual]]
                source += tokens[-2] + text + tokens[-1]
            else:
                tokens.append(f'<x id="{number}"/>')
                self._meanings.append(stretch)
                ordered += tokens[-1:] if any(piece.kind != "object" for piece in stretch) else []
                source += tokens[-1]
        only_formatting = all(meaning[0].text for meaning in self._meanings)
        self.unit = Unit(source, tags=Tags(tokens, ordered, only_formatting) if tokens else NO_TAGS)

    def translated(self, target: str) -> Iterator[Piece]:
        """Bookmarks, comments' anchors and deleted text stay with the sentence, before or after it."""
        unseen = [piece for piece in self.pieces if piece.kind == "unseen"]
        yield from (piece for piece in unseen if local_name(piece.element).endswith("Start"))
        looks = [self._usual]
        for part in self.unit.tags.arrange(self.unit.source, target.strip()):
            if isinstance(part, str):
                yield replace(looks[-1], text=part)
            elif self.unit.tags.tokens[part] == "</g>":
                looks.pop()
            elif self._meanings[part][0].text:
                looks.append(self._meanings[part][0])
            else:
                yield from self._meanings[part]
        yield from (piece for piece in unseen if not local_name(piece.element).endswith("Start"))


def _look(run: Element | None) -> _Look:
    properties = None if run is None else run.find("{*}rPr")
    return frozenset(
        (local_name(element), str(key), str(value))
        for element in (() if properties is None else properties.iter("{*}*"))
        if local_name(element) not in _UNSEEN_PROPERTIES
        for key, value in element.items() or [("", "")]
        if not str(key).endswith("}hint")
    )
