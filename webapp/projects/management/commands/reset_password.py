from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from webapp.commands import QuiltworkCommand
from webapp.projects.accounts import find_account
from webapp.projects.resets import issue_reset

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


class Command(QuiltworkCommand):
    help = "Print a one-time link at which someone chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the name that they sign in with")

    def handle(self, *, name: str, **options: Any) -> None:
        user = find_account(name)
        self.stdout.write((settings.PUBLIC_URL or DEFAULT_ADDRESS) + issue_reset(user))
        advice = f"Send this link to {user} alone. It works once, for a day."
        if not settings.PUBLIC_URL:
            advice += " If the server has another port, put that in."
        self.stderr.write(advice, style_func=str)
