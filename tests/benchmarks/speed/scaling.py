"""More segments, more threads, more processes, and the first search after a start."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import islice

from tests.benchmarks.speed.bench import Bench
from tests.benchmarks.speed.home import Home
from tests.benchmarks.speed.searches import BY_FORM, SEARCH_PAGE, covering, matching
from tests.benchmarks.speed.server import serving
from tests.benchmarks.speed.targets import top_matches
from tests.benchmarks.speed.texts import Corpus
from tests.benchmarks.speed.timing import Call, Group, expect, in_batches, timed

MEMORY_SEARCHES = 300
BATCH = 2000


def memory_groups(bench):
    """These come before the library maps the index, or it would share the servers' pages too."""
    yield Group("memory", {"two servers": partial(_memory, bench)}, extra=not bench.corpus.is_recombined)


def groups(bench):
    corpus = bench.corpus
    for method in "plain", "weighted", "balanced":
        sides = {f"{count} at once": partial(_on_threads, bench, method, count) for count in (1, 2)}
        yield Group(f"threads {method}", sides, extra=not corpus.is_standard, references=sides, weight=0)
    starts = {
        "match by API": partial(_first, bench, matching("weighted")),
        "search page": partial(_first, bench, SEARCH_PAGE),
        "search page, no kernels cached": partial(_first, bench, SEARCH_PAGE, cold=True),
    }
    yield Group("start", starts, extra=not corpus.is_standard)
    if corpus.size:
        tenth = cache(lambda: bench.enter_context(Bench(Corpus(str(corpus.size // 10)), bench.vectors)))
        for search in BY_FORM:
            sides = {
                "tenth": partial(_by_form, search, tenth),
                "whole": partial(_by_form, search, lambda: bench),
            }
            yield Group(
                f"growth {search.name}", sides, extra=not corpus.is_recombined, references=sides, weight=0
            )


def _by_form(search, bench):
    """In the library, on the same inputs for both sizes, and without vectors."""
    call = search.call(bench(), "library", index=bench().index_by_form)
    call.figures["segments"] = bench().corpus.segments
    return in_batches(call, 40 if search.name in ("match plain", "match weighted") else 4)


def _on_threads(bench, method, workers):
    """Covering has no form for batches, so it is given to a pool of threads, without vectors."""
    if method != "balanced":
        return top_matches(bench, method, BATCH, workers)
    call = covering(method).call(bench, "library", index=bench.index_by_form)
    pool = bench.group.enter_context(ThreadPoolExecutor(workers))
    return replace(in_batches(call, 40), run=lambda texts: list(pool.map(call.run, texts)))


def _first(bench, search, cold=False):
    """From starting the process to the answer to a search that is sent as soon as it listens."""
    home = Home(bench.home.path, **({"NUMBA_CACHE_DIR": str(bench.scratch(lasting=True))} if cold else {}))
    cookies, figures = bench.page_server.cookies, {}

    def start_and_ask(text):
        server = bench.group.enter_context(serving(home))
        server.cookies = dict(cookies)
        ask = (
            partial(server.api, *search.api(text)) if search.api else partial(server.page, *search.page(text))
        )
        figures["seconds that the search waits"], reply = timed(ask)
        return reply

    def check(_, reply):
        bench.group.close()  # The server may still be loading, and would slow the next.
        expect(search.found(reply.json()) if search.api else search.marker in reply.text, "results")

    return Call(start_and_ask, check, bench.corpus.stored[:1], figures=figures)


def _memory(bench):
    """Two servers on one data folder answer the same searches, and then the first one is measured."""
    servers = [bench.group.enter_context(serving(bench.home)) for _ in range(2)]
    searches = [matching("weighted")] * 3 + [matching("plain"), covering("balanced")]
    texts, figures = islice(bench.corpus.inputs("memory"), MEMORY_SEARCHES), {}
    asked = [(searches[number % len(searches)], text) for number, text in enumerate(texts)]

    def run(_):
        return [[server.api(*search.api(text)) for search, text in asked] for server in servers]

    def check(_, replies):
        for own in replies:
            found = [search.found(reply.json()) for (search, _), reply in zip(asked, own, strict=True)]
            expect(any(found), "results")
        process = servers[0].process
        used, mapped = process.memory_full_info(), process.memory_maps()
        index = [file for file in mapped if file.path.startswith(str(bench.home.path / "indexes"))]
        resident, shared = (sum(f.rss for f in index), sum(f.shared_clean + f.shared_dirty for f in index))
        sizes = {"RSS": used.rss, "PSS": used.pss, "USS": used.uss, "index RSS": resident}
        sizes["worker RSS"] = sum(child.memory_info().rss for child in process.children())
        figures.update({f"{name} GB": size / 2**30 for name, size in sizes.items()})
        figures["share of the index's pages in both"] = shared / resident

    return Call(run, check, per=2 * MEMORY_SEARCHES, figures=figures)
