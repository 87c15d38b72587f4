"""Logs that hold nothing that a user wrote, and no secret.

Any message of an exception or of a library may quote such things, and no pattern could find them all. So a
line is built only from what cannot: words of the source code, numbers, types, error codes and route patterns.
"""

import errno
import linecache
import logging
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

WITHHELD = "[withheld]"
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}

logger = logging.getLogger(__name__)


class DiscreetFormatter(logging.Formatter):
    """Quiltwork's own messages keep their strings, so give them only names from the code, such as a kind."""

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {_message(record)}"]
        if error := record.exc_info[1] if record.exc_info else None:
            # Every request fails alike in an outage, and where it did says nothing.
            is_outage = getattr(record, "status_code", None) in (503, 507)
            lines += [_chain(error)] if is_outage else _trace(error)
        return "\n".join(lines)


def log_everything() -> None:
    """Send to the log what Python would print by itself: warnings, and exceptions that nothing catches."""

    def uncaught(error: BaseException | None) -> None:
        if not isinstance(error, SystemExit):
            logger.error("An exception was not caught.", exc_info=error)

    def warn(_message: object, category: type[Warning], file: str, line: int, *_output: object) -> None:
        logger.warning("%s at %s, line %d.", category.__name__, file, line)

    sys.excepthook = lambda _kind, error, _frames: uncaught(error)
    sys.unraisablehook = lambda report: uncaught(report.exc_value)
    threading.excepthook = lambda report: uncaught(report.exc_value)
    warnings.showwarning = warn  # type: ignore[assignment]


def causes(error: BaseException) -> Iterator[BaseException]:
    """The error, and then each that led to it."""
    seen = set()
    link: BaseException | None = error
    while link is not None and id(link) not in seen:
        yield link
        seen.add(id(link))
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)


def code_of(error: BaseException) -> str | None:
    """What the system, SQLite or PostgreSQL calls it: ENOSPC, SQLITE_BUSY or 23505, say."""
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return errno.errorcode.get(error.errno)
    return getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)


def _message(record: logging.LogRecord) -> str:
    if (request := getattr(record, "request", None)) is not None and hasattr(request, "resolver_match"):
        method = request.method if request.method in _METHODS else WITHHELD
        route = f"/{request.resolver_match.route}" if request.resolver_match else WITHHELD
        return f"{method} {route} answered {getattr(record, 'status_code', 500)}."
    ours = record.name.partition(".")[0] in ("webapp", "retrieval")
    template = str(record.msg).strip()
    # A message that its file does not spell out was put together from values.
    if template in "".join(linecache.getlines(record.pathname)):
        arguments: object = tuple(_shown(value, ours) for value in record.args or ())
        if isinstance(record.args, Mapping):
            arguments = {name: _shown(value, ours) for name, value in record.args.items()}
        with suppress(TypeError, ValueError):
            return template % arguments if arguments else template
    return f"{WITHHELD} See {Path(record.pathname).name}, line {record.lineno}."


def _shown(value: object, ours: bool) -> object:
    if isinstance(value, BaseException):
        return _chain(value)
    return value if isinstance(value, int | float) or (ours and isinstance(value, str)) else WITHHELD


def _chain(error: BaseException) -> str:
    return " from ".join(map(_name, causes(error)))


def _name(error: BaseException) -> str:
    kind = type(error)
    name = kind.__qualname__ if kind.__module__ == "builtins" else f"{kind.__module__}.{kind.__qualname__}"
    return f"{name} ({code})" if (code := code_of(error)) else name


def _trace(error: BaseException) -> Iterator[str]:
    for place, link in enumerate(reversed(list(causes(error)))):
        yield "That led to:" if place else "Traceback (most recent call last):"
        yield from (frame.rstrip() for frame in traceback.format_tb(link.__traceback__))
        yield _name(link)
