from argparse import ArgumentParser
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from webapp.backups.opening import open_data
from webapp.backups.saving import back_up
from webapp.commands import QuiltworkCommand


class Command(QuiltworkCommand):
    help = "Write all data to one file. The server may go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help="The backup, a zip file. An earlier one is replaced."
        )

    def opening(self) -> AbstractContextManager[None]:
        return open_data(upgrade=False)

    def handle(self, *, file: str, **options: Any) -> None:
        self.stdout.write(f"Backed up {back_up(Path(file)).summary} to {file}")
