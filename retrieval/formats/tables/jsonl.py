"""JSON Lines. The keys are read like a table's headings, at the top level or under `translation`."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from retrieval.formats.contents import Contents, Tally
from retrieval.formats.files import File
from retrieval.formats.labels import Label, read_label
from retrieval.formats.lines import check_characters, first_lines, read_lines
from retrieval.formats.papers import abstracts
from retrieval.formats.papers.prose import survey_texts
from retrieval.formats.sides import Languages, choose_sides, late_translation, stated_language
from retrieval.formats.tables.columns import DETAILS, columns_by_labels, label_headings
from retrieval.formats.tables.delimited import Row
from retrieval.formats.tables.rows import segments_in_rows

_REMEDY = 'Write one object on each line, such as {"source": "Hello", "target": "Hallo"}.'


def survey(file: File, asked: Languages) -> Contents:
    sample = list(json_objects(file, first_lines(file, "utf-8")))
    if not sample:
        return Contents(file, asked, False, lambda _: iter(()))
    if abstracts.holds_papers(fields for _, fields in sample):
        return survey_texts(
            file, asked, lambda _: abstracts.read(file, json_objects(file, read_lines(file, "utf-8")))
        )
    # An export of a corpus without translations has a target key with nothing in it.
    filled = (key for _, fields in sample for key, value in fields.items() if value not in (None, ""))
    keys = list(dict.fromkeys([*DETAILS, *filled]))
    labels = label_headings(
        keys, [(line, [str(fields.get(key, "")) for key in keys]) for line, fields in sample]
    )
    stated = _languages(sample[0][1])
    for column, label in labels.items():
        if label.role in stated._fields and not label.language:
            labels[column] = Label(label.role, getattr(stated, label.role))
    if not any(label.names_text for label in labels.values()):
        raise file.error(sample[0][0], "No key is called source or text, or by a language's code.", _REMEDY)
    columns = columns_by_labels(file, labels, 0, len(keys), asked)
    used = {columns.source, columns.target, *columns.details.values()}

    text_keys = [keys[column] for column, label in labels.items() if label.names_text]

    unfilled = {"target", *(key for _, fields in sample for key in fields)} - set(keys)
    unfilled = {key for key in unfilled if (read_label(key) or Label()).names_text}

    def rows(tally: Tally) -> Iterator[Row]:
        for line, fields in json_objects(file, read_lines(file, "utf-8")):
            if (own := _languages(fields)) != stated and choose_sides(own, stated) != (0, 1):
                tally.skip_languages(own)
                continue
            cells = [_text(file, line, fields, key) if c in used else "" for c, key in enumerate(keys)]
            if fields.keys().isdisjoint(text_keys):
                raise file.error(line, f"The line has no key “{keys[columns.source]}”.", _REMEDY)
            if columns.target is None and any(fields.get(key) for key in unfilled):
                raise late_translation(file, line)
            yield line, cells

    translated = columns.target is not None
    return Contents(
        file, columns.languages, translated, lambda t: segments_in_rows(file, rows(t), columns, t)
    )


def _languages(fields: dict[str, Any]) -> Languages:
    return Languages(
        *(stated_language(str(fields.get(f"{side}_language") or "")) for side in Languages._fields)
    )


def json_objects(file: File, lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if line.lstrip().startswith("[") or line.strip() == "{":
            raise file.error(number, "This is one JSON document, not JSON Lines.", _REMEDY)
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise file.error(number, "The line is not valid JSON, or it is cut short.", _REMEDY) from error
        if not isinstance(fields, dict):
            raise file.error(number, "The line is not a JSON object.", _REMEDY)
        if isinstance(fields.get("translation"), dict):
            fields |= fields.pop("translation")
        yield number, fields


def _text(file: File, line: int, fields: dict[str, Any], key: str) -> str:
    value = fields.get(key)
    if isinstance(value, dict | list):
        raise file.error(line, f"The value of “{key}” is not text.", _REMEDY)
    return "" if value is None else check_characters(file, line, str(value))
