"""Other tools on the same corpus and inputs, on one thread, and how often each finds the true best match.

That is counted over the inputs that have a match of 0.5 or more. The scans get their tokens encoded
beforehand. A tool that ranks by another measure is asked for ten segments, and any of them may be the best.
"""

from bisect import bisect_left, bisect_right
from functools import cache, cached_property, partial
from itertools import cycle

import bm25s
import editdistance
import psycopg
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from retrieval import Index, cover, match
from retrieval.text.tokens import words
from tests.benchmarks.speed.postgres import private_postgres
from tests.benchmarks.speed.scan import CUTOFF, QUERIES
from tests.benchmarks.speed.timing import Call, Group, expect, timed

TOP = 10
TRIGRAM_INDEXES = {"GIN": "gin (source gin_trgm_ops)", "GiST": "gist (source gist_trgm_ops(siglen=256))"}


def groups(bench):
    peers = Peers(bench)
    sides = {
        "Quiltwork plain": partial(peers.quiltwork, _closest),
        "rapidfuzz cdist": peers.cdist,
        "rapidfuzz extractOne": peers.extract_one,
        "editdistance scan": peers.editdistance,
        **{
            f"pg_trgm {kind} from {least}": partial(peers.trigrams, kind, least)
            for kind, least in [("GIN", 0.3), ("GIN", 0.5), ("GiST", 0.5)]
        },
        "bm25s": peers.bm25s,
        "Quiltwork bm25": partial(peers.quiltwork, _ranked),
    }
    yield Group("peers", sides, extra=not bench.corpus.is_standard, weight=10)


def _closest(index, text):
    return [found.source for found in match(index, text, method="plain", limit=1)]


def _ranked(index, text):
    return [example.source for example in cover(index, text, method="bm25", size=TOP).examples]


class Peers:
    def __init__(self, bench):
        self.bench = bench
        self.database, self.table = cache(self._database), cache(self._table)
        self.index = cache(lambda: timed(partial(Index.build, self.sources)))

    @cached_property
    def sources(self):
        return [source for source, _ in self.bench.corpus.pairs]

    @cached_property
    def texts(self):
        return next(self.bench.corpus.batches("peers", QUERIES))

    def call(self, search, build_seconds=None, at_once=False):
        """`search` gives the sources that it finds for a text or, `at_once`, for each of all the texts.

        All go through the same texts in the same order. A slow one does not get to the end of them.
        """
        best, hits = dict(zip(self.texts, self.bench.scanner.best(self.texts), strict=True)), {}
        figures, stored = {"seconds to build": build_seconds}, self.bench.corpus.stored[0]

        def check(item, answer):
            for text, sources in zip(item, answer, strict=True) if at_once else [(item, answer)]:
                score = max(
                    (Levenshtein.normalized_similarity(words(text), words(s)) for s in sources), default=0
                )
                expect(text != stored or score == 1, "a stored sentence to be found")
                if best.get(text):
                    hits[text] = score > best[text] - 1e-6
                    figures["finds the best"] = f"{sum(hits.values())} of {len(hits)}"

        items, warm = ([self.texts], [stored]) if at_once else (self.texts, stored)
        return Call(search, check, cycle(items), [warm], QUERIES if at_once else 1, figures)

    def quiltwork(self, search):
        """Built like the others, from the sources alone. Its `bm25` also finds the spans of the map."""
        seconds, index = self.index()
        return self.call(partial(search, index), seconds)

    def _encoded(self):
        return {text: self.bench.scanner.encode(text) for text in [*self.texts, self.bench.corpus.stored[0]]}

    def cdist(self):
        scanner, encoded = self.bench.scanner, self._encoded()

        def search(texts):
            rows = scanner.scan([encoded[text] for text in texts]).argmax(axis=1)
            return [[self.sources[row]] for row in rows]

        return self.call(search, at_once=True)

    def extract_one(self):
        stored, encoded = self.bench.scanner.sources, self._encoded()
        options = {"scorer": Levenshtein.normalized_similarity, "score_cutoff": CUTOFF}

        def search(text):
            found = process.extractOne(encoded[text], stored, **options)
            return [self.sources[found[2]]] if found else []

        return self.call(search)

    def editdistance(self):
        """Only over the segments whose length allows a match."""
        stored, encoded = self.bench.scanner.sources, self._encoded()
        rows = sorted(range(len(stored)), key=lambda row: len(stored[row]))
        lengths = [len(stored[row]) for row in rows]

        def search(text):
            query, size = encoded[text], len(encoded[text])
            near = rows[bisect_left(lengths, size * CUTOFF) : bisect_right(lengths, size / CUTOFF)]
            costs = (
                (editdistance.eval(query, stored[row]) / max(size, len(stored[row])), row) for row in near
            )
            return [self.sources[min(costs)[1]]] if near else []

        return self.call(search)

    def _database(self):
        url = self.bench.group.enter_context(private_postgres())
        database = self.bench.group.enter_context(psycopg.connect(url, autocommit=True))
        database.execute("CREATE EXTENSION pg_trgm; SET enable_seqscan = off")
        return database

    def _table(self, kind):
        database = self.database()

        def build():
            database.execute(f"CREATE TABLE {kind} (source text)")
            with database.cursor().copy(f"COPY {kind} FROM STDIN") as copy:
                for source in self.sources:
                    copy.write_row([source])
            database.execute(f"CREATE INDEX ON {kind} USING {TRIGRAM_INDEXES[kind]}; ANALYZE {kind}")

        return timed(build).seconds

    def trigrams(self, kind, least):
        """0.3 is pg_trgm's own least similarity. A higher one is faster, and misses more."""
        seconds, database = self.table(kind), self.database()
        query = f"SELECT source FROM {kind} WHERE source %% %(text)s ORDER BY source <-> %(text)s LIMIT {TOP}"

        def search(text):
            database.execute(f"SET pg_trgm.similarity_threshold = {least}")
            return timed(lambda: [source for (source,) in database.execute(query, {"text": text})])

        return self.call(search, seconds)

    def bm25s(self):
        """All the inputs in one call, which is its fastest way, and with its own tokeniser."""
        tokens = partial(bm25s.tokenize, stopwords=None, show_progress=False)

        def build(sources):
            retriever = bm25s.BM25(backend="numba")
            retriever.index(tokens(sources), show_progress=False)
            return retriever

        build(self.sources[:100])  # Compiles.
        seconds, retriever = timed(partial(build, self.sources))

        def search(texts):
            rows, _ = retriever.retrieve(
                tokens(texts, return_ids=False), k=TOP, n_threads=1, show_progress=False
            )
            return [[self.sources[row] for row in top] for top in rows]

        return self.call(search, seconds, at_once=True)
