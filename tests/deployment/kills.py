"""Kills the web process, workers, Redis and PostgreSQL at random moments, and checks that nothing is harmed.

python -m tests.deployment.kills [--kills 100] [--seed 1]

The seed fixes the victims and the pauses. What each kill meets also depends on the machine.
"""

import random
import threading
import time
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from rich import print as show
from rich.table import Table

from tests.deployment.client import Client
from tests.deployment.deployments import deployed
from tests.deployment.services import wait_until
from tests.deployment.workloads import Workloads

ATTEMPTS = 3
VICTIMS = {"single": ["web", "worker"], "team": ["web", "worker", "redis", "postgres"]}
ACTIVITIES = "segment import", "rule import", "index build", "run", "judging"
_ACTIVITY_OF_JOB = {
    **dict.fromkeys(["import_corpus", "undo_upload"], "segment import"),
    "import_rules": "rule import",
    **dict.fromkeys(["prepare_run", "work_on_run"], "run"),
}


class Killer:
    def __init__(self, deployment, work, draw):
        self.deployment, self.work, self.draw = deployment, work, draw
        self.tally, self.kills_during = Counter(), Counter()
        self._last_beats = set()

    def strike(self, victim, activity):
        """Wait a while for the activity, and for a job in any case. Then kill, whatever is going on."""
        time.sleep(self.draw.uniform(0, 0.8))
        deadline = time.monotonic() + 1.5
        wait_until(lambda: activity in self._activities() or time.monotonic() > deadline, activity)
        wait_until(lambda: self._activities() - {"judging"}, "a job to run")
        time.sleep(self.draw.uniform(0, 0.2))
        self.tally.update((victim, each) for each in ["kills", *self._activities()])
        self._kill(victim, downtime=self.draw.uniform(0, 1), replica=self.draw.choice([1, 2]))
        # Work must go on. That also keeps the next kill from meeting a worker that is only just starting.
        ended = "SELECT max(finished) FROM jobs_job"
        last = self.deployment.rows(ended)
        wait_until(lambda: self.deployment.rows(ended) != last, "a job to end", pause=0.1)
        self.check_jobs()

    def check_jobs(self):
        """No job fails, unless its worker was really killed each time."""
        failing = "SELECT id, kind, error FROM jobs_job WHERE error <> ''"
        for job, kind, error in self.deployment.rows(failing):
            assert "worker stopped" in error, (job, kind, error)
            assert self.kills_during[job] >= ATTEMPTS, (job, kind, error, self.kills_during[job])

    def _kill(self, victim, downtime, replica):
        services = self.deployment.services
        service = services.get(victim) or services.get(f"worker-{replica}")
        if not service:  # `serve` starts another worker by itself.
            wait_until(self.deployment.workers, "a worker")[0].kill()
        elif victim == "web":  # Its worker must notice by itself.
            service.process.kill()
            service.process.wait()
        else:
            service.kill()
        if victim == "worker":
            self._last_beats = set(self._running())
            self.kills_during.update(job for job, *_ in self._last_beats)
        if service:
            time.sleep(downtime)
            service.start()
            if victim != "worker":
                service.wait_until_healthy()

    def _running(self):
        return self.deployment.rows("SELECT id, kind, note, heartbeat FROM jobs_job WHERE state = 'running'")

    def _activities(self):
        found = {"judging"} if self.work.judging else set()
        for _, kind, note, _ in set(self._running()) - self._last_beats:
            found.add("index build" if note == "Indexing" else _ACTIVITY_OF_JOB.get(kind, "index build"))
        return found


def kill_test(name, kills, seed):
    """Returns the kills by victim and activity, and how many checks of each kind were passed."""
    draw, over = random.Random(seed), threading.Event()
    plan = [(VICTIMS[name][n % len(VICTIMS[name])], ACTIVITIES[n % len(ACTIVITIES)]) for n in range(kills)]
    draw.shuffle(plan)

    def repeat(one_round):
        one_round()
        while not over.is_set():
            one_round()

    with deployed(name, QUILTWORK_PATIENCE="3") as deployment:
        client = Client(deployment, patient=True)
        work = Workloads(deployment, client)
        killer = Killer(deployment, work, draw)
        with ThreadPoolExecutor(len(work.rounds())) as threads:
            working = [threads.submit(repeat, one_round) for one_round in work.rounds()]
            try:
                for victim, activity in plan:
                    if any(each.done() for each in working):
                        break  # It has failed a check.
                    killer.strike(victim, activity)
            finally:
                over.set()
        for each in working:
            each.result()
        client.settle()
        killer.check_jobs()
        work.audit()
        for service in deployment.services.values():
            assert service.is_healthy(), service.name
        [[given_up]] = deployment.rows("SELECT count(*) FROM jobs_job WHERE state = 'failed'")
    return killer.tally, work.checked + Counter({f"jobs given up after {ATTEMPTS} kills": given_up})


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="in all; the team's deployment gets 70 %%")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    on_team = options.kills * 7 // 10
    for name, kills in ("single", options.kills - on_team), ("team", on_team):
        tally, checked = kill_test(name, kills, options.seed)
        table = Table("victim", "kills", *ACTIVITIES, title=f"{name}: kills, and what was in progress")
        for victim in VICTIMS[name]:
            table.add_row(victim, *(str(tally[victim, each]) for each in ["kills", *ACTIVITIES]))
        show(table)
        print("Checked:", ", ".join(f"{number:,} {what}" for what, number in checked.items()), flush=True)


if __name__ == "__main__":
    main()
