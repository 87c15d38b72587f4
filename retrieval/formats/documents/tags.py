"""A unit's inline tags, and where a translation puts them.

A translation can only rearrange its source's tags. That is what keeps the written file valid.
"""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass

from retrieval.errors import InputError
from retrieval.formats.xml.export import NOT_XML
from retrieval.formats.xml.inline_export import INLINE_TAG

_OPENING = re.compile(r"<(\w+)[^<>]*(?<!/)>")


@dataclass(frozen=True, slots=True)
class Tags:
    tokens: Sequence[str] = ()
    """As they stand in the source, in order."""
    ordered: Sequence[str] = ()
    """Those that are the edges of a link or a field, and must keep their order."""
    only_formatting: bool = False
    """Whether a translation without them loses no more than bold type or the like."""

    def arrange(self, source: str, target: str) -> list[str | int]:
        """The target as stretches of text and places in `tokens`, or an `InputError` that says what is wrong.

        A pair that wraps text may be left out. Every other tag must be there.
        """
        closers = self._closers()
        closing = set(closers.values())
        free: dict[str, deque[int]] = defaultdict(deque)
        for place, token in enumerate(self.tokens):
            if place not in closing:
                free[token].append(place)
        parts: list[str | int] = []
        awaited: list[int] = []
        for number, part in enumerate(self.split(target)):
            if number % 2 == 0:
                _check_text(source, part)
                parts += [part] if part else []
            elif awaited and self.tokens[awaited[-1]] == part:
                parts.append(awaited.pop())
            elif free[part]:
                parts.append(place := free[part].popleft())
                awaited += [closers[place]] if place in closers else []
            else:
                raise InputError(f"The tag {part} is there twice, or closes nothing.")
        unused = [place for places in free.values() for place in places if place not in closers]
        if missing := unused + awaited:
            raise InputError(f"The tag {self.tokens[missing[0]]} is missing.")
        tokens, ordered = [self.tokens[part] for part in parts if isinstance(part, int)], set(self.ordered)
        if [token for token in tokens if token in ordered] != list(self.ordered):
            raise InputError(f"These tags must keep their order: {' '.join(self.ordered)}")
        return parts

    def problem(self, source: str, target: str) -> str:
        """Why the target cannot be written, if it cannot."""
        try:
            self.arrange(source, target)
        except InputError as error:
            return str(error)
        return ""

    def removed_from(self, text: str) -> str:
        return "".join(self.split(text)[::2])

    def split(self, text: str) -> list[str]:
        """Text and tags by turns."""
        if not self.tokens:
            return [text]
        tokens = sorted(set(self.tokens), key=len, reverse=True)
        return re.split(f"({'|'.join(map(re.escape, tokens))})", text)

    def _closers(self) -> dict[int, int]:
        closers: dict[int, int] = {}
        unclosed: list[tuple[int, str]] = []
        for place, token in enumerate(self.tokens):
            if opening := _OPENING.fullmatch(token):
                unclosed.append((place, f"</{opening[1]}>"))
            elif unclosed and unclosed[-1][1] == token:
                closers[unclosed.pop()[0]] = place
        return closers


NO_TAGS = Tags()


def _check_text(source: str, text: str) -> None:
    for tag in INLINE_TAG.finditer(text):
        if tag[0] not in source:
            raise InputError(f"The source has no tag {tag[0]}.")
    for character in re.findall(NOT_XML, text):
        if character not in source:
            raise InputError(f"The translation holds the control character U+{ord(character):04X}.")
