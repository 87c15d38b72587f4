"""The speed benchmark's own logic, and a tiny slice of it against the real product."""

import json
import os
import subprocess
import sys
from itertools import count

import pytest

from tests.benchmarks.speed.home import ROOT
from tests.benchmarks.speed.texts import recombine
from tests.benchmarks.speed.timing import Call, Group, Timed, expect, measure
from tests.benchmarks.speed.verdicts import Target


def test_sides_take_turns_and_a_wrong_answer_keeps_no_time():
    order = []

    def side(name, wrong_at):
        def run(item):
            order.append(name)
            return Timed(2.0, item)

        return lambda: Call(run, lambda _, answer: expect(answer != wrong_at, "another"), count(), per=4)

    group = Group("feature", {"a": side("a", None), "b": side("b", 1)}, weight=0)
    cells = measure(group, ["a", "b"], budget=1, rounds=3)
    assert order == ["a", "b", "a", "b", "a"]
    assert (cells["a"].rounds, cells["a"].inputs) == ([0.5] * 3, 12)
    assert (cells["b"].rounds, cells["b"].error) == ([], "WrongAnswer: Expected another.")


def test_verdicts_go_the_way_of_their_target():
    at_most = [Target("", value, "", must=2, aim=1.5).verdict for value in (1.4, 1.6, 2.1)]
    at_least = [Target("", value, "", 1.8, 2.5, at_least=True).verdict for value in (2.6, 2, 1.7)]
    assert at_most == at_least == ["Aim met", "Must met", "MISSED"]


def test_recombined_pairs_are_distinct_and_keep_their_translations():
    sources = [f"when {number} comes, then {number} goes" for number in range(20)]
    pairs = recombine([(source, source.upper()) for source in sources], [], 100)
    assert len(set(pairs)) == 100
    assert all(target == source.upper() and len(source.split()) == 6 for source, target in pairs)


@pytest.mark.realdata
def test_a_match_is_timed_through_every_interface(data, tmp_path):
    options = "--sizes", "200", "--no-meaning", "--inputs", "ordinary", "--budget", "0.01", "--rounds", "1"
    printed = subprocess.check_output(
        [
            sys.executable,
            "-m",
            "tests.benchmarks.speed",
            *options,
            "--features",
            "match plain",
            "targets plain",
        ],
        cwd=ROOT,
        env=os.environ | {"QUILTWORK_TEST_DATA": str(data), "QUILTWORK_BENCHMARK_CACHE": str(tmp_path)},
        text=True,
    )
    results = json.loads((tmp_path / "speed.json").read_text())
    timed = [row["side"] for row in results if row["feature"] == "match plain" and row["cell"]["rounds"]]
    assert timed == ["library", "command", "API", "page"]
    assert "| `plain` top-1, exact, text in and results out (200) |" in printed
    [plain] = (row["cell"] for row in results if row["side"] == "plain")
    assert plain["figures"]["checked against the scan"] >= 200
