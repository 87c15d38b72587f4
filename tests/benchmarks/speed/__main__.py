"""Times every feature through each interface that has it, and holds the figures against the targets.

    python -m tests.benchmarks.speed
    python -m tests.benchmarks.speed --sizes 200000 --features "cover balanced" --interfaces API

It reads the corpora from QUILTWORK_TEST_DATA, keeps data folders and results under
QUILTWORK_BENCHMARK_CACHE, and needs Linux. It exits with 1 if a cell fails, whatever the speeds.
"""

import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path

# Set before anything loads NumPy or torch. Commands and servers inherit it.
os.environ.update(
    dict.fromkeys(
        [
            "OMP_NUM_THREADS",
            "OPENBLAS_NUM_THREADS",
            "MKL_NUM_THREADS",
            "NUMBA_NUM_THREADS",
            "RAYON_NUM_THREADS",
        ],
        "1",
    )
)

from tests.benchmarks.memories import cache_folder
from tests.benchmarks.speed.plan import time_corpus
from tests.benchmarks.speed.report import markdown
from tests.benchmarks.speed.results import Results
from tests.benchmarks.speed.texts import LENGTHS, OTHER_CORPORA
from tests.benchmarks.speed.timing import INTERFACES


def size(name):
    return name if name in OTHER_CORPORA else str(int(name))


def parse_options():
    parser = ArgumentParser(__package__, description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    add, sizes = parser.add_argument, ["1000", "200000", "newstest", "2000000"]
    add(
        "--sizes",
        nargs="+",
        type=size,
        default=sizes,
        help=f"legal segments, or {' or '.join(OTHER_CORPORA)}",
    )
    add("--features", nargs="+", help="the first words of their names, such as cover or 'targets plain'")
    add("--skip", nargs="+", default=[], help="features to leave out, such as import")
    add("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES)
    add("--inputs", nargs="+", choices=LENGTHS, default=LENGTHS, help="of searches and documents")
    add("--all", action="store_true", help="add the slow cells that a default run leaves out")
    add("--list", action="store_true", help="name the chosen cells, and time nothing")
    add("--report", action="store_true", help="print the tables of all kept results, and time nothing")
    add("--budget", type=float, default=0.2, help="the seconds for an ordinary cell (%(default)s)")
    add("--rounds", type=int, default=9, help="the turns that each side gets (%(default)s)")
    add("--no-meaning", action="store_true", help="leave out all vectors")
    add("--vectors", type=Path, default=cache_folder(), help="another cache to read vectors from")
    add("--results", type=Path, default=cache_folder() / "speed.json", help="the JSON file of results")
    add("--toolkit", metavar="PYTHON", help="an interpreter with translate-toolkit, to compare reading TMX")
    options = parser.parse_args()
    if not options.report and "QUILTWORK_TEST_DATA" not in os.environ:
        parser.error("QUILTWORK_TEST_DATA must name the folder of the corpora.")
    return options


def main():
    options = parse_options()
    results = Results(options.results)
    if options.report:
        print(markdown(list(results.known.values()), results.known))
        return 0
    for name in options.sizes:
        time_corpus(name, options, results)
    if results.fresh:
        print(f"\n{markdown(results.fresh, results.known)}\n\nThe results are in {options.results}.")
    return int(any(row.cell.error for row in results.fresh))


if __name__ == "__main__":
    sys.exit(main())
