"""Keeps writers of one thing out of each other's way, on either database."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Model


@contextmanager
def locked(row: Model) -> Iterator[None]:
    """A transaction in which nobody else holds this row's lock. The row is read afresh."""
    with transaction.atomic():
        row.refresh_from_db(from_queryset=type(row)._default_manager.select_for_update(no_key=True))
        yield
