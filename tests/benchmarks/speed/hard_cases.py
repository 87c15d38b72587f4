"""In the library alone: the hardest phrase patterns, and matching with large tables of paraphrases."""

from dataclasses import replace
from functools import partial
from itertools import repeat

from retrieval import match
from retrieval.errors import InputError
from retrieval.phrases.search import find_phrases
from tests.benchmarks.paraphrasing import rule_table
from tests.benchmarks.speed.bench import kept_table
from tests.benchmarks.speed.searches import matching
from tests.benchmarks.speed.timing import Call, Group, expect

PATTERNS = [
    "? the", "the ?", "? the ?", "? ? ? the ? ? ?", "the ? of the", "the ... of", "... of", "of ...",
    "... the", "the ...", "... of the", "... of the ...", "[the of to in and] ?", "? [the of] ?",
    "{of the in to}", "{the of ?}", "the ... of ... the", "... shall ...", "#shall ? the", "... the ...",
    "... ... ... ... ... the",
]  # fmt: skip


def groups(bench):
    patterns = {pattern: partial(_pattern, bench, pattern) for pattern in PATTERNS}
    yield Group("patterns", patterns, extra=not bench.corpus.is_standard, weight=0.5)
    tables = {
        "dp with public-mix": partial(_with_table, bench, "dp", "public-mix.tsv"),
        "weighted with METEOR and learned rules": partial(_with_table, bench, "weighted", "meteor-1.5-en"),
    }
    yield Group("tables", tables, extra=True, weight=4)


def _pattern(bench, pattern):
    index, figures = bench.index, {}

    def run(pattern):
        try:
            return find_phrases(index, pattern)
        except InputError:  # A pattern past the limit is refused, and that must be quick too.
            return None

    def check(_, found):
        expect(found is None or found.total >= sum(phrase.count for phrase in found.phrases), "a true total")
        figures.update({"places": found.total} if found else {"outcome": "refused"})

    return Call(run, check, repeat(pattern), [pattern], figures=figures)


def _with_table(bench, method, name):
    table = kept_table(bench.corpus.folder.with_name(name), partial(rule_table, name))
    rules = [bench.rules, table] if method == "weighted" else table
    run = partial(match, bench.index, method=method, limit=1, paraphrases=rules)
    return replace(matching(method).call(bench, "library"), run=run)
