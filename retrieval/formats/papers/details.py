"""A sentence's paper as named details, which exports write and imports read back."""

import re
from collections.abc import Mapping
from dataclasses import fields
from functools import lru_cache

from retrieval.formats.papers.paper import Paper, Sentence, describe
from retrieval.records import Segment

PAPER_DETAILS = ("paper_title", "paper_authors", "paper_year", "paper_key")

_CONTROL = re.compile(r"[\x00-\x1f\ufffe\uffff]")
_FIELDS = [field.name for field in fields(Segment)]


def paper_details(segment: Segment) -> dict[str, str]:
    """Those that are known. Semicolons part the authors."""
    if not isinstance(segment, Sentence):
        return {}
    paper = segment.paper
    values = paper.title, "; ".join(paper.authors), str(paper.year or ""), paper.key
    return {
        name: _CONTROL.sub(" ", value) for name, value in zip(PAPER_DETAILS, values, strict=True) if value
    }


def with_paper(segment: Segment, details: Mapping[str, str]) -> Segment:
    """The segment as a sentence of the paper that the details describe, if they describe one."""
    values = [details.get(name, "") for name in PAPER_DETAILS]
    if not any(values):
        return segment
    paper = _paper(segment.document, *values)
    return Sentence(**{name: getattr(segment, name) for name in _FIELDS}, paper=paper)


@lru_cache(maxsize=16)
def _paper(name: str, title: str, authors: str, year: str, key: str) -> Paper:
    return describe(name or key or title, title, authors.split(";"), year, key)
