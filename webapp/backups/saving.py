"""Making a backup while the server runs.

Indexes are pinned before the database's snapshot, so none is ahead of it; one that is behind catches up as
after any crash. The files of jobs are pinned before and after, since they come and go with their rows.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection
from django.utils import timezone
from filelock import FileLock

from retrieval.errors import InputError
from webapp.backups.archive import FILES, Contents, Table, is_backup, member_of
from webapp.backups.files import FOLDERS, IN_PROGRESS, SECRET_KEY, files_in, pin
from webapp.backups.ids import last_ids
from webapp.backups.rows import columns_of, one_snapshot, write_rows
from webapp.backups.schema import applied_migrations, models_of, refuse_newer
from webapp.commands import replacing
from webapp.home import secret_key


def back_up(out_file: Path) -> Contents:
    """The data is taken as it is, in the schema of whichever version wrote it."""
    migrations = sorted(applied_migrations())
    if not migrations:
        raise InputError(
            f"There is nothing to back up in {settings.HOME}. Check QUILTWORK_HOME and DATABASE_URL."
        )
    refuse_newer(migrations, "this data")
    if out_file.is_file() and out_file.stat().st_size and not is_backup(out_file):
        raise InputError(f"{out_file} exists and is not a backup. Name another file.")
    models = models_of(migrations)
    with (
        _pinning() as pinned,
        replacing(out_file, mode=0o600) as stream,
        ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        pin(FOLDERS, pinned)
        with one_snapshot():
            pin(IN_PROGRESS, pinned)
            contents = Contents(
                version("quiltwork"), timezone.now().isoformat(), connection.vendor, migrations
            )
            ids = last_ids(models)
            for table, model in models.items():
                with archive.open(member_of(table), "w", force_zip64=True) as member:
                    count = write_rows(model, member)
                contents.tables[table] = Table(
                    columns=list(columns_of(model)), rows=count, last_id=ids.get(table, 0)
                )
        (pinned / SECRET_KEY).write_text(secret_key(settings.HOME), encoding="ascii")
        for path in files_in(pinned):
            # An upload may still be growing, so its size is not known beforehand.
            name = f"{FILES}/{path.relative_to(pinned).as_posix()}"
            with path.open("rb") as file, archive.open(name, "w", force_zip64=True) as member:
                shutil.copyfileobj(file, member)
            contents.files += 1
        contents.write(archive)
    return contents


@contextmanager
def _pinning() -> Iterator[Path]:
    pinned = settings.HOME / "backing-up"
    with FileLock(pinned.with_suffix(".lock")):
        shutil.rmtree(pinned, ignore_errors=True)  # what a backup that was killed left
        pinned.mkdir(mode=0o700)
        try:
            yield pinned
        finally:
            shutil.rmtree(pinned, ignore_errors=True)
