"""Repairing a match: its translation, with the input's numbers, dates and placeholders put in.

A repair looks finished, so a wrong one is worse than none. Every doubt ends in None.
"""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from retrieval.text.dates import WrittenDate, find_dates, month_names
from retrieval.text.lexicon import lexicon_for
from retrieval.text.numbers import FIGURE, SPACED_THOUSANDS, Amount, agree_alike, read_amount, write_amount
from retrieval.text.tokens import PLACEHOLDER

_REPAIRABLE = re.compile(r"[\d<%{]")
_DIGITS = re.compile(r"\d+")
_NEXT_WORD = re.compile(r"[-\s]?([^\W\d]+)")
_UNIT_SIGN = re.compile("[%‰$€£¥°]")
_LONGEST_UNIT_SYMBOL = 3


@dataclass(slots=True)
class Item:
    """A stretch of a text that a repair may replace."""

    kind: Literal["placeholder", "date", "figure"]
    start: int
    end: int
    context: str
    language: str
    readings: list[WrittenDate] = field(default_factory=list)
    amount: Amount | None = None

    @property
    def text(self) -> str:
        return self.context[self.start : self.end]

    @property
    def meanings(self) -> set[object]:
        """Two items that share one of these may be the same thing, in whichever language."""
        amounts = [self.amount.value] if self.amount else []
        return {self.text, *amounts, *(reading.value for reading in self.readings)}

    @property
    def count(self) -> Decimal:
        """What a noun after the figure would agree with: in a range, its end."""
        return self.amount.value if self.amount else Decimal(["0", *_DIGITS.findall(self.text)][-1][-9:])

    @property
    def next_word(self) -> str:
        found = _NEXT_WORD.match(self.context, self.end)
        return found[1] if found else ""

    @property
    def previous_word(self) -> str:
        return "".join(self.context[max(0, self.start - 10) : self.start].lower().split()[-1:])


def repair(text: str, source: str, target: str, language: str, target_language: str) -> str | None:
    """`target`, a translation of `source`, made into one of `text`; None unless that is certain."""
    if not _REPAIRABLE.search(text) or text == source or _words_differ(text, source, language):
        return None
    wanted, stored = _find_items(text, language), _find_items(source, language)
    if _frame(text, wanted) != _frame(source, stored):
        return None
    places = _find_items(target, target_language)
    changes = {old.text: (old, new) for old, new in zip(stored, wanted, strict=True) if old.text != new.text}
    stored_by_meaning, places_by_meaning = _by_meaning(stored), _by_meaning(places)
    spelled = _numbers_in_words(source, language)
    # In `five (5) days` the word would have to change with the figure.
    if not changes or changes.keys() & (spelled | _numbers_in_words(target, target_language)):
        return None
    if _adds_figures(places, stored_by_meaning, source, spelled):
        return None
    replacements: dict[int, str] = {}
    for old, new in changes.values():
        # A value that occurs twice has certain places only when both occurrences change in the same way.
        twins = {at for meaning in old.meanings for at in stored_by_meaning[meaning]}
        found = {at for meaning in old.meanings for at in places_by_meaning.get(meaning, ())}
        if len(found) != len(twins) or any(wanted[at].text != new.text for at in twins):
            return None
        for at in found:
            replacement = _rewrite(places[at], old, new)
            if replacement is None or replacements.setdefault(at, replacement) != replacement:
                return None
    for at in sorted(replacements, reverse=True):
        target = target[: places[at].start] + replacements[at] + target[places[at].end :]
    return target


def _words_differ(text: str, source: str, language: str) -> bool:
    """A quick test that settles nearly every match."""
    months = month_names(language)
    for chunk in set(text.split()).symmetric_difference(source.split()):
        word = chunk.strip("(),.;:")
        if word.isalpha() and word not in months and f"{word}." not in months:
            return True
    return False


def _find_items(text: str, language: str) -> list[Item]:
    """The items in order. Of those that overlap, the one that starts first is kept, and then the longest."""
    dates: dict[tuple[int, int], list[WrittenDate]] = {}
    for date in find_dates(text, language):
        dates.setdefault(date.found.span(), []).append(date)
    candidates = [Item("placeholder", *found.span(), text, language) for found in PLACEHOLDER.finditer(text)]
    candidates += [Item("date", *span, text, language, readings) for span, readings in dates.items()]
    for found in (*SPACED_THOUSANDS.finditer(text), *FIGURE.finditer(text)):
        candidates.append(
            Item("figure", *found.span(), text, language, amount=read_amount(found[0], language))
        )
    items: list[Item] = []
    for item in sorted(candidates, key=lambda item: (item.start, -item.end)):
        if not items or items[-1].end <= item.start:
            items.append(item)
    return items


def _frame(text: str, items: list[Item]) -> list[str]:
    """The kinds of the items, and the wording around them."""
    starts, ends = [0, *(item.end for item in items)], [*(item.start for item in items), len(text)]
    wording = [" ".join(text[start:end].split()) for start, end in zip(starts, ends, strict=True)]
    return wording + [item.kind for item in items]


def _by_meaning(items: list[Item]) -> dict[object, list[int]]:
    positions: dict[object, list[int]] = {}
    for at, item in enumerate(items):
        for meaning in item.meanings:
            positions.setdefault(meaning, []).append(at)
    return positions


def _numbers_in_words(text: str, language: str) -> set[str]:
    return {label.partition(":")[2] for _, label in lexicon_for(language).find_labels(text)}


def _adds_figures(places: list[Item], known: Container[object], source: str, spelled: set[str]) -> bool:
    """Whether the translator added a figure, which may depend on one that changes: `5 miles (8 km)`."""
    digits = spelled.union(_DIGITS.findall(source))
    added = [
        place
        for place in places
        if place.kind != "placeholder" and not any(m in known for m in place.meanings)
    ]
    return any(not digits.issuperset(_DIGITS.findall(place.text)) for place in added)


def _rewrite(place: Item, old: Item, new: Item) -> str | None:
    if place.kind != old.kind:
        return None
    if place.kind == "placeholder":
        return new.text
    if place.previous_word in lexicon_for(place.language).follow_sound:
        return None
    if place.kind == "date":
        return _rewrite_date(place, old, new)
    if _is_count(place, old) and not agree_alike(old.count, new.count, place.language):
        return None
    return _rewrite_figure(place, old, new)


def _rewrite_date(place: Item, old: Item, new: Item) -> str | None:
    """The date, if every consistent way of reading the three gives the same one."""
    rewritten = {
        written.rewrite(after)
        for before in old.readings
        for written in place.readings
        for after in new.readings
        if written.value == before.value
        and (after.found.re is before.found.re or len(old.readings) == len(new.readings) == 1)
    }
    return rewritten.pop() if len(rewritten) == 1 else None


def _rewrite_figure(place: Item, old: Item, new: Item) -> str | None:
    if old.amount and new.amount and place.amount and old.amount.value == place.amount.value:
        written = write_amount(new.amount, place.language, place.amount.group)
        # `58.2` for a whole number may be a decimal or a section, and many languages write those apart.
        in_doubt = new.amount.fraction and not (old.amount.fraction or old.amount.group or new.amount.group)
        near = old.context[max(0, old.start - 2) : old.end + 2]
        return None if in_doubt and written != new.text and not _UNIT_SIGN.search(near) else written
    # What was copied as it stood, and is no amount in one of the languages, is a reference or a code.
    is_alike = _marks(new.text) in (_marks(old.text), set()) or (
        old.text.isdigit() and _marks(new.text) == {"."}
    )
    return new.text if place.text == old.text and is_alike else None


def _is_count(place: Item, old: Item) -> bool:
    """Whether a word follows that may agree with the number. A symbol such as `kg` does not."""
    if place.next_word == old.next_word:
        return len(place.next_word) > _LONGEST_UNIT_SYMBOL
    return True


def _marks(figure: str) -> set[str]:
    return {character for character in figure if not character.isdigit()}
