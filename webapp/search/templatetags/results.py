"""What templates need to draw a result from its plain JSON."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

from django import template
from django.utils.html import format_html

from retrieval.text.languages import is_right_to_left
from webapp.search import wording
from webapp.search.plain import Json

register = template.Library()
for shared_with_the_terminal in (wording.diff_steps, wording.percent, wording.warnings_in_words):
    register.filter(shared_with_the_terminal.__name__, shared_with_the_terminal)

KINDS = ("form", "meaning", "subword")


@dataclass(slots=True)
class Piece:
    text: str
    spans: list[int]
    """The positions, in their list, of the spans that lie over it."""
    style: str = ""


@register.filter
def cut_at(text: str, spans: Sequence[Json]) -> list[Piece]:
    """The whole text, cut wherever a span starts or ends. Spans may overlap."""
    cuts = sorted({0, len(text), *(span[edge] for span in spans for edge in ("start", "end"))})
    return [
        Piece(text[start:end], [i for i, span in enumerate(spans) if span["start"] <= start < span["end"]])
        for start, end in pairwise(cuts)
    ]


@register.filter
def covering_pieces(example: Json, side: str) -> list[Piece]:
    """One side of an example, each piece naming the covered spans that it belongs to."""
    spans = example["spans"]
    places = [
        {**place, "owner": owner}
        for owner, span in enumerate(spans)
        for place in (
            span["target"]
            if side == "target"
            else [{"start": span["example_start"], "end": span["example_end"]}]
        )
    ]
    pieces = cut_at(example[side], places)
    for piece in pieces:
        piece.spans = [places[i]["owner"] for i in piece.spans]
        leading = [spans[owner]["kind"] for owner in piece.spans if spans[owner]["best"]]
        piece.style = min(leading, key=KINDS.index, default="minor")
    return pieces


@register.filter
def in_lane(spans: list[int], lane: int) -> str:
    return "".join(f"{lane}.{span} " for span in spans)


@register.filter
def gain_curve(covering: Json) -> list[dict[str, int]]:
    """The coverage after each example, as points of the plot in curve.html."""
    totals = list(accumulate(example["gain"] for example in covering["examples"]))
    return [
        {
            "x": round(32 + 190 * count / len(totals)),
            "y": round(47 - 40 * total),
            "percent": wording.percent(total),
        }
        for count, total in enumerate(totals, 1)
    ]


@register.simple_tag
@lru_cache(maxsize=256)
def language(tag: str) -> str:
    return format_html('lang="{}" dir="{}"', tag, "rtl" if tag and is_right_to_left(tag) else "ltr")


@register.filter
def toggled(ids: Sequence[int], pk: int) -> list[int]:
    return sorted({*ids} ^ {pk})


@register.filter
def as_json(values: Json) -> str:
    """For an attribute such as hx-vals, which would send None as the word null."""
    return json.dumps(
        {name: value for name, value in values.items() if value is not None}, ensure_ascii=False
    )


@register.simple_tag
def json_of(**values: Any) -> str:
    return as_json(values)
