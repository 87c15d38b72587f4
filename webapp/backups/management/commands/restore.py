import shutil
import sys
from argparse import ArgumentParser
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.conf import settings

from webapp.backups.restoring import restore
from webapp.commands import QuiltworkCommand


class Command(QuiltworkCommand):
    help = "Take all data from a backup, into SQLite or PostgreSQL. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="What `backup` wrote, or - for standard input.")
        parser.add_argument("--replace", action="store_true", help="Discard the data that is there now.")

    def opening(self) -> AbstractContextManager[None]:
        """What is there is not read, so it may be of any version."""
        return nullcontext()

    def handle(self, *, file: str, replace: bool, **options: Any) -> None:
        with TemporaryFile(dir=settings.HOME) if file == "-" else Path(file).open("rb") as stream:
            if file == "-":
                shutil.copyfileobj(sys.stdin.buffer, stream)  # A zip is read from its end.
            contents = restore(stream, "Standard input" if file == "-" else file, replace=replace)
        made = datetime.fromisoformat(contents.created)
        self.stdout.write(f"Restored {contents.summary}, as they were on {made:%Y-%m-%d at %H:%M} UTC.")
