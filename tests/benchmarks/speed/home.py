"""A data folder, and the commands that work on it, each as a process of its own."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

from tests.benchmarks.speed.timing import expect

ROOT = Path(__file__).parents[3]
QUILTWORK = (sys.executable, "-m", "webapp")
NAME = "benchmark"
"""Of the one corpus in a data folder, and of its owner."""


class Home:
    def __init__(self, path, **environment):
        self.path = path
        # Whatever names a real installation is left out, so that the benchmark never writes to one.
        own = ("QUILTWORK_", "DATABASE_", "REDIS_", "DJANGO_")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
        self.environment = inherited | {"QUILTWORK_HOME": str(path)} | environment

    def start(self, *arguments, program=QUILTWORK, **streams):
        return subprocess.Popen([*program, *map(str, arguments)], env=self.environment, cwd=ROOT, **streams)

    def run(self, *arguments, text="", program=QUILTWORK):
        """What the command prints."""
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        process = self.start(*arguments, program=program, encoding="utf-8", **pipes)
        output, errors = process.communicate(text)
        expect(process.returncode == 0, f"{arguments[0]} to succeed, but it said: {errors[-250:]}")
        return output

    def watch(self, *arguments, program=QUILTWORK):
        """Run a long command. Its memory is sampled, since the system's peak starts at the parent's size."""
        with TemporaryFile() as output:
            start, reported, peak = time.perf_counter(), None, 0
            process = self.start(*arguments, program=program, stdin=subprocess.DEVNULL, stdout=output)
            watched = psutil.Process(process.pid)
            while process.poll() is None:
                time.sleep(0.02)
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, watched.memory_info().rss)
                if reported is None and os.fstat(output.fileno()).st_size:
                    reported = time.perf_counter() - start
            finished = time.perf_counter() - start
            expect(process.returncode == 0, f"{arguments[0]} to succeed")
            output.seek(0)
            return Watched(output.read().decode(), reported or finished, finished, peak / 2**30)

    @cached_property
    def token(self):
        kept = self.path / "benchmark-token"
        if not kept.exists():
            token = self.run("token").strip()
            kept.write_text(token)
        return kept.read_text()


class Watched(NamedTuple):
    output: str
    reported: float
    """The seconds until it printed something."""
    finished: float
    gigabytes: float
