"""Files that wait for a job. They lie in the data folder, which every worker shares."""

import errno
import hashlib
import os
import shutil
import uuid
from pathlib import Path
from typing import Any, TypedDict

from django.conf import settings
from django.core.files import File

from retrieval.errors import InputError

# Bulk work stops with this much of the disk left, for judgments and for taking back what it has written.
RESERVE_BYTES = 50 * 2**20


class Stashed(TypedDict):
    """Fit to be an argument of a job. The user's own name for the file never becomes a path."""

    key: str
    name: str
    sha256: str


def stash(file: File[Any]) -> Stashed:
    name = Path(file.name or "").name
    stashed = Stashed(key=uuid.uuid4().hex, name=name.encode(errors="replace").decode(), sha256="")
    digest = hashlib.sha256()
    path_of(stashed).parent.mkdir(exist_ok=True)
    try:
        with path_of(stashed).open("wb") as copy:
            for chunk in file.chunks():
                digest.update(chunk)
                copy.write(chunk)
                if copy.tell() > settings.MAX_UPLOAD_BYTES:
                    raise InputError(too_large(name))
                require_room()
            copy.flush()
            os.fsync(copy.fileno())
    except BaseException:
        discard(stashed)
        raise
    stashed["sha256"] = digest.hexdigest()
    return stashed


def require_room() -> None:
    if shutil.disk_usage(settings.HOME).free < RESERVE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def path_of(stashed: Stashed) -> Path:
    return settings.HOME / "uploads" / stashed["key"]


def discard(*files: Stashed) -> None:
    for stashed in files:
        path_of(stashed).unlink(missing_ok=True)


def too_large(name: str) -> str:
    limit = settings.MAX_UPLOAD_BYTES // 2**20
    return f"{name} is larger than {limit:,} MB. Gzip it, split it, or raise QUILTWORK_MAX_UPLOAD_MB."
