"""What an error means for a job: another try, or the end with a message."""

import logging
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from retrieval.errors import DamagedIndexError, QuiltworkError
from webapp.jobs.models import Job, State
from webapp.outages import is_disk_full

logger = logging.getLogger(__name__)
MAX_CRASHES = 3


def is_disconnection(error: BaseException) -> bool:
    """Whether PostgreSQL has gone away. A commit that fails so may have been made all the same."""
    state = getattr(error.__cause__, "sqlstate", "")
    lost = state is None or state.startswith(("08", "57P"))
    return isinstance(error, InterfaceError | OperationalError) and lost


def after_error(job: Job, error: Exception) -> dict[str, Any]:
    """The changes to a job whose step has raised this."""
    if is_disk_full(error):
        return _failure("The server's disk is full. Make room on it, and then try again.")
    match error:
        case ObjectDoesNotExist():
            return {"state": State.QUEUED, "ending": State.CANCELLED}
        case DamagedIndexError():  # The next try mends it first.
            return after_crash(job, str(error))
        case QuiltworkError():
            return _failure(str(error))
        case OSError():
            return _failure(f"A file could not be read or written: {error.strerror or error}.")
        case OperationalError() | InterfaceError():
            return after_crash(job, f"the database failed ({error}).")
    logger.error("Job %d (%s) failed.", job.pk, job.kind, exc_info=error)
    return _failure(f"Quiltwork has a fault ({type(error).__name__}). The server's log has the details.")


def after_crash(job: Job, reason: str) -> dict[str, Any]:
    """The changes that give a job another try, up to a limit. Tidying up after it has the same limit."""
    if job.crashes + 1 < MAX_CRASHES:
        return {"state": State.QUEUED, "crashes": job.crashes + 1}
    if job.ending:
        return {"state": job.ending, "finished": timezone.now()}
    return _failure(f"Given up after {MAX_CRASHES} attempts: {reason}") | {"crashes": 0}


def _failure(message: str) -> dict[str, Any]:
    return {"state": State.QUEUED, "ending": State.FAILED, "error": message.replace("\0", "")}
