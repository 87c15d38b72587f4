"""Asks each thing that the server depends on whether it works. None of these raises when it does not."""

import os
import shutil
import tempfile
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.db.models import Count, Min
from django.template.defaultfilters import filesizeformat, pluralize
from django.utils import timezone

from webapp.corpora.models import Corpus
from webapp.jobs.models import ACTIVE, Job, State
from webapp.status.presence import living_workers

LOW_DISK_BYTES = 2**30
LONG_WAIT = timedelta(minutes=10)
REDIS_SECONDS = 2
WEIGHTS = ("model.safetensors", "pytorch_model.bin", "model.safetensors.index.json")


class Health(StrEnum):
    """From best to worst."""

    UNUSED = "unused"
    WORKING = "working"
    IMPAIRED = "impaired"
    DOWN = "down"


@dataclass(frozen=True)
class Check:
    """`summary` is for anyone who is signed in, and `facts` for whoever runs the server."""

    name: str
    health: Health
    summary: str
    facts: dict[str, str | int]


def check_database() -> Check:
    facts: dict[str, str | int] = {"engine": connection.display_name}
    try:
        Job.objects.exists()
        facts["version"] = ".".join(map(str, connection.get_database_version()))
    except Error:
        return Check("database", Health.DOWN, "The database cannot be used.", facts)
    return Check("database", Health.WORKING, "The database answers.", facts)


def check_disk() -> Check:
    facts: dict[str, str | int] = {"data_folder": str(settings.HOME)}
    try:
        usage = shutil.disk_usage(settings.HOME)
        facts |= {"free_bytes": usage.free, "total_bytes": usage.total}
        with tempfile.TemporaryFile(dir=settings.HOME, buffering=0) as probe:
            probe.write(b"?")
    except OSError:
        return Check("disk", Health.DOWN, "The data folder is full, missing or read-only.", facts)
    if usage.free < LOW_DISK_BYTES:
        summary = f"Less than {filesizeformat(LOW_DISK_BYTES)} is free, so a large import may fail."
        return Check("disk", Health.IMPAIRED, summary, facts)
    return Check("disk", Health.WORKING, "The data folder has room.", facts)


def check_redis() -> Check:
    if not settings.REDIS_URL:
        return Check("redis", Health.UNUSED, "Workers take their jobs from the database.", {})
    import redis

    patience = {"socket_connect_timeout": REDIS_SECONDS, "socket_timeout": REDIS_SECONDS}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **patience) as server:
            server.ping()
    except (redis.RedisError, ValueError):
        summary = "Redis cannot be reached, so jobs start a few seconds late. All else goes on."
        return Check("redis", Health.IMPAIRED, summary, {})
    return Check("redis", Health.WORKING, "Redis answers.", {})


def check_workers() -> Check:
    if not (workers := living_workers()):
        return Check("workers", Health.DOWN, "No worker is running, so imports and runs wait.", {"alive": 0})
    places = ", ".join(f"{worker.process} on {worker.host}" for worker in workers)
    summary = f"{pluralize(len(workers), 'A worker is,Workers are')} running."
    return Check("workers", Health.WORKING, summary, {"alive": len(workers), "processes": places})


def check_queue() -> Check:
    now = timezone.now()
    try:
        counts = dict(
            Job.objects.filter(state__in=ACTIVE).order_by().values_list("state").annotate(Count("pk"))
        )
        since = Job.objects.filter(state=State.QUEUED).aggregate(since=Min("heartbeat"))["since"] or now
        failed = Job.objects.filter(state=State.FAILED, finished__gt=now - timedelta(days=1)).count()
    except Error:
        return Check("queue", Health.DOWN, "The queue is in the database, which cannot be used.", {})
    facts: dict[str, str | int] = {
        "running": counts.get(State.RUNNING, 0),
        "waiting": counts.get(State.QUEUED, 0),
        "longest_wait_seconds": max(0, int((now - since).total_seconds())),
        "failed_in_the_last_day": failed,
    }
    if now - since > LONG_WAIT:
        return Check("queue", Health.IMPAIRED, "A job has waited long for its turn.", facts)
    return Check("queue", Health.WORKING, "Jobs are taking turns." if counts else "No job is waiting.", facts)


def check_models() -> Check:
    from retrieval.index.model import default_model

    try:
        used = set(Corpus.objects.filter(meaning=True).values_list("model", "source_language"))
    except Error:
        used = set()
    names = {model or settings.SENTENCE_MODEL or default_model(language) for model, language in used}
    names = (names | {settings.SENTENCE_MODEL}) - {""}
    facts: dict[str, str | int] = {
        name: "stored" if _is_stored(name) else "missing" for name in sorted(names)
    }
    if "missing" in facts.values():
        summary = "A sentence model is not on this server yet. Search by form works without it."
        return Check("models", Health.IMPAIRED, summary, facts)
    summary = "The sentence models are here, and need no network." if facts else "No corpus needs one yet."
    return Check("models", Health.WORKING, summary, facts)


def _is_stored(model: str) -> bool:
    """Whether its weights are in a folder of that name, or among the downloads. Loading it is slow."""
    from huggingface_hub import try_to_load_from_cache

    if Path(model).is_dir():
        return any(any(Path(model).rglob(name)) for name in WEIGHTS)
    cache = os.environ.get("SENTENCE_TRANSFORMERS_HOME")
    name = model if "/" in model else f"sentence-transformers/{model}"
    try:
        return any(isinstance(try_to_load_from_cache(name, file, cache), str) for file in WEIGHTS)
    except ValueError:  # The name of a folder that is gone.
        return False
