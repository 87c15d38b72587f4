"""Restoring a backup, all or nothing.

Its files are unpacked aside. One transaction makes the tables of the backup's version, fills them, and
migrates them to this version. Only then do the files move in, if need be at the next start after a crash.
"""

import shutil
from datetime import datetime
from pathlib import Path
from typing import IO
from uuid import uuid4
from zipfile import ZipFile

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import connection

from retrieval.errors import InputError
from webapp.backups.archive import FILES, Contents, member_of, open_backup
from webapp.backups.files import FOLDERS, arrivals, files_in, make_durable
from webapp.backups.ids import last_ids, reserve_ids
from webapp.backups.models import Restoration
from webapp.backups.opening import alone, settle_restoration
from webapp.backups.rows import checking_references_afterwards, columns_of, load_rows
from webapp.backups.schema import changing_schema, migrate_forward, models_of, own_tables, start_afresh
from webapp.bulk import refresh_statistics
from webapp.jobs.models import Job, State

# The tables in which a server has rows before anybody has used it.
_FILLED_BY_STARTING = (
    *("django_", "auth_permission", "axes_", "status_"),
    *("projects_user", "projects_project", "projects_membership"),
)


def restore(file: IO[bytes], name: str, *, replace: bool = False) -> Contents:
    archive, contents = open_backup(file, name)
    with archive, alone("restore"):
        settle_restoration()
        if not replace and _holds_data():
            raise InputError(
                f"This installation, in {settings.HOME}, already holds data. "
                "Add --replace to discard all of it, or restore into a new data folder and database."
            )
        restoration = Restoration(key=uuid4(), backed_up=datetime.fromisoformat(contents.created))
        try:
            _unpack(archive, arrivals() / restoration.key.hex)
            with changing_schema():
                _load(archive, contents)
                migrate_forward()
                # Their workers stayed behind, through no fault of the jobs.
                Job.objects.filter(state=State.RUNNING).update(state=State.QUEUED)
                restoration.save()
        finally:
            settle_restoration()
    return contents


def _holds_data() -> bool:
    if any(next(files_in(settings.HOME / name), None) for name in FOLDERS):
        return True
    with connection.cursor() as cursor:
        for table in own_tables():
            query = f"SELECT 1 FROM {connection.ops.quote_name(table)}"
            if table == "projects_user":
                query += f" WHERE password NOT LIKE '{UNUSABLE_PASSWORD_PREFIX}%'"
            elif table.startswith(_FILLED_BY_STARTING):
                continue
            cursor.execute(f"{query} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def _unpack(archive: ZipFile, arrived: Path) -> None:
    members = [member for member in archive.infolist() if member.filename.startswith(f"{FILES}/")]
    needed, free = sum(member.file_size for member in members), shutil.disk_usage(settings.HOME).free
    if needed > free:
        raise InputError(
            f"The backup's files need {needed / 1e6:,.0f} MB, but the disk has {free / 1e6:,.0f} MB free."
        )
    arrivals().mkdir(mode=0o700)
    archive.extractall(arrivals(), members)  # It keeps every path inside the folder.
    (arrivals() / FILES).rename(arrived)
    make_durable(arrived)


def _load(archive: ZipFile, contents: Contents) -> None:
    models = models_of(contents.migrations)
    expected = {table: set(columns_of(model)) for table, model in models.items()}
    if expected != {table: set(each["columns"]) for table, each in contents.tables.items()}:
        raise InputError("The backup's tables are not those of its migrations. Nothing was changed.")
    # An id that was given out after the backup may live on in a link, which must not open something else.
    given_out = last_ids(own_tables())
    start_afresh(contents.migrations)
    with checking_references_afterwards(list(models)):
        for table, described in contents.tables.items():
            with archive.open(member_of(table)) as member:
                if load_rows(models[table], described["columns"], member) != described["rows"]:
                    raise InputError(f"The backup lacks rows of {table}. Nothing was changed.")
        refresh_statistics(*models.values())
    reserve_ids({table: each["last_id"] for table, each in contents.tables.items()})
    reserve_ids({table: last for table, last in given_out.items() if table in models})
