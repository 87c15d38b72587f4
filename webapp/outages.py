"""Tells a database that is down, or a disk that is full, from a fault in Quiltwork."""

from django.db import InterfaceError, OperationalError

from webapp.logs import causes, code_of
from webapp.refusals import Refusal

DISK_FULL = Refusal(507, "The disk is full", "The server's disk has no room for this. Tell whoever runs it.")
DATABASE_DOWN = Refusal(
    503, "The database is not answering", "The database cannot be used just now. Try again in a moment.", 5
)

# SQLite names only ENOSPC as such. A quota or a limit on the size of files is an error in writing to it.
_NO_ROOM = {"ENOSPC", "EDQUOT", "EFBIG", "SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_WRITE", "53100"}
_SQLITE_DOWN = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_LOCKED", "SQLITE_READONLY")
# The classes for connections, passwords, deadlocks, resources, locks, shutdowns and the system beneath.
_POSTGRES_DOWN = ("08", "28", "40", "53", "55", "57", "58")


def is_disk_full(error: BaseException) -> bool:
    return any(code_of(link) in _NO_ROOM for link in causes(error))


def outage_of(error: BaseException) -> Refusal | None:
    if is_disk_full(error):
        return DISK_FULL
    for link in causes(error):
        if isinstance(link, OperationalError | InterfaceError):
            # A server that cannot be reached gives no code at all.
            code = code_of(link.__cause__ or link)
            return DATABASE_DOWN if not code or code.startswith(_SQLITE_DOWN + _POSTGRES_DOWN) else None
    return None
