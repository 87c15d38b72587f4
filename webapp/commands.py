"""What all of Quiltwork's commands share: data that is ready to use, and one clear message on bad input."""

import io
import os
import sys
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from retrieval.errors import InputError, QuiltworkError
from webapp.backups.opening import open_data
from webapp.home import secret_key
from webapp.outages import is_disk_full


class QuiltworkCommand(BaseCommand):
    # Django's checks import every view, which a command has no use for.
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color"
    }  # fmt: skip

    def run_from_argv(self, argv: list[str]) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            super().run_from_argv(argv)
        except KeyboardInterrupt:
            sys.exit(130)
        except BrokenPipeError:
            # The reader has gone, as `head` does. Python's own last flush would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)

    def opening(self) -> AbstractContextManager[None]:
        return open_data()

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            with self.opening():
                if self._called_from_command_line:  # type: ignore[attr-defined]
                    settings.SECRET_KEY = secret_key(settings.HOME)  # A restore may have just changed it.
                return super().execute(*args, **options)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}." if error.filename else error) from error
        except DatabaseError as error:
            reason = "the disk is full." if is_disk_full(error) else error
            raise CommandError(f"The database cannot be used: {reason}") from error
        except (QuiltworkError, PermissionDenied) as error:
            raise CommandError(str(error)) from error


@contextmanager
def replacing(out_file: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A stream that becomes the file once it is complete, so a failure does not spoil an earlier file."""
    if out_file.is_dir() or not out_file.parent.is_dir():
        raise InputError(f"{out_file} cannot be written. Name a file in a folder that exists.")
    draft = out_file.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(out_file)
    finally:
        draft.unlink(missing_ok=True)
