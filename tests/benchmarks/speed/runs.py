"""A run of two methods until its results can be read, and a run with its evaluation."""

import json
from functools import partial
from itertools import islice

from retrieval.evaluation.experiment import evaluate
from retrieval.evaluation.methods import Method
from retrieval.evaluation.trials import retrieve
from retrieval.matching.options import MatchOptions
from tests.benchmarks.speed.home import NAME
from tests.benchmarks.speed.texts import write_lines
from tests.benchmarks.speed.timing import Call, Group, by_interface, expect

INPUTS = 500
METHODS = ["plain", "weighted"]


def groups(bench):
    inputs, extra = f"{INPUTS} inputs", not bench.corpus.size
    yield Group("runs", by_interface(bench, [_in_library, None, _by_api, _on_page]), inputs, extra)
    ways = [partial(_in_library, evaluated=True), _by_command, None, None]
    yield Group("runs with evaluation", by_interface(bench, ways), inputs, extra)


def _pairs(bench):
    return list(islice(bench.corpus.tested, INPUTS))


def _files(bench):
    folder, sides = bench.scratch(), zip(*_pairs(bench), strict=True)
    return [
        write_lines(folder / name, texts) for name, texts in zip(["in.txt", "ref.txt"], sides, strict=True)
    ]


def _in_library(bench, evaluated=False):
    index, rules, pairs = bench.index, bench.rules, _pairs(bench)
    methods = [Method.of(MatchOptions(name)) for name in METHODS]

    def run(pairs):
        trials = {method: retrieve(index, pairs, method, rules) for method in methods}
        return trials, evaluated and evaluate(trials, index)

    def check(pairs, answer):
        trials, findings = answer
        expect(all(len(each) == len(pairs) for each in trials.values()), "a result for each input")
        expect(not evaluated or findings.grids, "the table of matching")

    return Call(run, check, [pairs], [pairs[:20]])


def _by_command(bench):
    home, options = bench.home, [word for name in METHODS for word in ("--method", name)]
    return Call(
        lambda files: home.run("evaluate", NAME, *files, *options, "--json"),
        lambda _, output: expect(json.loads(output)["grids"], "the table of matching"),
        [_files(bench)],
    )


def _on_server(bench, server, start, read):
    def run(files):
        number = start({"corpora": 1, "file": files[0], "references": files[1]})
        server.wait(f"runs/{number}/")
        read(number)
        return number

    def check(_, number):
        for method in METHODS:
            found = server.api(f"runs/{number}/results/?method={method}").json()
            expect(found["count"] == INPUTS, "a result for each input")
        server.api(f"runs/{number}/", method="DELETE")
        server.wait_for_jobs()

    files = _files(bench)
    return Call(run, check, [files], [files])


def _by_api(bench):
    server = bench.api_server
    return _on_server(
        bench,
        server,
        lambda fields: server.api("runs/", fields | {"methods": METHODS}).json()["id"],
        lambda number: server.api(f"runs/{number}/results/"),
    )


def _on_page(bench):
    server = bench.page_server
    return _on_server(
        bench,
        server,
        lambda fields: server.page("/runs/new/", fields | {"matching": METHODS}).leads_to,
        lambda number: server.page(f"/runs/{number}/"),
    )
