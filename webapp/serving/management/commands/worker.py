import time
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from webapp.commands import QuiltworkCommand
from webapp.jobs.failures import is_disconnection
from webapp.jobs.sweeping import Sweeper
from webapp.jobs.workers import (
    POLL_SECONDS,
    end_with_parent,
    in_background,
    share_cores,
    work_from_redis,
    work_from_table,
)
from webapp.logs import log_everything
from webapp.serving.rounds import PATIENCES_BETWEEN_ROUNDS, make_round
from webapp.status.presence import show_presence


class Command(QuiltworkCommand):
    help = "Do jobs until stopped. Needed only with REDIS_URL: otherwise serve keeps a worker of its own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--child", action="store_true", help=SUPPRESS)

    def execute(self, *args: Any, **options: Any) -> str | None:
        """A worker that starts while PostgreSQL is away waits for it, as one that is running does."""
        while True:
            try:
                return super().execute(*args, **options)
            except CommandError as error:
                if not (error.__cause__ and is_disconnection(error.__cause__)):
                    raise
                self.stderr.write(f"{error}\nTrying again.")
                time.sleep(2)

    def handle(self, *, child: bool, **options: Any) -> None:
        log_everything()
        share_cores()
        show_presence()
        if child:
            end_with_parent()
        in_background(Sweeper().sweep_if_due, POLL_SECONDS)
        in_background(make_round, PATIENCES_BETWEEN_ROUNDS * settings.JOB_PATIENCE_SECONDS)
        if settings.REDIS_URL:
            work_from_redis()
        else:
            work_from_table()
