"""A table's columns as they were understood, with the roles that a person gave them on top."""

from collections.abc import Sequence
from contextlib import suppress

from retrieval.errors import FormatError
from retrieval.formats.files import File
from retrieval.formats.labels import Label
from retrieval.formats.sides import Languages, other_languages
from retrieval.formats.tables.columns import DETAILS, Columns, find_columns, header_of
from retrieval.formats.tables.delimited import Row
from retrieval.text.languages import same_language


def corrected_columns(file: File, sample: Sequence[Row], asked: Languages) -> Columns:
    given = {column: role for column, role in enumerate(file.corrections.columns) if role}
    if not given:
        return find_columns(file, sample, asked)
    line, labels = header_of(file, sample)
    width = max((len(cells) for number, cells in sample if number >= line), default=0)
    if max(given) >= width:
        problem = f"Column {max(given) + 1} is given a role, but the table has only {width}."
        raise file.error(None, problem, "Check the roles and the separator.")
    roles = {label.role: column for column, label in labels.items() if label.role in DETAILS}
    with suppress(FormatError):
        understood = find_columns(file, sample, asked)
        roles, line = understood.roles, understood.header_line
    roles = _with(roles, given)
    if "source" not in roles:
        raise file.error(None, "No column is the source.", "Say which one is.")
    stated = [labels.get(roles.get(side, -1), Label()).language for side in Languages._fields]
    if any(all(pair) and not same_language(*pair) for pair in zip(stated, asked, strict=True)):
        raise other_languages(file, stated, asked)
    languages = Languages(asked.source or stated[0], asked.target or stated[1])
    return Columns(languages, roles.pop("source"), roles.pop("target", None), width, line, roles)


def _with(understood: dict[str, int], given: dict[int, str]) -> dict[str, int]:
    roles = {role: column for role, column in understood.items() if column not in given}
    roles |= {role: column for column, role in given.items() if role != "ignore"}
    # Calling the target's column the source turns the pair round.
    for side, other in ("source", "target"), ("target", "source"):
        if side not in roles and side in understood and roles.get(other) == understood[side]:
            roles |= {} if understood.get(other) in (None, *given) else {side: understood[other]}
    return roles
