"""Fifty clients search and judge on loopback, while large files are imported.

python -m tests.deployment.load [single] [team] [--seconds 300] [--together]

It reads legal/ from the folder that QUILTWORK_TEST_DATA names, and fails on any error or growth in memory.
With --together the files go into the memory that is searched. Its index then grows, so only errors count.
"""

import random
import sys
import threading
import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from statistics import median, quantiles

from rich import print as show
from rich.table import Table

from tests.benchmarks.corpora import lines
from tests.deployment.client import ACTIVE, Annotator, Client, Unanswered
from tests.deployment.deployments import DEPLOYMENTS, deployed
from tests.deployment.memory import MemoryWatch

CLIENTS = 50
MIX = {"match": 3, "cover": 2, "concordance": 1, "search page": 1, "judgment": 3}


def legal(name, size):
    return list(zip(lines(f"legal/{name}.en"), lines(f"legal/{name}.fr"), strict=True))[:size]


def sample_inputs(size):
    """As the text of a TSV file. Quotes are left out, since a cell may have them for a reason of its own."""
    pairs = [pair for pair in legal("test", None) if not {'"', "\t"} & set("".join(pair))][:size]
    return "".join(f"{source}\t{target}\n" for source, target in pairs)


class Load:
    def __init__(self, deployment, pairs):
        self.client = client = Client(deployment)
        client.sign_in()
        self.corpus = client.import_corpus("Legal", legal("tm", pairs), target_language="fr")
        client.settle()
        self.run = client.ended("runs", client.start_run(self.corpus, sample_inputs(200)))
        _, self.link = client.start_study(self.run, inputs=200, judgments_per_item=CLIENTS)
        self.texts, self.more = [source for source, _ in legal("test", None)], legal("rest", pairs)
        self.times, self.errors, self.over = defaultdict(list), Counter(), threading.Event()
        for kind in MIX.keys() - {"judgment"}:  # The first search of each kind loads code and data.
            self._ask(kind, self.texts[0], None)

    def keep_importing(self, together):
        """Returns the number of imports that ended. The next one is always queued before that."""
        jobs = []
        for copy in count(1):
            pairs = ((f"{source} ({copy})", f"{target} ({copy})") for source, target in self.more)
            name = "Legal" if together else f"Import {copy}"
            jobs.append(self.client.start_import(name, pairs, target_language="fr"))
            while not self.over.wait(1):
                jobs = [self.client.get(f"jobs/{job['id']}") for job in jobs]
                assert not any(job["error"] for job in jobs), jobs
                if jobs[-1]["state"] not in ACTIVE or jobs[-1]["note"] == "Indexing":
                    break
            if self.over.is_set():
                break
        return sum(job["state"] == "done" for job in jobs)

    def visit(self, number, pause):
        draw, annotator = random.Random(number), Annotator(self.client, self.link)
        while not self.over.wait(draw.uniform(0, 2 * pause)):
            [kind], begun = draw.choices(list(MIX), MIX.values()), time.perf_counter()
            if kind == "judgment" and not annotator.screen["item"]:
                annotator = Annotator(self.client, self.link)
                continue
            try:
                self._ask(kind, draw.choice(self.texts), annotator)
                self.times[kind].append(time.perf_counter() - begun)
            except (AssertionError, Unanswered, OSError) as error:
                self.errors[f"{kind}: {error}"] += 1

    def _ask(self, kind, text, annotator):
        if kind == "judgment":
            annotator.answer()
        elif kind == "search page":
            page = self.client.submit("/", text=text, corpora=self.corpus, whole=True)
            assert 'name="frozen"' in page, "The page shows no result."
        else:
            text = " ".join(text.split()[:3]) if kind == "concordance" else text
            self.client.post(f"corpora/{self.corpus}/{kind}", text=text)


def load_test(name, seconds, pairs, pause, together):
    """Prints its report, and returns whether all was well."""
    with deployed(name) as deployment, MemoryWatch(deployment) as memory:
        load = Load(deployment, pairs)
        with ThreadPoolExecutor(CLIENTS + 1) as threads:
            importing = threads.submit(load.keep_importing, together)
            visits = [threads.submit(load.visit, number, pause) for number in range(CLIENTS)]
            begun = time.monotonic()
            try:
                time.sleep(seconds)
            finally:
                load.over.set()
        ended = time.monotonic()
        for visit in visits:
            visit.result()
        print(
            f"{name}: {importing.result()} imports of {len(load.more):,} pairs ended, and one was under way."
        )
    table = Table("request", "answered", "per second", "median, ms", "95th percentile, ms")
    for kind in [*MIX, "all"]:
        times = [each for own in MIX if kind in (own, "all") for each in load.times[own]]
        figures = len(times) / (ended - begun), 1000 * median(times), 1000 * quantiles(times, n=20)[-1]
        table.add_row(kind, f"{len(times):,}", *(f"{figure:,.1f}" for figure in figures))
    show(table, memory.table(begun, ended))
    grown = memory.grown(begun, ended)
    print(f"Errors: {dict(load.errors) or 'none'}. Growth in private memory: {', '.join(grown) or 'none'}.")
    return not load.errors and (together or not grown)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("deployments", nargs="*", default=list(DEPLOYMENTS))
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument(
        "--pairs", type=int, default=200_000, help="in the memory at first, and in each import"
    )
    parser.add_argument("--pause", type=float, default=1, help="a client's mean pause between requests")
    parser.add_argument("--together", action="store_true", help="import into the memory that is searched")
    options = vars(parser.parse_args())
    passed = [load_test(name, **options) for name in options.pop("deployments")]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
