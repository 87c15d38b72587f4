"""One process of a deployment, on loopback, that a test can start, check and kill."""

import random
import socket
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil


def wait_until(condition, what, seconds=180, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain for {what}."
        time.sleep(pause)
    return value


def free_port():
    """Below the range that the system hands out, so that nothing takes it while its server is dead."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


@dataclass
class Service:
    name: str
    folder: Path
    command: list[str]
    check: list[str]
    environment: dict[str, str]
    user: str | None = None
    process: psutil.Popen | None = field(default=None, init=False)

    @property
    def log(self):
        return self.folder / f"{self.name}.log"

    def start(self):
        with self.log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = psutil.Popen(self.command, **streams, **self._setting)

    def run(self, *command):
        """Another command in this service's surroundings, as `docker compose exec` would run it."""
        return subprocess.run(command, capture_output=True, text=True, timeout=120, **self._setting)

    def is_healthy(self):
        assert self.process.poll() is None, f"{self.name} has ended:\n{self.log.read_text()[-3000:]}"
        return self.run(*self.check).returncode == 0

    def wait_until_healthy(self):
        wait_until(self.is_healthy, self.name, pause=0.2)

    def family(self):
        with suppress(psutil.NoSuchProcess):
            if self.process and self.process.poll() is None:
                return [self.process, *self.process.children(recursive=True)]
        return []

    def kill(self):
        """`kill -9` of it and its children at one moment, as when a container is killed."""
        if self.family():
            self.process.suspend()  # so that it starts no further child
        family = self.family()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: all(map(has_ended, family)), f"the end of {self.name}", pause=0.01)
        if self.process:
            self.process.wait()

    @property
    def _setting(self):
        return {"env": self.environment, "cwd": self.folder, "user": self.user}


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True
