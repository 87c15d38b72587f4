"""What takes one sentence: each method of matching and covering, phrases, and suggestions."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial

from retrieval import cover, match
from retrieval.covering.options import COVER_METHODS
from retrieval.matching.explanation import explain
from retrieval.matching.options import MATCH_METHODS
from retrieval.phrases.advice import check, recommend
from retrieval.phrases.concordance import concordance
from retrieval.phrases.search import find_phrases
from tests.benchmarks.speed.home import NAME
from tests.benchmarks.speed.texts import LENGTHS
from tests.benchmarks.speed.timing import INTERFACES, Call, Group, expect

NEED_VECTORS = ("cov-phr", "cov-tok", "sbert", "fasttext")
MAIN = ("match weighted", "match plain", "cover balanced", "search", "phrases", "concordance", "suggestions")


@dataclass
class Search:
    """How each interface is asked, given the sentence or what `query` makes of it."""

    name: str
    library: Callable
    """Takes the index, the rules and the query."""
    found: Callable
    """The rows in an answer as JSON."""
    command: Callable | None = None
    """Gives its arguments and standard input."""
    api: Callable | None = None
    """Gives the route and the body."""
    page: Callable | None = None
    marker: str = ""
    """What a page with rows holds."""
    query: Callable = lambda text, length: text
    as_json: Callable = asdict

    def call(self, bench, interface, length="ordinary", index=None):
        corpus = bench.corpus
        stored, unseen = (self.query(t, "ordinary") for t in (corpus.stored[0], next(corpus.inputs("warm"))))
        queries = filter(None, (self.query(text, length) for text in corpus.inputs(self.name, length)))

        def check_rows(query, rows):
            covers = "cover" in self.name and " the " in query
            expect(
                rows or not (query == stored or covers), f"{self.name} to find something for {query[:80]!r}"
            )

        run, rows_of = self._asking(bench, interface, index)
        warm = () if interface == "command" else [*filter(None, [stored, unseen])]
        return Call(run, lambda query, answer: check_rows(query, rows_of(answer)), queries, warm)

    def _asking(self, bench, interface, index):
        if interface == "library":
            run = partial(self.library, index or bench.index, bench.rules)
            return run, lambda answer: self.found(self.as_json(answer))
        if interface == "command":
            home = bench.home

            def run(query):
                (command, *options), text = self.command(query)
                return home.run(command, NAME, *options, "--json", text=text)

            return run, lambda output: self.found(json.loads(output))
        if interface == "API":
            api = bench.api_server.api
            return lambda query: api(*self.api(query)), lambda reply: self.found(reply.json())
        page = bench.page_server.page
        return lambda query: page(*self.page(query), htmx=True), self._rows_on_page

    def _rows_on_page(self, reply):
        # The search page answers 200 to bad input too, and then holds no result to judge or share.
        expect(self.page("")[0] != "/" or b'name="frozen"' in reply.body, "a result on the page")
        return self.marker in reply.text


def matches_in(answer):
    expect(all(0.5 <= row["score"] <= 1 and row["source"] for row in answer["matches"]), "scored matches")
    return answer["matches"]


def examples_in(answer):
    expect(0 <= answer["coverage"] <= 1 and all(row["source"] for row in answer["examples"]), "examples")
    return answer["examples"]


def matching(method):
    return Search(
        f"match {method}",
        lambda index, rules, text: match(index, text, method=method, paraphrases=rules),
        matches_in,
        lambda text: (["match", "--method", method], text),
        lambda text: ("corpora/1/match/", {"text": text, "method": method}),
        lambda text: ("/", {"corpora": 1, "text": text, "whole": True, "match.method": method}),
        marker='class="match ',
        as_json=lambda matches: {"matches": [{"score": m.score, "source": m.source} for m in matches]},
    )


def covering(method):
    return Search(
        f"cover {method}",
        lambda index, rules, text: cover(index, text, method=method, paraphrases=rules),
        examples_in,
        lambda text: (["cover", "--method", method], text),
        lambda text: ("corpora/1/cover/", {"text": text, "method": method}),
        lambda text: ("/search/cover/", {"corpora": 1, "text": text, "method": method}),
        marker="data-lane",
    )


def _both(index, rules, text):
    for found in match(index, text, paraphrases=rules):
        explain(index, text, found)
    return cover(index, text, paraphrases=rules)


def _phrase(text, length):
    """A run of the sentence's words, or nothing if it has no such run."""
    count = {"short": 1, "ordinary": 2, "long": 20}[length]
    found = re.search(r"(?<!\S)" + " ".join(["[A-Za-z]+"] * count) + r"(?!\S)", text)
    return found and found[0]


def _pattern(text, length):
    return (phrase := _phrase(text, length)) and f"{phrase} ?"


def _suggested(answer):
    expect(isinstance(answer["suggestions"], list), "suggestions")
    return examples_in(answer)


SEARCH_PAGE = Search(
    "search",
    _both,
    examples_in,
    page=lambda text: ("/", {"corpora": 1, "text": text, "whole": True}),
    marker="data-lane",
)
SEARCHES = [
    *map(matching, MATCH_METHODS),
    *map(covering, COVER_METHODS),
    SEARCH_PAGE,
    Search(
        "phrases",
        lambda index, _, pattern: find_phrases(index, pattern),
        lambda answer: answer["phrases"],
        lambda pattern: (["phrases", pattern], ""),
        lambda pattern: ("corpora/1/phrases/", {"pattern": pattern}),
        lambda pattern: ("/write/phrases/found/", {"corpora": 1, "pattern": pattern}),
        marker="<table",
        query=_pattern,
    ),
    Search(
        "concordance",
        lambda index, _, phrase: concordance(index, phrase),
        lambda answer: answer["lines"],
        api=lambda phrase: ("corpora/1/concordance/", {"text": phrase}),
        page=lambda phrase: ("/search/concordance/", {"corpora": 1, "phrase": phrase}),
        marker="<mark",
        query=_phrase,
    ),
    Search(
        "suggestions",
        lambda index, _, text: (check(index, text), recommend(index, text, size=3)),
        _suggested,
        lambda text: (["suggest"], text),
        lambda text: ("corpora/1/suggest/", {"text": text}),
        lambda text: ("/write/sentence/", {"corpora": 1, "text": text}),
        marker="data-lane",
        as_json=lambda both: asdict(both[0]) | asdict(both[1]),
    ),
]
BY_FORM = [search for search in SEARCHES if search.name.removeprefix("cover ") not in NEED_VECTORS]


def groups(bench):
    for search in SEARCHES if bench.has_meaning else BY_FORM:
        ways = dict(zip(INTERFACES, [search.library, search.command, search.api, search.page], strict=True))
        # A long input has more different words than `fewest` takes.
        for length in (each for each in LENGTHS if (search.name, each) != ("cover fewest", "long")):
            sides = {name: partial(search.call, bench, name, length) for name, way in ways.items() if way}
            yield Group(search.name, sides, length, extra=_extra(bench.corpus, search, length))


def _extra(corpus, search, length):
    """A command starts slowly, so a default run has few of them."""
    if search.name in MAIN:
        if length == "ordinary":
            return ()
        # The page with matches spends its time on the map, which `search` has.
        return ["command", "page"] if search.name.startswith("match") else ["command"]
    if length == "ordinary" and corpus.size:
        # The command would train FastText on the whole corpus first.
        return () if corpus.is_standard and search.name != "cover fasttext" else ["command"]
    return INTERFACES[1:] if corpus.is_standard else True
