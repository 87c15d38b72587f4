"""The memory of a deployment's processes over time.

Private memory is a process's own. Mapped pages are index files and libraries, which the system shares
between processes and takes back when it needs the room.
"""

import threading
import time
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from statistics import median

import psutil
from rich.table import Table

STRETCHES = 5
TOLERANCE = 1.1


class MemoryWatch:
    def __init__(self, deployment):
        self.samples = defaultdict(list)
        """By process: the time, and private and mapped megabytes."""
        self._deployment, self._over = deployment, threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._over.set()
        self._thread.join()

    def table(self, begun, ended):
        edges = [begun + (ended - begun) * number / STRETCHES for number in range(STRETCHES + 1)]
        title = "Median MB of private memory + mapped pages"
        table = Table("process", *(f"to {edge - begun:.0f} s" for edge in edges[1:]), title=title)
        for name in self.samples:
            stretches = (zip(*self._between(name, *stretch), strict=True) for stretch in pairwise(edges))
            table.add_row(name, *(" + ".join(f"{median(kind):.0f}" for kind in each) for each in stretches))
        return table

    def grown(self, begun, ended):
        """The processes that usually need more in the last fifth than their kind ever did up to halfway."""
        peaks = defaultdict(float)
        for name in self.samples:
            early = [private for private, _ in self._between(name, 0, (begun + ended) / 2)]
            peaks[name.split()[0]] = max(peaks[name.split()[0]], *early)
        last = ended - (ended - begun) / STRETCHES, ended
        late = {name: median(private for private, _ in self._between(name, *last)) for name in self.samples}
        return [name for name in late if late[name] > TOLERANCE * peaks[name.split()[0]]]

    def _between(self, name, start, end):
        return [sizes for at, *sizes in self.samples[name] if start <= at <= end]

    def _watch(self):
        while not self._over.wait(0.5):
            groups = {f"worker {n}": [each] for n, each in enumerate(self._deployment.workers(), 1)}
            for name, service in self._deployment.services.items():
                if not name.startswith("worker"):
                    groups[name] = [service.process] if name == "web" else service.family()
            for name, processes in groups.items():
                with suppress(psutil.NoSuchProcess):
                    sizes = [process.memory_info() for process in processes]
                    private, mapped = sum(s.rss - s.shared for s in sizes), max(s.shared for s in sizes)
                    self.samples[name].append((time.monotonic(), private / 2**20, mapped / 2**20))
