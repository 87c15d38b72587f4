"""Which workers are alive, idle or not: each keeps a file in the data folder fresh.

It is a file and not a row, so that an idle worker writes nothing to the database and outlives its outages.
"""

import atexit
import os
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from django.conf import settings

BEAT_SECONDS = 3
SILENCE_SECONDS = 20
FORGET_SECONDS = 3600


@dataclass(frozen=True, order=True)
class Worker:
    host: str
    process: int


def show_presence() -> None:
    """Count this process as a worker until it ends."""
    mark = _folder() / f"{quote(socket.gethostname(), safe='')}.{os.getpid()}"

    def beat() -> None:
        while True:
            with suppress(OSError):
                mark.parent.mkdir(exist_ok=True)
                mark.touch()
                for other, silence in _silences().items():
                    if silence > FORGET_SECONDS:
                        other.unlink()
            time.sleep(BEAT_SECONDS)

    threading.Thread(target=beat, daemon=True).start()
    atexit.register(mark.unlink, missing_ok=True)


def living_workers() -> list[Worker]:
    marks = [mark for mark, silence in _silences().items() if silence < SILENCE_SECONDS]
    return sorted(Worker(unquote(mark.stem), int(mark.suffix[1:])) for mark in marks)


def _folder() -> Path:
    return settings.HOME / "workers"


def _silences() -> dict[Path, float]:
    silences = {}
    for mark in _folder().glob("*.*"):
        with suppress(FileNotFoundError):
            if mark.suffix[1:].isdecimal():
                silences[mark] = time.time() - mark.stat().st_mtime
    return silences
