"""A table's rows as lines of JSON that mean the same to SQLite and to PostgreSQL.

A row is a list. Bytes are in Base64, a JSON column is its own text, and any other value that JSON lacks is
the text that its Django field parses. So a new model or field needs nothing here.
"""

import json
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

from django.db import DatabaseError, connection, connections, models
from django.db.models import Field, Model
from django.db.models.functions import Cast

from retrieval.errors import QuiltworkError
from webapp.bulk import insert_rows

# A row may be ten bytes or a whole document, so batches are measured in bytes.
BATCH_BYTES = 2**20
_NATIVE = (
    *(models.IntegerField, models.FloatField, models.BooleanField),
    *(models.CharField, models.TextField, models.JSONField),
)
_NUL = re.compile(rb"(?<!\\)(\\\\)*\\u0000")


@contextmanager
def one_snapshot() -> Iterator[None]:
    """All reads see one moment, and no writer waits. `atomic` would take SQLite's write lock."""
    isolation = (
        "ISOLATION LEVEL REPEATABLE READ READ ONLY" if connection.vendor == "postgresql" else "DEFERRED"
    )
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {isolation}")
        try:
            cursor.execute("SELECT count(*) FROM django_migrations")  # The first read fixes the moment.
            yield
        finally:
            cursor.execute("ROLLBACK")


def columns_of(model: type[Model]) -> dict[str, Field[Any, Any]]:
    """The primary key comes first."""
    fields = sorted(model._meta.local_concrete_fields, key=lambda field: not field.primary_key)
    return {str(field.column): field for field in fields}


def write_rows(model: type[Model], stream: IO[bytes]) -> int:
    """Returns their number."""
    selected = [
        Cast(field.attname, models.TextField()) if isinstance(field, models.JSONField) else field.attname
        for field in columns_of(model).values()
    ]
    rest = table = model._base_manager.order_by("pk").values_list(*selected)
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
    count, size = 0, 1
    while rows := list(rest[:size]):
        lines = "".join([f"{encode(row)}\n" for row in rows]).encode()
        stream.write(lines)
        count, rest = count + len(rows), table.filter(pk__gt=rows[-1][0])
        size = max(1, min(2 * size, 2000, size * BATCH_BYTES // len(lines)))
    return count


def load_rows(model: type[Model], columns: Sequence[str], stream: IO[bytes]) -> int:
    """Replace the table's rows. Returns their number."""
    database, table, fields = connections["default"], model._meta.db_table, columns_of(model)
    stored = [getattr(fields[column], "target_field", fields[column]) for column in columns]
    parsed = [(place, field) for place, field in enumerate(stored) if not isinstance(field, _NATIVE)]
    with database.cursor() as cursor:
        cursor.execute(f"DELETE FROM {database.ops.quote_name(table)}")  # A migration may have added some.
    count = 0
    while lines := stream.readlines(BATCH_BYTES):
        rows = json.loads(b"[%b]" % b",".join(lines))
        if database.vendor == "postgresql":
            _refuse_nul(table, lines, rows)
        for place, field in parsed:
            for row in rows:
                if row[place] is not None:
                    value = field.to_python(row[place])
                    is_binary = isinstance(value, memoryview)
                    row[place] = bytes(value) if is_binary else field.get_db_prep_save(value, database)
        try:
            insert_rows(model, columns, rows)
        except DatabaseError as error:
            raise QuiltworkError(
                f"The database refuses the rows {rows[0][0]} to {rows[-1][0]} of {table}: {error}"
            ) from error
        count += len(rows)
    return count


@contextmanager
def checking_references_afterwards(tables: Sequence[str]) -> Iterator[None]:
    """Tables may then come in any order. PostgreSQL's deferred checks would keep a note of every row."""
    if connection.vendor != "postgresql":
        yield
        connection.check_constraints(list(tables))
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT conrelid::regclass, quote_ident(conname), pg_get_constraintdef(oid) FROM pg_constraint"
            " WHERE contype = 'f' AND conrelid::regclass::text = ANY(%s)",
            [list(tables)],
        )
        constraints = cursor.fetchall()
        for table, name, _ in constraints:
            cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
        yield
        for table, name, definition in constraints:
            cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _refuse_nul(table: str, lines: list[bytes], rows: list[list[Any]]) -> None:
    for line, row in zip(lines, rows, strict=True):
        if b"\\u0000" in line and _NUL.search(line):
            raise QuiltworkError(
                f"Row {row[0]} of {table} holds the character NUL, which PostgreSQL cannot store. "
                "Change that text where the backup was made, and back up again."
            )
