"""The `quiltwork` command: Django's command line, on a data folder that is made ready first."""

import atexit
import gc
import os
import sys
from contextlib import nullcontext
from pathlib import Path

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands, load_command_class

from retrieval.errors import QuiltworkError

# Those of Django's own commands that write to the database. Quiltwork's open the data by themselves.
_WRITE_DATA = {"changepassword", "clearsessions", "createsuperuser", "flush", "loaddata", "migrate", "shell"}


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":  # The C locale, which Windows and macOS never have.
        # Names and paths are then taken as UTF-8. Python decides that as it starts.
        command = [sys.executable, "-X", "utf8", *sys.orig_argv[1:]]
        os.execve(sys.executable, command, os.environ | {"PYTHONUTF8": "1"})
    # Starting up makes many objects and little garbage, and none needs collecting at the end.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    os.environ["DJANGO_SETTINGS_MODULE"] = "webapp.settings"
    try:
        home = settings.HOME
    except (OSError, ValueError) as error:
        sys.exit(f"Quiltwork cannot start: {error}")
    # All data folders share the compiled kernels in the user's cache, if the user has a home to write in.
    if not os.access(Path.home(), os.W_OK):
        os.environ.setdefault("NUMBA_CACHE_DIR", str(home / "kernels"))
    django.setup()
    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(overview())
        return
    from webapp.backups.opening import open_data

    try:
        with open_data() if sys.argv[1] in _WRITE_DATA else nullcontext():
            execute_from_command_line(["quiltwork", *sys.argv[1:]])
    except QuiltworkError as error:
        sys.exit(str(error))


def overview() -> str:
    """Quiltwork's own commands, without the dozens that Django brings."""
    ours = sorted((name, app) for name, app in get_commands().items() if app.startswith("webapp."))
    lines = [f"  {name:<20}{load_command_class(app, name).help}" for name, app in ours]
    return "\n".join(["Usage: quiltwork COMMAND [--help]", "", *lines, "", f"Data folder: {settings.HOME}"])
