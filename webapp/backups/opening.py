"""The way in to an installation's data, for every command and server.

Any number of processes share the data. A restore or an upgrade needs it alone.
"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.db import connection
from django.utils import timezone
from filelock import FileLock, ReadWriteLock, Timeout

from retrieval.errors import QuiltworkError
from webapp.backups.files import arrivals, move_in
from webapp.backups.models import Restoration
from webapp.backups.schema import applied_migrations, changing_schema, is_current, migrate_forward

PATIENCE_SECONDS = 10.0
UPGRADE_BACKUPS_KEPT = 3


@contextmanager
def open_data(*, upgrade: bool = True) -> Iterator[None]:
    """Within the block the data is whole, is this version's, and is not replaced. Newer data is refused."""

    def is_ready() -> bool:
        return not arrivals().exists() and (not upgrade or is_current())

    with _lock().read_lock():
        if is_ready():
            yield
            return
    # Whoever comes second waits here, and then finds nothing left to do.
    with FileLock(settings.HOME / "upgrade.lock"):
        with _lock().read_lock():
            was_ready = is_ready()
        if not was_ready:
            with alone("upgrade its data"):
                settle_restoration()
                if not is_ready():
                    _upgrade()
    with _lock().read_lock():
        yield


@contextmanager
def alone(purpose: str) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(_lock().write_lock(PATIENCE_SECONDS))
        except Timeout:
            raise QuiltworkError(
                f"Quiltwork cannot {purpose} while a server, worker or command is using {settings.HOME}. "
                "Stop them, and try again."
            ) from None
        yield


def settle_restoration() -> None:
    """Inside `alone`: a restore's files move in if its rows were committed, and are dropped if not."""
    if not arrivals().exists():
        return
    if Restoration._meta.db_table in connection.introspection.table_names():
        for key in Restoration.objects.values_list("key", flat=True):
            move_in(arrivals() / key.hex)
    shutil.rmtree(arrivals())


def _lock() -> ReadWriteLock:
    return ReadWriteLock(settings.HOME / "in-use.lock")


def _upgrade() -> None:
    if connection.vendor == "sqlite" and applied_migrations():
        _back_up_first()
    with changing_schema():
        migrate_forward()


def _back_up_first() -> None:
    from webapp.backups.saving import back_up

    folder = settings.HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    file = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.zip"
    print(f"Upgrading the data. It is first backed up to {file}", file=sys.stderr)
    back_up(file)
    others = sorted(set(folder.glob("before-upgrade-*.zip")) - {file}, reverse=True)
    for older in others[UPGRADE_BACKUPS_KEPT - 1 :]:
        older.unlink()
