"""Importing and indexing. An import is timed until the corpus can be searched."""

import re
import shutil
import sys
from functools import partial
from itertools import count

from retrieval import Index, learn_rules, warm_up
from retrieval.formats.reading import read_segments
from retrieval.formats.writing import write_segments
from retrieval.index.store import IndexStore
from retrieval.records import Entry, Segment
from tests.benchmarks.corpora import data_file
from tests.benchmarks.speed.home import NAME, Home
from tests.benchmarks.speed.server import serving
from tests.benchmarks.speed.texts import STANDARD
from tests.benchmarks.speed.timing import Call, Group, Timed, by_interface, expect, timed

READERS = {
    "Quiltwork": "from retrieval.formats.reading import read_segments as read; "
    "units = read(sys.argv[1], name='a.tmx')",
    "translate-toolkit": "from translate.storage.tmx import tmxfile; "
    "units = tmxfile.parsefile(sys.argv[1]).units",
}


def groups(bench, toolkit):
    corpus = bench.corpus
    is_small = bool(corpus.size) and corpus.size < STANDARD
    imports = [_import_in_library, _import_by_command, _import_by_api, _import_on_page]
    slow = () if is_small else ["library", "API", "page"]
    yield Group("import", by_interface(bench, imports), extra=slow)
    yield Group("index", {"library": partial(_index, bench)}, extra=corpus.is_recombined)
    yield Group("learning", {"library": partial(_learn, bench)}, extra=not is_small)
    yield Group("TMX import", {"command": partial(_import_tmx, bench)}, extra=not is_small)
    pythons = {"Quiltwork": sys.executable} | ({"translate-toolkit": toolkit} if toolkit else {})
    readers = {name: partial(_read_tmx, bench, name, python) for name, python in pythons.items()}
    yield Group("TMX reading", readers, extra=not (toolkit and corpus.is_standard), weight=20)
    yield Group("METEOR import", {"command": partial(_import_meteor, bench)}, extra=True)


def holds_all(bench, _, size):
    """Repeated pairs are stored once."""
    expect(0.9 * bench.corpus.segments <= size <= bench.corpus.segments, f"all segments, not {size:,}")


def _watched_import(bench, start):
    warm_up()  # Compiling is timed elsewhere.
    figures = {}

    def run(_):
        watched = start()
        figures.update({"seconds with learning": watched.finished, "peak GB": watched.gigabytes})
        return Timed(watched.reported, int(re.search(r"([\d,]+) added", watched.output)[1].replace(",", "")))

    return Call(run, partial(holds_all, bench), figures=figures)


def _import_in_library(bench):
    warm_up()
    (file, target_file), (source, target) = bench.corpus.files, bench.corpus.languages
    store = IndexStore(bench.scratch())

    def run(_):
        pairs = zip(*(read_segments(path, name=path.name) for path in (file, target_file)), strict=True)
        entries = (Entry(number, one.source, other.source) for number, (one, other) in enumerate(pairs))
        store.rebuild(entries, revision=1, language=source, target_language=target)
        return len(store.open())

    return Call(run, partial(holds_all, bench))


def _import_by_command(bench):
    return _watched_import(bench, bench.import_corpus)


def _uploading(bench, send):
    """Into a data folder of its own. The server is stopped as soon as the corpus can be searched."""
    home, names = Home(bench.scratch()), ("file", "target_file", "source_language", "target_language")
    fields = dict(zip(names, [*bench.corpus.files, *bench.corpus.languages], strict=True))

    def run(_):
        with serving(home, signed_in=True) as server:
            server.settle()
            seconds, _ = timed(lambda: server.wait(f"jobs/{send(server, fields)}/"))
            return Timed(seconds, server.api("corpora/1/").json()["size"])

    return Call(run, partial(holds_all, bench))


def _import_by_api(bench):
    more = {"into": NAME, "meaning": False}
    return _uploading(bench, lambda server, fields: server.api("corpora/import/", fields | more).json()["id"])


def _import_on_page(bench):
    return _uploading(bench, lambda server, fields: server.page("/corpora/import/", fields).leads_to)


def _built(bench):
    sources, targets = zip(*bench.corpus.pairs, strict=True)
    warm_up()
    return lambda _: Index.build(sources, targets, target_language=bench.corpus.languages[1])


def _index(bench):
    return Call(_built(bench), lambda _, index: holds_all(bench, _, len(index)), count())


def _learn(bench):
    """Word translations, subwords and rules."""
    index, figures = _built(bench)(None), {}

    def check(index, rules):
        expect(index.translations, "word translations")
        figures["rules"] = len(rules)

    return Call(learn_rules, check, [index], figures=figures)


def write_tmx(corpus, path):
    source, target = corpus.languages
    with path.open("wb") as stream:
        segments = (Segment(*pair) for pair in corpus.pairs)
        write_segments(segments, stream, name=path.name, source_language=source, target_language=target)
    return path


def _import_tmx(bench):
    tmx, home = write_tmx(bench.corpus, bench.scratch() / "corpus.tmx"), Home(bench.scratch())
    return _watched_import(bench, partial(home.watch, "import_corpus", tmx, "--into", NAME, "--no-meaning"))


def _read_tmx(bench, reader, python):
    tmx, figures = write_tmx(bench.corpus, bench.scratch() / "corpus.tmx"), {}
    code = f"import sys; {READERS[reader]}; print(sum(bool(u.source and u.target) for u in units))"

    def check(_, watched):
        holds_all(bench, _, int(watched.output))
        figures["peak GB"] = watched.gigabytes

    watch = Home(tmx.parent).watch
    return Call(lambda _: watch(tmx, program=[python, "-c", code]), check, count(), figures=figures)


def _import_meteor(bench):
    """Into a copy of the data folder, so that the table is checked against the corpus too."""
    home, figures = Home(bench.scratch()), {}
    shutil.copytree(bench.home.path, home.path, dirs_exist_ok=True)
    arguments = (
        "import_paraphrases",
        data_file("paraphrases/meteor-1.5-en"),
        "--into",
        "meteor",
        "--for",
        NAME,
    )

    def check(_, watched):
        expect(re.search(r"\d,\d{3},\d{3}", watched.output), "millions of rules")
        figures["peak GB"] = watched.gigabytes

    return Call(lambda _: home.watch(*arguments), check, figures=figures)
