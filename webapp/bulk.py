"""Writing many rows: several times faster than `bulk_create`, and without shutting other writers out."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from webapp.jobs.files import require_room

# Waiting longer than this for SQLite's lock is a sign that people are writing, which counts for a while.
CROWDED_WAIT_SECONDS = 0.01
CROWDED_FOR_SECONDS = 5
_crowded_until = 0.0


@contextmanager
def considerate_transaction() -> Iterator[None]:
    """One of a long series. While others write too, it is followed by a rest as long as itself.

    SQLite has one writer at a time and no queue: whoever waits tries again every tenth of a second, and would
    seldom meet the moment between two chunks.
    """
    global _crowded_until
    asked = time.monotonic()
    with transaction.atomic():
        begun = time.monotonic()
        yield
    if begun - asked > CROWDED_WAIT_SECONDS:
        _crowded_until = begun + CROWDED_FOR_SECONDS
    if connection.vendor == "sqlite" and begun < _crowded_until:
        time.sleep(max(time.monotonic() - begun, 0.1))


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """By COPY or executemany. Values go to the driver as they are, and no default is filled in."""
    require_room()
    quote = connection.ops.quote_name
    table = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(columns))})", list(rows))


def refresh_statistics(*models: type[Model]) -> None:
    """PostgreSQL plans for a table's last known size, and scans one that has grown since once per row."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for model in models:
                cursor.execute(f"ANALYZE {connection.ops.quote_name(model._meta.db_table)}")
