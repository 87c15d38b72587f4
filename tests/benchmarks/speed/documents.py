"""Analysis and pre-translation of a PO file, from the file to the table or the filled file."""

import json
from functools import cached_property
from itertools import islice, repeat

import polib

from retrieval.formats.documents.opening import open_document
from retrieval.translating.analysis import analyse
from retrieval.translating.pretranslation import pretranslate
from tests.benchmarks.speed.home import NAME
from tests.benchmarks.speed.timing import INTERFACES, Call, Group, by_interface, expect

SEGMENTS = {"ordinary": 1000, "short": 10, "long": 20_000}
WITH_EXTRAS = 200


def groups(bench):
    corpus = bench.corpus
    for length, segments in SEGMENTS.items():
        for name, kind in ("analysis", Analysis), ("pre-translation", Pretranslation):
            is_usual = length == "ordinary" or (length == "short" and corpus.is_standard)
            others = [side for side in INTERFACES if (side, name) != ("command", "analysis")]
            extra = () if is_usual else others if corpus.is_standard else True
            ways = kind.library, kind.command, kind.api, kind.page
            yield Group(name, by_interface(kind(bench, segments), ways), length, extra)
    ways = Analysis.library, Analysis.command, None, None
    sides = by_interface(Analysis(bench, WITH_EXTRAS, extras=True), ways)
    yield Group("analysis with extras", sides, f"{WITH_EXTRAS} segments", not corpus.is_standard)


class Translation:
    def __init__(self, bench, segments, extras=False):
        self.bench, self.segments, self.extras = bench, segments, extras

    @cached_property
    def file(self):
        """It starts with a few of the corpus's own sources, which must be found."""
        corpus, entries = self.bench.corpus, polib.POFile(wrapwidth=0)
        texts = [*corpus.stored, *islice(corpus.inputs("document"), self.segments - len(corpus.stored))]
        entries.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Language": corpus.languages[1]}
        entries.extend(polib.POEntry(msgctxt=str(key), msgid=text) for key, text in enumerate(texts))
        entries.save(path := self.bench.scratch() / "document.po")
        return path

    def on_server(self, server, run):
        """`run` gives the document's id and the outcome. The document is deleted afterwards."""

        def check(item, answer):
            self.check(item, answer[1] or server.api(f"translations/{answer[0]}/").json()["analysis"])
            server.api(f"translations/{answer[0]}/", method="DELETE")
            server.wait_for_jobs()

        # Each server has a worker, and either may take a job. Several small ones warm them both up.
        small = Translation(self.bench, SEGMENTS["short"]).file
        for _ in range(3):
            server.api(f"translations/{self.send(server, small, 'pretranslate')}/", method="DELETE")
        server.wait_for_jobs()
        return Call(run, check, repeat(self.file))

    def send(self, server, file, action):
        number = server.api("translations/", {"file": file, "memory": 1}).json()["id"]
        server.wait(f"jobs/{server.api(f'translations/{number}/{action}/', {}).json()['id']}/")
        return number

    def submit(self, server, file, **more):
        number = server.page("/translate/new/", {"file": file, "memory": 1, **more}).leads_to
        server.wait_for_jobs()
        expect(b"<table" in server.page(f"/translate/{number}/").body, "the analysis on the page")
        return number


class Analysis(Translation):
    def check(self, _, analysis):
        counts = {row["band"]: row["segments"] for row in analysis["bands"]}
        expect(sum(counts.values()) == self.segments, "every segment in a band")
        expect(counts["100"] + counts["context"] > 0, "exact matches")

    def library(self):
        index, rules = self.bench.index, self.bench.rules if self.extras else None

        def run(file):
            counts = analyse(index, open_document(file).units, gains_with=rules)
            return {"bands": [{"band": band, "segments": each.segments} for band, each in counts.items()]}

        return Call(run, self.check, repeat(self.file), [] if self.extras else [self.file])

    def command(self):
        home, options = self.bench.home, ["--json", *["--extras"] * self.extras]
        return Call(
            lambda file: json.loads(home.run("analyse", NAME, file, *options)), self.check, [self.file]
        )

    def api(self):
        server = self.bench.api_server

        def run(file):
            number = self.send(server, file, "analyse")
            return number, server.api(f"translations/{number}/").json()["analysis"]

        return self.on_server(server, run)

    def page(self):
        server = self.bench.page_server
        return self.on_server(server, lambda file: (self.submit(server, file), None))


class Pretranslation(Translation):
    def check(self, _, written):
        entries = polib.pofile(written.decode())
        expect(len(entries) == self.segments and entries.translated_entries(), "a file with translations")

    def library(self):
        index = self.bench.index

        def run(file):
            document = open_document(file)
            return document.write(pretranslate(index, document))

        return Call(run, self.check, repeat(self.file), [self.file])

    def command(self):
        home, out = self.bench.home, self.bench.scratch() / "filled.po"

        def run(file):
            home.run("pretranslate", NAME, file, out)
            return out.read_bytes()

        return Call(run, self.check, [self.file])

    def api(self):
        server = self.bench.api_server

        def run(file):
            number = self.send(server, file, "pretranslate")
            return number, server.api(f"translations/{number}/download/").body

        return self.on_server(server, run)

    def page(self):
        server = self.bench.page_server

        def run(file):
            number = self.submit(server, file, pretranslate="on")
            return number, server.page(f"/translate/{number}/download/").body

        return self.on_server(server, run)
