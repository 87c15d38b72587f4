"""The results of an outside system, read from JSON Lines."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from retrieval.covering.options import MAX_EXAMPLES
from retrieval.evaluation.methods import Kind, Method
from retrieval.evaluation.splitting import Pair
from retrieval.formats.files import File
from retrieval.formats.lines import check_characters, read_lines
from retrieval.formats.tables.jsonl import json_objects
from retrieval.text.tokens import MAX_INPUT_CHARACTERS, fingerprint

Row = tuple[str, str, float | None]
"""A source, its translation, and the system's score if it gave one."""

MAX_LABEL = 100
_KINDS: dict[str, Kind] = {"examples": "cover", "matches": "match"}
_REMEDY = 'Write lines such as {"input": "a dog", "examples": [{"source": "a cat", "target": "eine Katze"}]}.'


@dataclass
class Outside:
    file: File
    inputs: dict[Method, list[Pair]] = field(default_factory=lambda: defaultdict(list))
    found: dict[Method, list[list[Row]]] = field(default_factory=lambda: defaultdict(list))

    def found_for(self, method: Method, inputs: Iterable[Pair]) -> list[list[Row]]:
        """The method's results in the order of these inputs, whatever the order of the file."""
        waiting: dict[int, deque[list[Row]]] = defaultdict(deque)
        for (text, _), rows in zip(self.inputs[method], self.found[method], strict=True):
            waiting[fingerprint(text)].append(rows)
        ordered = []
        for text, _ in inputs:
            if not (own := waiting[fingerprint(text)]):
                problem = f"“{method.label}” has no line for the input “{text[:80]}”."
                raise self.file.error(None, problem, "Give it one, with an empty list if nothing was found.")
            ordered.append(own.popleft() if len(own) > 1 else own[0])
        return ordered


def read_outside(file: File, label: str, most_lines: int) -> Outside:
    """`label` names the method of the lines that name none."""
    outside = Outside(file)
    for count, (line, fields) in enumerate(json_objects(file, read_lines(file, "utf-8"))):
        if count == most_lines:
            raise file.error(line, f"There are more than {most_lines:,} results.", "Split the file.")
        keys = [key for key in _KINDS if key in fields]
        if len(keys) != 1 or not isinstance(rows := fields[keys[0]], list) or len(rows) > MAX_EXAMPLES:
            problem = f"The line needs one list, `examples` or `matches`, of at most {MAX_EXAMPLES}."
            raise file.error(line, problem, _REMEDY)
        name = " ".join(_text(file, line, fields, "method", MAX_LABEL).split()) or label
        method = Method(name, _KINDS[keys[0]])
        outside.inputs[method].append(
            (_text(file, line, fields, "input"), _text(file, line, fields, "reference"))
        )
        outside.found[method].append([_row(file, line, row) for row in rows])
    if not outside.inputs:
        raise file.error(None, "It holds no results.", _REMEDY)
    return outside


def texts_of(found: Iterable[Sequence[Row]]) -> list[Pair]:
    """Each distinct pair of a source and its translation."""
    return list(dict.fromkeys((source, target) for rows in found for source, target, _ in rows))


def _row(file: File, line: int, row: Any) -> Row:
    fields = row if isinstance(row, dict) else {"source": row}
    score = fields.get("score")
    if score is not None and not (type(score) in (int, float) and 0 <= score <= 1):
        raise file.error(line, "A score is not a number from 0 to 1.", "Scale the scores, or leave them out.")
    return _text(file, line, fields, "source"), _text(file, line, fields, "target"), score


def _text(
    file: File, line: int, fields: dict[str, Any], key: str, longest: int = MAX_INPUT_CHARACTERS
) -> str:
    text = "" if fields.get(key) is None else fields[key]
    if not isinstance(text, str) or (key in ("input", "source") and not text.strip()):
        raise file.error(line, f"“{key}” is missing, or is not text.", _REMEDY)
    if len(text) > longest:
        raise file.error(line, f"“{key}” is longer than {longest:,} characters.", "Shorten it.")
    return check_characters(file, line, text)
