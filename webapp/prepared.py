"""Queries that every search makes. The ORM takes ten times as long to write one as the database to run it."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, TypeVarTuple

from django.core.exceptions import EmptyResultSet
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)
Arguments = TypeVarTuple("Arguments")


def prepared(build: Callable[[*Arguments], QuerySet[Row]]) -> Callable[[*Arguments], list[Row]]:
    """Keeps the SQL for equal arguments, and never the rows. `select_related` cannot be used."""

    @lru_cache(maxsize=1024)
    def written(*arguments: Any) -> tuple[type[Row], str, tuple[Any, ...]]:
        rows = build(*arguments)
        return rows.model, *rows.query.sql_with_params()

    @wraps(build)
    def run(*arguments: *Arguments) -> list[Row]:
        try:
            model, sql, parameters = written(*arguments)
        except EmptyResultSet:
            return []
        return list(model._default_manager.raw(sql, parameters))

    return run
