"""Timing several ways of doing one thing. They take turns, so that a busy machine slows them alike."""

import time
import traceback
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

INTERFACES = ("library", "command", "API", "page")


class WrongAnswer(Exception):
    pass


def expect(holds, what):
    if not holds:
        raise WrongAnswer(f"Expected {what}.")


class Timed(NamedTuple):
    """What a call returns if only some of its time counts."""

    seconds: float
    answer: Any


def timed(work):
    start = time.perf_counter()
    answer = work()
    return Timed(time.perf_counter() - start, answer)


@dataclass
class Call:
    run: Callable
    """Takes an item. This alone is timed."""
    check: Callable
    """Takes the item and the answer, and raises unless that is a success with plausible content."""
    items: Iterable = (None,)
    warm: Sequence = ()
    """Items that are run first, and not timed."""
    per: int = 1
    """How many inputs an item holds."""
    figures: dict = field(default_factory=dict)
    """Whatever else `run` and `check` find out."""


@dataclass
class Group:
    feature: str
    sides: dict[str, Callable[[], Call]]
    """By interface, or by another label. A side is prepared only if it is chosen."""
    inputs: str = ""
    extra: Collection[str] | bool = ()
    """The sides that a default run leaves out, or True for all."""
    references: Collection[str] = ()
    """The sides that the others are measured against, and which therefore always go with them."""
    weight: float = 1
    """Each side's share of time, in budgets. With 0, every side does just one item in every round."""

    def is_extra(self, side):
        return self.extra if isinstance(self.extra, bool) else side in self.extra


def by_interface(subject, ways):
    """The sides of a group, from a function or None for each interface. Each function takes `subject`."""
    return {name: partial(way, subject) for name, way in zip(INTERFACES, ways, strict=True) if way}


@dataclass
class Cell:
    rounds: list[float] = field(default_factory=list)
    """The mean seconds for an input, in each round."""
    inputs: int = 0
    first: float | None = None
    """The seconds that warming up took."""
    figures: dict = field(default_factory=dict)
    error: str = ""


def measure(group, sides, budget, rounds):
    """A cell for each side. A side that fails keeps no time, and the others go on."""
    allowed, cells, turns = budget * group.weight, {}, {}
    for side in sides:
        cells[side] = Cell()
        turns[side] = _turns(group.sides[side], cells[side], allowed, rounds)
    for _ in range(1 + rounds):  # The first turn prepares and warms up.
        for side, cell in cells.items():
            try:
                next(turns[side], None)
            except Exception as error:
                traceback.print_exc()
                cell.rounds, cell.error = [], f"{type(error).__name__}: {error}"[:300]
    return cells


def _turns(prepare, cell, allowed, rounds):
    call = prepare()
    cell.figures, items, total = call.figures, iter(call.items), 0
    if call.warm:
        cell.first = sum(_seconds(call, item) for item in call.warm)
    while not allowed or total < allowed:
        yield
        spent = count = 0
        for item in items:
            spent, count = spent + _seconds(call, item), count + call.per
            if spent >= allowed / rounds:
                break
        if not count:
            return
        cell.rounds.append(spent / count)
        cell.inputs, total = cell.inputs + count, total + spent


def _seconds(call, item):
    seconds, answer = timed(partial(call.run, item))
    if isinstance(answer, Timed):
        seconds, answer = answer
    call.check(item, answer)
    return seconds


def in_batches(call, size):
    """The same call on `size` inputs at a time."""

    def check_all(batch, answers):
        for item, answer in zip(batch, answers, strict=True):
            call.check(item, answer)

    items = iter(call.items)
    batches = iter(lambda: list(islice(items, size)), None)
    return Call(lambda batch: [*map(call.run, batch)], check_all, batches, [call.warm], size, call.figures)
