"""The processes that do the jobs: Celery workers on Redis, or one that polls the job table."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from django.conf import settings
from django.db import Error, close_old_connections, connection

import webapp
from webapp.jobs.running import next_job, release_turns, run_turn
from webapp.jobs.turns import stopping

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.1
RETRY_SECONDS = 0.5
# How long a Celery worker goes without a message before it looks at the job table itself.
SILENCE_SECONDS = settings.JOB_PATIENCE_SECONDS / 10

_one_turn = threading.Lock()
_last_message = time.monotonic()


def work_from_redis() -> None:
    from celery.exceptions import WorkerShutdown
    from celery.signals import worker_shutting_down

    from webapp.celery import app

    def stop_now(**_: object) -> NoReturn:
        """Celery would wait for the step, which can outlast the time that a container has to stop."""
        _stop(WorkerShutdown(0))

    worker_shutting_down.connect(stop_now)
    in_background(_work_unbidden, SILENCE_SECONDS)
    try:
        # torch, faiss and pydivsufsort hang in a forked child, so there is no pool: scale by replicas.
        app.worker_main(["--quiet", "worker", "--pool=solo", "--without-mingle", "--without-gossip"])
    finally:
        with suppress(Error):
            release_turns()


def _work_unbidden() -> None:
    """After Redis restarts, Celery can reconnect and yet never fetch a message again. Jobs must not wait."""
    while not _one_turn.locked() and time.monotonic() > _last_message + SILENCE_SECONDS:
        if not (job_id := next_job()):
            return
        _take_turn(job_id)


def work_from_table() -> None:
    from webapp.celery import take_turn

    def drain() -> None:
        while not stopping.is_set() and (job_id := next_job()):
            take_turn(job_id)
        if stopping.is_set():
            sys.exit()

    signal.signal(signal.SIGTERM, lambda *_: _stop(SystemExit()))
    _repeat(drain, POLL_SECONDS)


def take_turn_patiently(job_id: int) -> None:
    global _last_message
    try:
        _take_turn(job_id)
    finally:
        _last_message = time.monotonic()


def _take_turn(job_id: int) -> None:
    def work() -> None:
        close_old_connections()
        release_turns()
        run_turn(job_id)

    with _one_turn:
        _outlast_outages(work)


def in_background(work: Callable[[], None], every: float) -> None:
    threading.Thread(target=_repeat, args=[work, every], daemon=True).start()


def share_cores() -> None:
    """BLAS, Faiss and torch each start a thread per core as they load. Several workers would then fight."""
    if settings.WORKERS > 1:
        os.environ.setdefault("OMP_NUM_THREADS", str(max((os.cpu_count() or 1) // settings.WORKERS, 1)))


def keep_child_worker() -> None:
    """Run a worker for as long as this process lives, and another whenever it dies."""
    search_path = [str(Path(webapp.__file__).parent.parent), os.environ.get("PYTHONPATH")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))}
    command = [sys.executable, "-P", "-m", "webapp", "worker", "--child"]
    while True:
        with subprocess.Popen(command, stdin=subprocess.PIPE, env=environment) as child:
            status = child.wait()
        time.sleep(1)
        logger.warning("The worker stopped with status %d. Starting another.", status)


def end_with_parent() -> None:
    """Exit when standard input closes, which it does however the parent ends."""

    def watch() -> None:
        try:
            os.read(sys.stdin.fileno(), 1)
            release_turns()
        finally:
            os._exit(0)

    # Ctrl-C reaches the parent too, and this process waits for the parent's end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _stop(reason: SystemExit) -> NoReturn:
    """What a signal's handler raises can be lost, as in a finaliser. The flag then ends the step."""
    stopping.set()
    raise reason


def _repeat(work: Callable[[], None], every: float) -> None:
    while True:
        try:
            _outlast_outages(work)
        except Exception:
            logger.exception("A worker met a fault outside any job. It goes on.")
        time.sleep(every)


def _outlast_outages(work: Callable[[], None]) -> None:
    warned = False
    while True:
        try:
            return work()
        except Error as error:
            if not warned:
                logger.warning("The database cannot be used, so jobs wait: %s", error)
            warned = True
            connection.close()
            time.sleep(RETRY_SECONDS)
