import json
import socket
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from django.core.management import CommandError
from django.db import OperationalError

from webapp.commands import QuiltworkCommand
from webapp.status.checks import Health
from webapp.status.presence import living_workers
from webapp.status.report import Report, full_report, worded_facts


class Command(QuiltworkCommand):
    help = "Show the state of the workers, queue, disk, database, Redis and models."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json", help="print one JSON object")
        parser.add_argument("--worker", action="store_true", help="check only that this host runs a worker")

    @contextmanager
    def opening(self) -> Iterator[None]:
        """A database or a disk that cannot be used is a finding here, not a reason to stop."""
        with ExitStack() as stack:
            with suppress(OperationalError, OSError):
                stack.enter_context(super().opening())
            yield

    def handle(self, *, as_json: bool, worker: bool, **options: Any) -> None:
        if worker:
            if all(each.host != socket.gethostname() for each in living_workers()):
                raise CommandError("No worker is running on this host.")
            self.stdout.write("A worker is running on this host.")
            return
        report = full_report()
        self.stdout.write(_as_json(report) if as_json else "\n".join(_lines(report)))
        if down := [check.name for check in report.checks if check.health == Health.DOWN]:
            raise CommandError(f"Down: {', '.join(down)}.")


def _as_json(report: Report) -> str:
    from webapp.status.api import StatusSerializer

    return json.dumps(StatusSerializer(report).data, ensure_ascii=False)


def _lines(report: Report) -> Iterator[str]:
    yield f"Quiltwork {report.version}"
    for check in report.checks:
        yield f"{check.name.capitalize():<10}{check.health:<10}{check.summary}"
        yield from (f"{'':<20}{label}: {value}" for label, value in worded_facts(check))
