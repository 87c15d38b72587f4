"""The work that goes on while processes are killed. Each kind checks what it is told as it goes.

A round of any kind may be called again and again, in a thread of its own.
"""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from uuid import UUID

from tests.deployment.client import Annotator, Unanswered

BATCH = 6000  # Segments or rules in one import: enough for several transactions.
ANNOTATORS, JUDGMENTS_PER_ITEM = 50, 5


def word(number):
    return "".join("bcdfghjklm"[int(digit)] + "aeiou"[int(digit) % 5] for digit in str(number))


def pairs(size, mark, seed=0):
    """Generated pairs. Every source is distinct and has `mark` once."""
    draw = random.Random(seed)
    for number in range(size):
        words = [word(int(draw.paretovariate(0.5)) % 900) for _ in range(draw.randint(5, 12))]
        yield f"{mark} {' '.join(words)} {number}", f"{' '.join(each[::-1] for each in words)} {number}"


class Workloads:
    def __init__(self, deployment, client):
        self.deployment, self.client, self.numbers = deployment, client, count(1)
        self.checked, self.judging, self.importing = Counter(), False, "nothing"
        # For each import, whether it must be there in the end. None is for one that was never answered.
        self.batches, self.tables = {}, {}
        self.fixed = client.import_corpus("Fixed", pairs(2000, "fixed"))
        self.fragile = client.import_corpus("Fragile", pairs(BATCH, "fragile"))
        [[key]] = deployment.rows("SELECT key FROM corpora_corpus WHERE name = 'Fragile'")
        self.fragile_folder = deployment.home / "indexes" / UUID(str(key)).hex
        self.growing = client.import_corpus("Growing", [("the note", "version 0")])
        self.note = client.get(f"corpora/{self.growing}/segments")["results"][0]["id"]
        self.rules = client.post("paraphrase-sets", name="Rules", language="en")["id"]
        client.settle()
        self.inputs = "".join(f"{source}\t{target}\n" for source, target in pairs(210, "fixed", seed=1))
        self.run = client.ended("runs", client.start_run(self.fixed, self.inputs))
        self.results = client.results_of(self.run)
        assert len(self.results) == 420

    def rounds(self):
        return (
            self.import_batch,
            self.import_rules,
            self.watch,
            self.edit,
            self.rebuild,
            self.rerun,
            self.judge,
        )

    def import_batch(self):
        mark = self.importing = f"batch{word(next(self.numbers))}"
        self.batches[mark] = None
        with suppress(Unanswered):
            job = self.client.ended("jobs", self.client.start_import("Growing", pairs(BATCH, mark), mark))
            if job["state"] == "done":
                self.batches[mark] = True
                assert job["note"] == f"{BATCH:,} added, 0 already present, 0 skipped.", job
                assert self._places(self.growing, mark) == BATCH
                self.checked["imports of segments"] += 1
                if self.checked["imports of segments"] % 3 != 1:
                    self._undo(mark, job["upload"])

    def _undo(self, mark, upload):
        self.batches[mark] = None
        job = self.client.api("DELETE", f"corpora/{self.growing}/uploads/{upload}", once=True).json()
        self.batches[mark] = False
        assert self._places(self.growing, mark) == 0
        self.client.ended("jobs", job)
        self.checked["imports undone"] += 1

    def import_rules(self):
        mark = f"x{word(next(self.numbers))}x"  # No mark is part of another.
        lines = "".join(f"{mark} {word(number)}\t{word(number)} {mark}\n" for number in range(BATCH))
        form, files = {"into": "Rules", "one_way": True}, {"file": ("rules.tsv", lines)}
        self.tables[mark] = None
        with suppress(Unanswered):
            job = self.client.api("POST", "paraphrase-sets/import", data=form, files=files, once=True).json()
            if self.client.ended("jobs", job)["state"] == "done":
                self.tables[mark] = True
                self.checked["imports of rules"] += 1
        time.sleep(
            len(self.tables) / 2
        )  # Each import compiles the whole set, and must leave time for others.

    def watch(self):
        """No import shows in part: not in a search, a listing or a count."""
        assert self._places(self.growing, self.importing) in (0, BATCH)
        assert self.client.get(f"corpora/{self.growing}")["size"] % BATCH == 1
        assert self.client.get(f"corpora/{self.growing}/segments")["count"] % BATCH == 1
        assert self.client.get(f"paraphrase-sets/{self.rules}/rules")["count"] % BATCH == 0
        self.checked["looks at imports"] += 1
        time.sleep(0.3)

    def edit(self):
        target = f"version {next(self.numbers)}"
        self.client.api("PATCH", f"corpora/{self.growing}/segments/{self.note}", json={"target": target})
        found = self.client.post(
            f"corpora/{self.growing}/match", text="the note", method="plain", threshold=1
        )
        assert [match["target"] for match in found["matches"]] == [target]
        self.checked["edits"] += 1
        time.sleep(1)

    def rebuild(self):
        for part in self.fragile_folder.glob("*.part"):
            part.unlink(missing_ok=True)
        assert self._places(self.fragile, "fragile") == BATCH
        self.checked["rebuilds"] += 1
        time.sleep(8)

    def rerun(self):
        run = self.client.ended("runs", self.client.start_run(self.fixed, self.inputs))
        while run["state"] == "failed":  # Whether it had the right to fail is checked with all the jobs.
            with suppress(Unanswered):
                self.client.api("POST", f"runs/{run['id']}/resume", once=True)
            run = self.client.ended("runs", run)
        assert self.client.results_of(run) == self.results
        self.checked["runs"] += 1

    def judge(self):
        def annotate(number):
            draw = random.Random(number)
            time.sleep(draw.uniform(0, 2))
            annotator, given = Annotator(self.client, link), []
            while annotator.screen["item"]:
                time.sleep(draw.uniform(0, 4))
                given.append(annotator.answer())
            return given

        study, link = self.client.start_study(self.run, inputs=20, judgments_per_item=JUDGMENTS_PER_ITEM)
        self.judging = True
        with ThreadPoolExecutor(ANNOTATORS) as threads:
            acknowledged = [each for given in threads.map(annotate, range(ANNOTATORS)) for each in given]
        self.judging = False
        stored = self.client.listed(f"studies/{study['id']}/judgments")
        assert Counter((row["input"], row["turn"], row["value"]) for row in stored) == Counter(acknowledged)
        assert list(Counter(row["item"] for row in stored).values()) == [JUDGMENTS_PER_ITEM] * study["size"]
        self.checked["judgments"] += len(stored)

    def audit(self):
        """Once all is quiet: what was acknowledged is there once, and nothing else is there in part."""
        uploads = Counter(row["name"] for row in self.client.listed(f"corpora/{self.growing}/uploads"))
        for mark, wanted in self.batches.items():
            there = uploads[f"{mark}.jsonl"]
            assert there in ((0, 1) if wanted is None else (wanted,)), mark
            assert self._places(self.growing, mark) == there * BATCH, mark
        for mark, wanted in self.tables.items():
            found = self.client.get(f"paraphrase-sets/{self.rules}/rules", search=mark)["count"]
            assert found in ((BATCH,) if wanted else (0, BATCH)), mark
        [[segments]] = self.deployment.rows("SELECT sum(size) FROM corpora_corpus")
        [[rules]] = self.deployment.rows("SELECT sum(size) FROM paraphrases_paraphraseset")
        # The note has the place that it was imported with, and the one that editing gave it.
        wanted = {"corpora_segment": segments, "corpora_occurrence": segments + 1}
        wanted["paraphrases_storedrule"] = rules
        assert {
            table: self.deployment.rows(f"SELECT count(*) FROM {table}")[0][0] for table in wanted
        } == wanted

    def _places(self, corpus, mark):
        return self.client.post(f"corpora/{corpus}/concordance", text=mark, limit=1)["count"]
