"""What a process needs set before it serves many people."""

import sys
import tempfile
import time
from contextlib import suppress

from django.conf import settings
from django.urls import reverse

from webapp.logs import log_everything

OPEN_FILES = 10_000
SPOOL_SECONDS = 24 * 3600


def prepare_process() -> None:
    log_everything()
    _spool_in_data_folder()
    _allow_open_files()
    if "init_command" in (options := settings.DATABASES["default"].get("OPTIONS", {})):
        # Each thread has a connection to SQLite, and each connection a cache.
        options["init_command"] += "; PRAGMA cache_size=-4096"
    reverse("health")  # Imports every view, which no request should wait for.


def _spool_in_data_folder() -> None:
    """Uploads are confidential, and the system's temporary folder may be small, or be memory."""
    spool = settings.HOME / "tmp"
    spool.mkdir(exist_ok=True)
    tempfile.tempdir = str(spool)
    for leftover in spool.iterdir():
        with suppress(OSError):
            if leftover.stat().st_mtime < time.time() - SPOOL_SECONDS:
                leftover.unlink()


def _allow_open_files() -> None:
    """Systems start a process with leave to open as few as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
