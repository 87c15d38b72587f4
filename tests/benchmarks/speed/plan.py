"""Going through the chosen cells of each corpus."""

import sys
import time
from datetime import datetime
from itertools import chain
from statistics import median

from tests.benchmarks.speed import (
    building,
    documents,
    exporting,
    hard_cases,
    judging,
    peers,
    report,
    runs,
    scaling,
    searches,
    targets,
)
from tests.benchmarks.speed.bench import Bench
from tests.benchmarks.speed.results import Result
from tests.benchmarks.speed.scan import QUERIES
from tests.benchmarks.speed.texts import LENGTHS, Corpus
from tests.benchmarks.speed.timing import INTERFACES, Group, measure


def groups_of(bench, options):
    """Importing makes the data folder afresh, so it comes first."""
    later = targets, searches, hard_cases, documents, runs, exporting, judging, scaling, peers
    first = building.groups(bench, options.toolkit), scaling.memory_groups(bench), targets.floors(bench)
    return chain(*first, *(subject.groups(bench) for subject in later))


def chosen_sides(group, options):
    """A feature that is asked for by name is timed in full."""

    def is_among(names, side):
        return any(f"{group.feature} {side} ".lower().startswith(f"{name} ".lower()) for name in names)

    def is_chosen(side):
        if side in INTERFACES and side not in options.interfaces:
            return False
        if is_among(options.skip, side):
            return False
        return (
            is_among(options.features, side) if options.features else options.all or not group.is_extra(side)
        )

    if group.inputs in LENGTHS and group.inputs not in options.inputs:
        return []
    chosen = [side for side in group.sides if is_chosen(side)]
    return [side for side in group.sides if side in chosen or (chosen and side in group.references)]


def time_corpus(name, options, results):
    corpus, start = Corpus(name), time.monotonic()
    with Bench(corpus, None if options.no_meaning else options.vectors) as bench:
        print(f"\n{corpus.describe()}", flush=True)
        plan = [
            (group, sides) for group in groups_of(bench, options) if (sides := chosen_sides(group, options))
        ]
        if options.list:
            print(
                *(f"- {group.feature} {group.inputs}: {', '.join(sides)}" for group, sides in plan), sep="\n"
            )
            return
        if not plan:
            sys.exit("No cell is chosen. --list with --all names them.")
        yardstick = {"cdist": lambda: bench.scanner.call(corpus.batches("scan", QUERIES))}
        scan = None
        for group, sides in [(Group("scan", yardstick, weight=10), ["cdist"]), *plan]:
            with bench.group:
                cells = measure(group, sides, options.budget, options.rounds)
            if group.feature == "scan" and cells["cdist"].rounds:
                scan = median(cells["cdist"].rounds)
            date = datetime.now().isoformat(timespec="seconds")
            rows = [
                Result(name, corpus.segments, group.feature, group.inputs, side, cell, scan, date)
                for side, cell in cells.items()
            ]
            results.add(rows)
            print(f"{report.line(rows)} [{time.monotonic() - start:.0f} s]", flush=True)
