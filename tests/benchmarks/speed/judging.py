"""Judging in place, answering in a study, a study's results, and agreement. The judgments are simulated."""

import html
import json
import random
import re
import sys
from functools import cache, partial
from itertools import cycle, repeat

from retrieval.evaluation.agreement import Rating, agreement, pairwise_kappa
from tests.benchmarks.speed.home import Home
from tests.benchmarks.speed.postgres import private_postgres
from tests.benchmarks.speed.server import serving
from tests.benchmarks.speed.simulation import UNJUDGED
from tests.benchmarks.speed.texts import write_lines
from tests.benchmarks.speed.timing import Call, Group, by_interface, expect

FEW = 100
MOST = 100_000


def groups(bench):
    """A study does not depend on a corpus. Here it has a judgment for every two segments, up to a limit."""
    corpus = bench.corpus
    many, extra = min(max(corpus.segments // 2, 2 * FEW), MOST), corpus.is_recombined or not corpus.size
    inputs = f"{many:,} judgments"
    in_place = [None, None, partial(_in_place, on_page=False), partial(_in_place, on_page=True)]
    yield Group("judging in place", by_interface(bench, in_place), extra=extra)
    for suffix, is_postgres in ("", False), (" on PostgreSQL", True):
        studies = cache(partial(_studies, bench, many, is_postgres))
        # The annotator's page calls the API, so this is both.
        sides = {f"after {size:,}": partial(_answering, studies, size) for size in (FEW, many)}
        yield Group(f"judging in a study{suffix}", sides, extra=extra or is_postgres, weight=3)
        results = {"API": partial(_results, studies, many), "page": partial(_results_page, studies, many)}
        yield Group(f"study results{suffix}", results, inputs, extra or is_postgres)
    ways = [partial(way, count=many) for way in (_alpha_in_library, _alpha_by_command, _alpha_by_api)]
    yield Group("agreement", by_interface(bench, [*ways, None]), inputs, extra)


def _in_place(bench, on_page):
    page = bench.page_server.page
    shown = page("/search/cover/", {"corpora": 1, "text": bench.corpus.stored[0]}, htmx=True).text
    fields = {"frozen": html.unescape(re.search(r'name="frozen" value="(.*?)"', shown)[1]), "kind": "rating"}
    if on_page:
        send = partial(page, "/api/v1/judgments/", as_json=True)
    else:
        send = partial(bench.api_server.api, "judgments/")
    return Call(
        lambda value: send(fields | {"row": 0, "value": value}),
        lambda value, reply: expect(f'"rating":{value}' in reply.text.replace(" ", ""), "the rating back"),
        cycle([1, 2, 3, 4]),
        [5],
    )


def _studies(bench, many, is_postgres):
    """A server of its own, and for each size of study an annotator who is in the middle of it."""
    database = {"DATABASE_URL": bench.enter_context(private_postgres())} if is_postgres else {}
    home = Home(bench.scratch(lasting=True), **database)
    home.run("token")  # Any command prepares the database.
    visits = home.run(FEW, many, program=[sys.executable, "-m", "tests.benchmarks.speed.simulation"])
    server = bench.enter_context(serving(home, signed_in=True))
    server.settle()
    return server, {int(size): visit for size, visit in json.loads(visits).items()}


def _answering(studies, size):
    """Saving an answer and getting the next item."""
    server, visits = studies()
    visit = {name: visits[size][name] for name in ("link", "key")}
    screen = server.api("annotate/screen/", visit).json()

    def check(_, reply):
        expect(reply.json()["item"] and reply.json()["turn"] == screen["turn"] + 1, "the next item")
        screen.update(reply.json())

    def run(value):
        return server.api("annotate/answer/", visit | {"turn": screen["turn"], "answer": {"value": value}})

    return Call(run, check, [2] * (UNJUDGED - 2), [1])


def _study_call(studies, many, ask, check):
    server, visits = studies()
    return Call(partial(ask, server), check, repeat(visits[many]["study"]), [visits[FEW]["study"]])


def _results(studies, many):
    def check(_, reply):
        found = reply.json()
        expect(found["judgments"] >= FEW and found["agreement"]["alpha"] is not None, "results with an alpha")

    return _study_call(studies, many, lambda server, study: server.api(f"studies/{study}/results/"), check)


def _results_page(studies, many):
    def check(_, reply):
        expect(b"<table" in reply.body and b"<svg" in reply.body, "tables and plots")

    return _study_call(studies, many, lambda server, study: server.page(f"/studies/{study}/results/"), check)


def _ratings(count):
    chance = random.Random(0)
    return [Rating(number // 4, number % 4, chance.randint(1, 4)) for number in range(count)]


def _ratings_file(bench, count):
    rows = (",".join(map(str, rating)) for rating in _ratings(count))
    return write_lines(bench.scratch() / "ratings.csv", ["item,annotator,value", *rows])


def _check_alpha(_, alpha):
    expect(abs(alpha) < 0.5, "little agreement among random ratings")


def _alpha_in_library(bench, count):
    def run(ratings):
        pairwise_kappa(ratings, "ordinal")
        return agreement(ratings, "ordinal").alpha

    return Call(run, _check_alpha, repeat(_ratings(count)), [_ratings(2 * FEW)])


def _alpha_by_command(bench, count):
    run = partial(bench.home.run, "agreement", "--level", "ordinal", "--json")
    return Call(lambda file: json.loads(run(file))["alpha"], _check_alpha, [_ratings_file(bench, count)])


def _alpha_by_api(bench, count):
    api = bench.api_server.api
    return Call(
        lambda file: api("agreement/", {"file": file, "level": "ordinal"}).json()["alpha"],
        _check_alpha,
        repeat(_ratings_file(bench, count)),
        [_ratings_file(bench, 2 * FEW)],
    )
