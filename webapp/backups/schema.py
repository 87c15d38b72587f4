"""Which version's tables a database has, and changing them in one transaction.

A schema is named by its migrations, each as `app.name`.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from retrieval.errors import QuiltworkError
from webapp.backups.ids import last_ids, reserve_ids


class NewerDataError(QuiltworkError):
    """Data that a later version wrote, which this one might misread or damage."""


def applied_migrations() -> set[str]:
    recorder = MigrationRecorder(connection)
    rows = recorder.migration_qs.values_list("app", "name") if recorder.has_table() else ()
    return {f"{app}.{name}" for app, name in rows}


def is_current() -> bool:
    """Every command asks this, so the usual answer comes from the names of the files, and imports none."""
    applied = applied_migrations()
    if applied == set(_migration_files()):
        return True
    refuse_newer(applied, "this data")
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def refuse_newer(migrations: Collection[str], what: str) -> None:
    known = MigrationLoader(None).disk_migrations
    squashed = [key for migration in known.values() for key in migration.replaces]
    if unknown := set(migrations) - {f"{app}.{name}" for app, name in [*known, *squashed]}:
        raise NewerDataError(
            f"A newer version of Quiltwork wrote {what}: this one lacks the migration {min(unknown)}. "
            "Upgrade Quiltwork to open it. Nothing was changed."
        )


def models_of(migrations: Collection[str]) -> dict[str, type[Model]]:
    """The models as they were after these migrations, by table."""
    loader, leaves = MigrationLoader(None), _leaves(migrations)
    if not all(leaf in loader.graph for leaf in leaves):  # It has been squashed since.
        loader = MigrationLoader(None, replace_migrations=False)
    models = loader.project_state(leaves).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def own_tables() -> list[str]:
    """Those of any version of Quiltwork, and none that another program keeps in the same database."""
    labels = {name.partition(".")[0] for name in applied_migrations()}
    prefixes = tuple(f"{label}_" for label in labels and labels | {"django"})
    return [table for table in connection.introspection.table_names() if table.startswith(prefixes)]


@contextmanager
def changing_schema() -> Iterator[None]:
    """Both databases can roll back changes to tables. SQLite's foreign keys must be off beforehand."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # The log may be as large as the data.


def start_afresh(migrations: Collection[str]) -> None:
    """Inside `changing_schema`: replace all tables by the empty ones of these migrations."""
    with connection.cursor() as cursor:
        for table in own_tables():
            cursor.execute(
                connection.SchemaEditorClass.sql_delete_table % {"table": connection.ops.quote_name(table)}
            )
    MigrationExecutor(connection).migrate(_leaves(migrations))


class _Migrate(migrate.Command):
    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        # All share one transaction, and PostgreSQL alters no table whose deferred checks are pending.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()


def migrate_forward() -> None:
    """Inside `changing_schema`. SQLite alters a table by copying it, and so forgets its last id."""
    before = last_ids(own_tables())
    call_command(_Migrate(), verbosity=0, interactive=False, skip_checks=True)
    reserve_ids(before)


def _migration_files() -> Iterator[str]:
    for app in apps.get_app_configs():
        with suppress(ModuleNotFoundError):
            for module in iter_modules(import_module(f"{app.name}.migrations").__path__):
                yield f"{app.label}.{module.name}"


def _leaves(migrations: Collection[str]) -> list[tuple[str, str]]:
    """Each app's latest. Their names begin with their numbers."""
    return list(dict(name.split(".") for name in sorted(migrations)).items())
