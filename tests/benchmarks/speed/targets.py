"""What the targets are stated in. Each side does one batch a round, beside what it is measured against."""

import math
import time
from dataclasses import replace
from functools import partial
from itertools import repeat
from unittest.mock import patch

import numpy as np

from retrieval import match, match_many
from retrieval.index import embedding
from retrieval.index.model import default_model, encode, unit_length
from tests.benchmarks.speed.scan import QUERIES
from tests.benchmarks.speed.searches import SEARCH_PAGE, covering, matching
from tests.benchmarks.speed.timing import Call, Group, Timed, expect, in_batches, timed

CHEAP_ROUTES = ("projects/", "projects/1/", "corpora/1/", "amagama-addresses/")
EMBEDDED = 1000
WARMING = 2000


def groups(bench):
    group = partial(Group, "targets", extra=not bench.corpus.is_standard, weight=0)
    in_scans = {
        "scan": lambda: bench.scanner.call(bench.corpus.batches("match plain", QUERIES)),
        "plain": partial(_plain, bench),
        "plain, a call for each": partial(_one_by_one, bench),
        "weighted": partial(top_matches, bench, "weighted"),
        "balanced": partial(_balanced, bench),
        "search page": lambda: in_batches(SEARCH_PAGE.call(bench, "page"), 20),
    }
    yield group(in_scans, references=["scan"])
    empty = {f"GET {route}": partial(_empty_batches, bench, route) for route in CHEAP_ROUTES}
    yield group({**empty, "API match": partial(_api_match, bench)}, references=empty)
    commands = {"check": partial(_check, bench), "command match": partial(_command_match, bench)}
    yield group(commands, references=["check"])
    if bench.has_meaning:
        originals = {}
        sides = {
            "sentence-transformers": partial(_original_vectors, bench, originals),
            "embedding": partial(_own_vectors, bench, originals),
        }
        yield group(sides, references=["sentence-transformers"], weight=50)
        one = {"library": partial(_one_vector, bench)}
        yield Group("embedding an input", one, extra=not bench.corpus.is_standard)


def floors(bench):
    """What an interface costs when there is nothing to do."""
    sides = {"command": partial(_check, bench), "API": partial(_empty, bench, CHEAP_ROUTES[1])}
    yield Group("nothing", sides)


def top_matches(bench, method, size=QUERIES, workers=1):
    """In one call for a batch, as the scan has them. Other inputs have first mapped the index's pages."""
    rules = () if method == "plain" else bench.rules
    run = partial(match_many, bench.index_by_form, method=method, limit=1, paraphrases=rules, workers=workers)
    warm = [next(bench.corpus.batches("warm", WARMING))]
    return replace(in_batches(matching(method).call(bench, "library"), size), run=run, warm=warm)


def _one_by_one(bench):
    search = partial(match, bench.index_by_form, method="plain", limit=1)
    return replace(top_matches(bench, "plain"), run=lambda texts: list(map(search, texts)))


def _plain(bench):
    call = top_matches(bench, "plain")
    call.run(call.warm[0])  # Unchecked, as scanning for so many takes long.
    call.figures["checked against the scan"] = 0

    def check(texts, answers):
        for text, best, matches in zip(texts, bench.scanner.best(texts), answers, strict=True):
            score = matches[0].score if matches else 0
            expect(math.isclose(score, best, abs_tol=1e-6), f"the scan's {best}, not {score}, for {text!r}")
        call.figures["checked against the scan"] += len(texts)

    return replace(call, check=check, warm=())


def _balanced(bench):
    """The time spent in the sentence model is taken out."""
    call, embedding_seconds = in_batches(covering("balanced").call(bench, "library"), QUERIES // 2), []

    def counted(*arguments, **options):
        seconds, vectors = timed(partial(encode, *arguments, **options))
        embedding_seconds.append(seconds)
        return vectors

    def run(texts):
        embedding_seconds.clear()
        with patch.object(embedding, "encode", counted):
            seconds, answers = timed(partial(call.run, texts))
        call.figures["ms of embedding taken out"] = 1000 * sum(embedding_seconds) / len(texts)
        return Timed(seconds - sum(embedding_seconds), answers)

    return replace(call, run=run)


def _empty(bench, route):
    return Call(bench.api_server.api, lambda _, reply: expect(reply.json(), "JSON"), repeat(route), [route])


def _empty_batches(bench, route):
    return in_batches(_empty(bench, route), 30)


def _api_match(bench):
    """With default options."""
    search = replace(matching("weighted"), api=lambda text: ("corpora/1/match/", {"text": text}))
    return in_batches(search.call(bench, "API"), 100)


def _check(bench):
    return Call(bench.home.run, lambda _, output: expect("no issues" in output, "no issues"), repeat("check"))


def _command_match(bench):
    return replace(matching("weighted"), command=lambda text: (["match"], text)).call(bench, "command")


def _embedding(bench, embed, check, figures):
    """In processor time, so that a second thread would gain nothing."""
    texts = [source for source, _ in bench.corpus.pairs[:: max(bench.corpus.segments // EMBEDDED, 1)]]
    texts = texts[:EMBEDDED]

    def run(texts):
        start = time.process_time()
        vectors = embed(texts)
        return Timed(time.process_time() - start, vectors)

    return Call(run, check, repeat(texts), [texts[:8]], len(texts), figures)


def _original_vectors(bench, originals):
    from sentence_transformers import SentenceTransformer

    def keep(texts, vectors):
        originals.update(zip(texts, unit_length(vectors), strict=True))

    return _embedding(bench, SentenceTransformer(default_model("en"), device="cpu").encode, keep, {})


def _own_vectors(bench, originals):
    figures = {}

    def compare(texts, vectors):
        figures["mean cosine"] = float(np.mean(np.sum(vectors * [originals[text] for text in texts], axis=1)))

    return _embedding(bench, partial(encode, default_model("en")), compare, figures)


def _one_vector(bench):
    def check(_, vectors):
        expect(math.isclose(np.linalg.norm(vectors), 1, abs_tol=0.01), "a vector of length 1")

    model = default_model("en")
    return Call(lambda text: encode(model, [text]), check, bench.corpus.inputs("vector"), bench.corpus.stored)
