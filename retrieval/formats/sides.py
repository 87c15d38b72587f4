"""Which of a file's languages is the source and which the target. That goes by language, not by place."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from retrieval.errors import FormatError, InputError
from retrieval.formats.files import File
from retrieval.text.languages import normalise_language, same_language

UNDETERMINED = "und"
"""BCP 47's tag for a language that is not known. It is written like any other, and read as none."""


class Languages(NamedTuple):
    """Normalised tags. An empty one is not known."""

    source: str = ""
    target: str = ""

    @classmethod
    def given(cls, source: str, target: str) -> "Languages":
        return cls(source and normalise_language(source), target and normalise_language(target))


@lru_cache(maxsize=1024)
def stated_language(tag: str | None) -> str:
    """A file's tag in standard spelling. A tag that is not valid stays as it is, for messages to show."""
    with suppress(InputError):
        return normalise_language(tag or "")
    return "" if tag is None or tag.strip().lower() in ("", "*all*", UNDETERMINED) else tag[:35]


@lru_cache(maxsize=1024)
def choose_sides(tags: tuple[str, ...], wanted: Languages) -> tuple[int, int] | None:
    """The places in `tags` of the source and the target. The closest tags win, then the earliest."""
    sources, targets = (_ranked(tags, language)[:2] for language in wanted)
    pairs = [(a + b, i, j) for (a, i), (b, j) in product(sources, targets) if i != j]
    return min(pairs)[1:] if pairs else None


def choose_source(tags: Sequence[str], wanted: str) -> int | None:
    return next((place for _, place in _ranked(tags, wanted)), None)


def settle_languages(file: File, found: Sequence[str], asked: Languages) -> Languages:
    """Fill in what was not asked for from the languages found, the first being the file's own source."""
    others = list(found)
    for language in filter(None, asked):
        # An unnamed side may be in any language, and a named one must not be taken for the missing side.
        place = choose_source(others, language)
        if place is not None:
            del others[place]
        elif len(found) > 1 and not all(asked):
            raise other_languages(file, found, asked)
    source = asked.source or (others.pop(0) if others else "")
    if not asked.target and len(others) > 1:
        problem = f"It holds several languages: {_listed(found)}."
        raise file.error(None, problem, "Say which is the source language and which the target language.")
    return _valid(file, Languages(source, asked.target or "".join(others)))


def settle_pair(file: File, stated: tuple[str, str], asked: Languages) -> Languages:
    """The same for a format with just two sides, which are turned round if that is what was asked for."""
    source, target = choose_sides(stated, asked) or (0, 1)
    return _valid(file, Languages(asked.source or stated[source], asked.target or stated[target]))


def _valid(file: File, languages: Languages) -> Languages:
    for tag in filter(None, languages):
        try:
            normalise_language(tag)
        except InputError as error:
            problem = f"It gives a language as “{tag}”, which is not a language code."
            raise file.error(None, problem, "Change that to a code such as en or pt-BR.") from error
    return languages


def other_languages(file: File, found: Sequence[str], wanted: Languages) -> FormatError:
    problem = f"It holds no text in {' with '.join(filter(None, wanted))}. It has: {_listed(found)}."
    return file.error(None, problem, "Import it into a corpus of its own languages.")


def late_translation(file: File, line: int) -> FormatError:
    problem = "Translations begin here, though the file's start has none."
    return file.error(line, problem, "Move a translated segment to the top, or remove those without one.")


def _listed(tags: Sequence[str]) -> str:
    return ", ".join([tag for tag in dict.fromkeys(tags) if tag][:40])


def _ranked(tags: Sequence[str], wanted: str) -> list[tuple[int, int]]:
    """(distance, place) for each tag that can stand for the wanted language, the closest first."""
    ranked = []
    for place, tag in enumerate(tags):
        if not tag or not wanted:
            ranked.append((3, place))
        elif same_language(tag, wanted):
            other_region = "-" in tag and "-" in wanted
            ranked.append((0 if tag == wanted else 2 if other_region else 1, place))
    return sorted(ranked)
