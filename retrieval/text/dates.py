"""Finding dates in text, and rewriting one as another date in the same style."""

import re
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from retrieval.text.numbers import locale_for

_DAY = r"(?P<day>\d{1,2})(?P<ending>st|nd|rd|th|er|\.?º|)"
_YEAR = r"(?P<year>\d{4})"
_OF = r"\s(?:de\s|del\s|of\s)?"
_NUMERIC = (
    r"(?P<day>\d{1,2})\.\s?(?P<month>\d{1,2})\.\s?" + _YEAR,
    _YEAR + r"[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})",
    r"(?:(?P<year>\d{4})\s?年\s?)?(?P<month>\d{1,2})\s?月(?:\s?(?P<day>\d{1,2})\s?[日号])?",
)
# 05/12/2026 is in May or in December. Languages that always put the day first are read that way only.
_DAY_FIRST = r"(?P<day>\d{1,2})[-/](?P<month>\d{1,2})(?:/|-(?=\d{4}))(?P<year>\d{4}|\d\d)"
_MONTH_FIRST = r"(?P<month>\d{1,2})[-/](?P<day>\d{1,2})(?:/|-(?=\d{4}))(?P<year>\d{4}|\d\d)"
_ELIDING_LANGUAGES = ("ca", "fr", "it")


class Day(NamedTuple):
    """A part that the text leaves out is 0."""

    year: int
    month: int
    day: int


@dataclass(frozen=True, slots=True)
class WrittenDate:
    value: Day
    found: re.Match[str]
    language: str

    @property
    def padded(self) -> bool | None:
        """Whether days and months under ten get a zero. None when the date does not show it: 12.11.2026."""
        parts = [old for part in ("day", "month") if (old := self.found.groupdict().get(part))]
        if any(part[0] == "0" for part in parts):
            return True
        if len(parts) < 2 or min(map(len, parts)) < 2 or re.search(r"[\s月]", self.found[0]):
            return False
        return True if self.found[0][:4].isdigit() else None

    def rewrite(self, other: "WrittenDate") -> str | None:
        """The other date in this one's style, or None if the wording around it might have to change."""
        new = other.value
        if _precision(new) != _precision(self.value):
            return None
        padded = other.padded is not False if self.padded is None else self.padded
        width = 2 if padded else 1
        parts = {"year": f"{new.year:02}", "month": f"{new.month:0{width}}", "day": f"{new.day:0{width}}"}
        if "name" in self.found.re.groupindex:
            if not (name := self._name(new.month)):
                return None
            parts = {**parts, "name": name, "ending": self._ending(new.day)}
        text, start = self.found[0], self.found.start()
        written = [part for part, old in self.found.groupdict().items() if old is not None]
        for part in sorted(written, key=self.found.start, reverse=True):
            text = text[: self.found.start(part) - start] + parts[part] + text[self.found.end(part) - start :]
        return text

    def _name(self, month: int) -> str | None:
        old = self.found["name"]
        if month == self.value.month:
            return old
        forms = [
            names for names in _month_forms(self.language) if names[self.value.month].lower() == old.lower()
        ]
        new = forms[0][month]
        if not self.value.day:
            # Without a day, the name's case may be unknown (září), or the word before may elide (d'avril).
            has_cases = (
                len(forms) > 1 and forms[1] is _month_forms(self.language)[1] and forms[1][month] != new
            )
            elides = self.language[:2] in _ELIDING_LANGUAGES and (old[0] in "aeiou") != (new[0] in "aeiou")
            if has_cases or elides:
                return None
        return new.upper() if old.isupper() else new.capitalize() if old[0].isupper() else new

    def _ending(self, day: int) -> str:
        old = self.found.groupdict().get("ending") or ""
        if day == self.value.day:
            return old
        if old in ("st", "nd", "rd", "th"):
            return {1: "st", 2: "nd", 3: "rd"}.get(day if day < 20 else day % 10, "th")
        return "er" if day == 1 and self.language[:2] == "fr" else ""


def find_dates(text: str, language: str) -> Iterator[WrittenDate]:
    """Every valid reading of a date. Readings may overlap, and an ambiguous date has two."""
    for pattern in _patterns(language) if _sign_of_a_date(language).search(text) else ():
        for found in pattern.finditer(text):
            parts = found.groupdict()
            month = month_names(language).get(parts["name"], 0) if "name" in parts else int(parts["month"])
            value = Day(int(parts.get("year") or 0), month, int(parts.get("day") or 0))
            if (
                1 <= month <= 12
                and bool(parts.get("day")) <= value.day <= monthrange(value.year or 4, month)[1]
            ):
                yield WrittenDate(value, found, language)


@lru_cache(maxsize=256)
def month_names(language: str) -> dict[str, int]:
    """Each name with its month's number. English `may` is not among them, since it lacks its capital."""
    return {
        spelling: month
        for names in _month_forms(language)
        for month, name in names.items()
        for spelling in (name, name.capitalize(), name.upper())
    }


def _precision(date: Day) -> tuple[bool, bool, bool]:
    return date.year > 99, date.year > 0, date.day > 0


@lru_cache(maxsize=256)
def _month_forms(language: str) -> list[dict[int, str]]:
    """The names as they stand in a date, then alone, then abbreviated. Chinese and Japanese count instead."""
    if not (locale := locale_for(language)):
        return []
    styles = (("format", "wide"), ("stand-alone", "wide"), ("format", "abbreviated"))
    forms = [dict(locale.months[context][width]) for context, width in styles]
    return [] if any(names[1][0].isdigit() for names in forms) else forms


@lru_cache(maxsize=256)
def _sign_of_a_date(language: str) -> re.Pattern[str]:
    """What every pattern has in it. One quick look spares most texts all the others."""
    return re.compile("|".join([r"\d[-/.]\s?\d", "月", *map(re.escape, month_names(language))]))


@lru_cache(maxsize=256)
def _patterns(language: str) -> list[re.Pattern[str]]:
    patterns = [*_NUMERIC, _DAY_FIRST]
    locale = locale_for(language)
    if not locale or locale.language == "en" or not locale.date_formats["short"].pattern.startswith("d"):
        patterns.append(_MONTH_FIRST)
    if names := sorted(month_names(language), key=len, reverse=True):
        month = rf"(?P<name>{'|'.join(map(re.escape, names))})(?!\w)"
        year = f"[.,]?{_OF}{_YEAR}"
        patterns += [rf"{_DAY}\.?{_OF}{month}(?:{year})?", rf"{month}\s{_DAY}(?:{year})?", month + year]
    return [
        re.compile(rf"(?<![A-Za-z\d])(?<!\d[-/.,]){pattern}(?![A-Za-z\d]|[-/.,:]\d)") for pattern in patterns
    ]
