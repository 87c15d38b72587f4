"""One corpus as each interface sees it. Every part is made on first need, and the slow ones are kept."""

import shutil
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from retrieval import learn_rules
from retrieval.index.embedding import Embedding
from retrieval.index.store import IndexStore
from retrieval.paraphrases.table import RuleTable
from tests.benchmarks.speed.home import NAME, ROOT, Home
from tests.benchmarks.speed.scan import Scanner
from tests.benchmarks.speed.server import serving
from tests.benchmarks.speed.timing import expect
from tests.benchmarks.speed.vectors import add_fasttext, lend_vectors


class Bench(ExitStack):
    def __init__(self, corpus, vectors):
        """`vectors` is the folder of indexes that lend them, or None for a search by form alone."""
        super().__init__()
        self.corpus, self.vectors = corpus, vectors
        self.has_meaning = vectors is not None and not corpus.is_recombined
        self.group = self.enter_context(ExitStack())
        """Holds what one group of cells needs, and is closed after it."""
        self._home = Home(corpus.folder / ("home" if self.has_meaning else "home-by-form"))

    def scratch(self, lasting=False):
        return Path((self if lasting else self.group).enter_context(TemporaryDirectory(prefix="quiltwork-")))

    def import_corpus(self):
        """Make the data folder afresh, through the command."""
        shutil.rmtree(self._home.path, ignore_errors=True)
        source, target = self.corpus.languages
        options = "--into", NAME, "--source-lang", source, "--target-lang", target, "--no-meaning"
        watched = self._home.watch("import_corpus", *self.corpus.files, *options)
        (self._home.path / "benchmark-schema").write_text(_schema())
        return watched

    @cached_property
    def home(self):
        stamp, ready = self._home.path / "benchmark-schema", self._home.path / "benchmark-vectors"
        if not stamp.exists() or stamp.read_text() != _schema() or self._store().revision() is None:
            print(f"Importing {self.corpus.name}.", flush=True)
            self.import_corpus()
        if self.has_meaning and not ready.exists():
            lend_vectors(self.corpus, self._store(), self.vectors)
            add_fasttext(self.corpus, self._store())
            with serving(self._home) as server:
                server.api("corpora/1/", {"meaning": True}, "PATCH")
                server.wait_for_jobs()
                found = server.api("corpora/1/cover/", {"text": "the", "method": "bm25"}).json()
            expect(found["vector_share"] == 1, "a vector for every source")
            ready.touch()
        return self._home

    @cached_property
    def index(self):
        return self.home and self._store().open()

    @cached_property
    def index_by_form(self):
        return replace(self.index, embedding=Embedding())

    @cached_property
    def rules(self):
        return kept_table(
            self.home.path / "benchmark-rules", lambda: RuleTable.build(learn_rules(self.index))
        )

    # The API and the pages each have a server, so neither finds an input's vector in the other's cache.
    @cached_property
    def api_server(self):
        return self._settled(serving(self.home))

    @cached_property
    def page_server(self):
        return self._settled(serving(self.home, signed_in=True))

    @cached_property
    def scanner(self):
        return Scanner(self.corpus)

    def _settled(self, starting):
        server = self.enter_context(starting)
        if self.has_meaning:  # This waits for the sentence model.
            server.api("corpora/1/cover/", {"text": "Warming up", "method": "sbert"})
        server.settle()
        return server

    def _store(self):
        [manifest] = self._home.path.glob("indexes/*/manifest.json")
        return IndexStore(manifest.parent)


def kept_table(folder, build):
    if not folder.exists():
        build().save(folder)
    return RuleTable.load(folder)


def _schema():
    """A data folder is used again only with the migrations that made it, and an index that can be read."""
    files = sorted(ROOT.glob("webapp/*/migrations/*.py"))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
