from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from retrieval.errors import InputError
from webapp.closing.accounts import close_account, consequences_of_closing
from webapp.commands import QuiltworkCommand
from webapp.projects.accounts import find_account


class Command(QuiltworkCommand):
    help = "Shut someone out of the server for good. Their work in projects stays."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the name that they sign in with")
        parser.add_argument("--yes", action="store_true", help="do not ask first")

    def handle(self, *, name: str, yes: bool, **options: Any) -> None:
        user = find_account(name)
        for consequence in consequences_of_closing(user):
            self.stdout.write(f"{consequence}.")
        if not yes:
            with suppress(EOFError):
                yes = input(f"Close the account {user} for good? [y/N] ").strip().lower() in ("y", "yes")
        if not yes:
            raise InputError("Nothing was changed. Answer y, or give --yes.")
        close_account(user)
        self.stdout.write(f"The account {user} is closed.")
