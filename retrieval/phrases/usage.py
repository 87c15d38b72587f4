"""How a corpus is written, and where those estimates are kept.

A small corpus, or one in memory, is learned on first need and again after any change. Learning a large one
takes seconds, so its estimates are stored beside its index, and serve until `refresh_usage` replaces them.
"""

import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from filelock import FileLock

from retrieval.errors import DamagedIndexError
from retrieval.index.arrays import read_record, stamp, write_record
from retrieval.index.index import Index
from retrieval.index.side import Side
from retrieval.phrases.calibration import Thresholds
from retrieval.phrases.counts import Counts
from retrieval.phrases.edits import Editor
from retrieval.phrases.estimates import Estimates, learn_wording
from retrieval.phrases.fluency import Fluency

LEAST_STORED_TOKENS = 50_000
_WORTHWHILE_DRIFT = 0.1
# Raise it when a change to the learning makes stored estimates wrong.
_VERSION = 1

Learned = TypeVar("Learned")

_unwritable: "weakref.WeakSet[Index]" = weakref.WeakSet()


class Usage(NamedTuple):
    editor: Editor
    fluency: Fluency
    thresholds: Thresholds


def usage_of(counts: Counts) -> Usage:
    """Of corpora that are searched together, the largest stored one speaks for all."""
    if index := _largest_stored(counts):
        estimates = _stored(index) or _learned_now(index)
    else:
        estimates = _remembered(counts, Estimates.learn)
    return Usage(Editor(counts.language, estimates.source), estimates.fluency, estimates.thresholds)


def editor_of(counts: Counts) -> Editor:
    """For either side. It never waits for the rest of the estimates, which take far longer to learn."""
    estimates = _stored(index) if (index := _largest_stored(counts)) else None
    wording = getattr(estimates, counts.side) if estimates else _remembered(counts, learn_wording)
    return Editor(counts.language, wording)


def needs_usage(index: Index) -> bool:
    """Whether the stored estimates are missing, damaged or outdated, or the corpus has shrunk below them."""
    if not _is_stored(index):
        return bool(_files(index))
    estimates = _stored(index)
    return not estimates or _drift(estimates, index) > _WORTHWHILE_DRIFT


def refresh_usage(index: Index) -> None:
    """Bring a stored index's estimates up to date. Of several callers at once, one does the work."""
    if index.cache is None:
        return
    with FileLock(index.cache.with_name("lock.usage")):
        if not needs_usage(index):
            return
        outdated = _files(index)
        if _is_stored(index):
            path = index.cache.with_name(f"usage.{_VERSION}.{index.language}.{time.time_ns()}")
            write_record(path, Estimates.learn(Counts([index])))
        for path in outdated:
            with suppress(OSError):  # Windows refuses while a process maps it.
                path.unlink()


def _learned_now(index: Index) -> Estimates:
    """A full disk fails no search: the estimates then stay in memory."""
    try:
        if index not in _unwritable:
            refresh_usage(index)
    except OSError:
        _unwritable.add(index)
    return _stored(index) or _remembered(Counts([index]), Estimates.learn)


def _is_stored(index: Index) -> bool:
    return index.cache is not None and Counts([index]).tokens >= LEAST_STORED_TOKENS


def _largest_stored(counts: Counts) -> Index | None:
    return max(filter(_is_stored, counts.indexes), key=len, default=None)


def _files(index: Index, pattern: str = "*") -> list[Path]:
    return list(index.cache.parent.glob(f"usage.{pattern}")) if index.cache else []


def _stored(index: Index) -> Estimates | None:
    latest = max(_files(index, f"{_VERSION}.{index.language}.*"), default=None)
    with suppress(DamagedIndexError):
        return _read(latest, stamp(latest)) if latest else None
    return None


@lru_cache(maxsize=8)
def _read(path: Path, _stamp: object) -> Estimates:
    """The stamp keeps a file that has been cut from being used through an earlier mapping."""
    return read_record(path, Estimates)


@lru_cache(maxsize=8)
def _drift(estimates: Estimates, index: Index) -> float:
    return estimates.drift(Counts([index]))


class _Memory:
    """What was learned in this process from the corpora that start with one side."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.learned: dict[object, tuple[object, Any]] = {}


_memories: "weakref.WeakKeyDictionary[Side, _Memory]" = weakref.WeakKeyDictionary()


def _remembered(counts: Counts, learn: Callable[[Counts], Learned]) -> Learned:
    sides = list(counts.sides())
    if not sides:
        return learn(counts)
    # A part's mask only grows, so its size tells its states apart.
    state = counts.language, [(weakref.ref(side), part.size) for _, part, side in sides]
    memory, key = _memories.setdefault(sides[0][2], _Memory()), (learn, len(counts.indexes))
    with memory.lock:
        if key not in memory.learned or memory.learned[key][0] != state:
            memory.learned[key] = state, learn(counts)
        learned: Learned = memory.learned[key][1]
        return learned
