"""Times one run with one worker and with two, on the team's deployment, and compares the results.

python -m tests.deployment.scaling [--inputs 4000]

It reads legal/ from the folder that QUILTWORK_TEST_DATA names, and needs two idle cores.
"""

import sys
import time
from argparse import ArgumentParser

from tests.deployment.client import Client
from tests.deployment.deployments import deployed
from tests.deployment.load import legal, sample_inputs

WANTED = 1.7
WARMING_INPUTS = 200  # Enough for each worker to load its code and the index.


def timed_run(client, corpus, inputs):
    """The seconds from asking for a run until it is done, and its results."""
    begun = time.monotonic()
    run = client.ended("runs", client.start_run(corpus, inputs))
    seconds = time.monotonic() - begun
    assert run["state"] == "done", run
    return seconds, client.results_of(run)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=4000)
    parser.add_argument("--pairs", type=int, default=50_000, help="in the memory")
    options = parser.parse_args()
    inputs, warming, measured = sample_inputs(options.inputs), sample_inputs(WARMING_INPUTS), []
    with deployed("team", QUILTWORK_WORKERS="1") as deployment:
        client = Client(deployment)
        corpus = client.import_corpus("Legal", legal("tm", options.pairs), target_language="fr")
        client.settle()
        for workers in 1, 2:
            deployment.scale(workers)
            timed_run(client, corpus, warming)
            seconds, results = timed_run(client, corpus, inputs)
            print(f"Workers: {workers}. {len(results):,} results in {seconds:.1f} s.", flush=True)
            measured.append((seconds, results))
    (slow, first), (fast, second) = measured
    print(f"Two are {slow / fast:.2f} times as fast. Their results are the same: {first == second}.")
    sys.exit(first != second or slow / fast < WANTED)


if __name__ == "__main__":
    main()
