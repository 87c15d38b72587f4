"""Exporting the whole corpus as TMX."""

from itertools import count

from tests.benchmarks.speed.building import holds_all, write_tmx
from tests.benchmarks.speed.home import NAME
from tests.benchmarks.speed.timing import Call, Group, by_interface


def groups(bench):
    exports = [_export_in_library, _export_by_command, _export_by_api, _export_on_page]
    yield Group(
        "export", by_interface(bench, exports), extra=bench.corpus.is_recombined or not bench.corpus.size
    )


def _exporting(bench, run):
    """`run` gives a TMX file or its bytes."""

    def check(_, written):
        content = written if isinstance(written, bytes) else written.read_bytes()
        holds_all(bench, _, content.count(b"</tu>"))

    return Call(run, check, count())


def _export_in_library(bench):
    path, _ = bench.scratch() / "out.tmx", bench.corpus.pairs
    return _exporting(bench, lambda _: write_tmx(bench.corpus, path))


def _export_by_command(bench):
    home, folder = bench.home, bench.scratch()

    def run(number):
        home.run("export_corpus", NAME, folder / f"{number}.tmx")
        return folder / f"{number}.tmx"

    return _exporting(bench, run)


def _export_by_api(bench):
    server = bench.api_server
    return _exporting(bench, lambda _: server.api("corpora/1/export/?format=tmx").body)


def _export_on_page(bench):
    server = bench.page_server
    return _exporting(bench, lambda _: server.page("/corpora/1/export/?format=tmx").body)
