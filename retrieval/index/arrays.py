"""A record of arrays as one memory-mapped file: a line of JSON, the arrays' bytes, and a checksum.

A record is a dataclass or named tuple whose fields are arrays or further records. One file for all of them
means one rename to publish it, and one file descriptor to map it.
"""

import json
import math
import mmap
import os
import time
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, reduce
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from retrieval.errors import DamagedIndexError

FORMAT = 1
_ALIGNMENT = 64
_CHECKSUM_BYTES = 4
# The CRC-32 of any bytes that are followed by their own.
_SOUND = zlib.crc32(bytes(_CHECKSUM_BYTES))

Record = TypeVar("Record")


def frozen(record: Record) -> Record:
    """Make a new record's arrays read-only, as mapped ones are, so that each kernel compiles once."""
    for _, array in _arrays(record):
        array.flags.writeable = False
    return record


def write_record(path: Path, record: object) -> None:
    layout, chunks, size = {}, [], 0
    for name, array in _arrays(record):
        layout[name] = (array.dtype.str, array.shape, size)
        chunks += [
            np.ascontiguousarray(array).reshape(-1).data,
            memoryview(bytes(-array.nbytes % _ALIGNMENT)),
        ]
        size += array.nbytes + len(chunks[-1])
    # In the past, so that any later write changes it; and even, since FAT keeps no other seconds.
    written = int(time.time()) // 2 * 2 - 2
    header = json.dumps({"format": FORMAT, "written": written, "size": size, "arrays": layout}).encode()
    chunks.insert(0, memoryview(header + b" " * (-(len(header) + 1) % _ALIGNMENT) + b"\n"))
    publish(path, [*chunks, _checksum(chunks).to_bytes(_CHECKSUM_BYTES, "little")])
    _mark_sound(path, written)


def read_record(path: Path, kind: type[Record], *, mapped: bool = True) -> Record:
    """The checksum is computed only for a file that has been written to or copied since it was last sound.

    Touching a mapped file that has been cut ends the process. So whoever keeps a mapped record compares the
    file's `stamp` before each use.
    """
    try:
        with path.open("rb") as file:
            header, start, status = json.loads(file.readline()), file.tell(), os.fstat(file.fileno())
            if header["format"] != FORMAT or start + header["size"] + _CHECKSUM_BYTES != status.st_size:
                raise DamagedIndexError(f"{path.name} is cut short, or in the format of another version.")
            if status.st_mtime != header["written"]:
                _verify(path)
                _mark_sound(path, header["written"])
            body = _map(file)[start:] if mapped else file.read()
        arrays = {
            name: np.frombuffer(body, dtype, math.prod(shape), offset).reshape(shape)
            for name, (dtype, shape, offset) in header["arrays"].items()
        }
        return _assemble(kind, arrays, "")
    except (FileNotFoundError, ValueError, KeyError, TypeError) as error:
        raise DamagedIndexError(f"{path.name} is missing or unreadable.") from error


def stamp(path: Path) -> tuple[int, ...]:
    """Changes when anything replaces, cuts or writes to the file."""
    try:
        status = path.stat()
    except FileNotFoundError as error:
        raise DamagedIndexError(f"{path.name} is missing.") from error
    return status.st_ino, status.st_size, status.st_mtime_ns


def publish(path: Path, chunks: Iterable[bytes | memoryview]) -> None:
    """Write a file so that a reader, or a crash, finds all of it or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{uuid.uuid4().hex}.draft")
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _map(file: BinaryIO) -> memoryview:
    return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def _checksum(chunks: Iterable[bytes | memoryview]) -> int:
    return reduce(lambda checksum, chunk: zlib.crc32(chunk, checksum), chunks, 0)


def _verify(path: Path) -> None:
    with path.open("rb") as file:
        if _checksum(iter(lambda: file.read(2**20), b"")) != _SOUND:
            raise DamagedIndexError(f"{path.name} is garbled.")


def _mark_sound(path: Path, written: int) -> None:
    with suppress(OSError):  # Then each process checks it anew.
        os.utime(path, (written, written))


def _replace(draft: Path, path: Path) -> None:
    for _ in range(50):
        with suppress(PermissionError):  # Windows refuses while another process is reading the file.
            draft.replace(path)
            return
        time.sleep(0.02)
    draft.replace(path)


@cache
def _fields(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _arrays(record: object, prefix: str = "") -> Iterator[tuple[str, NDArray[Any]]]:
    kind: type = type(record)
    for name in _fields(kind):
        value = getattr(record, name)
        if isinstance(value, np.ndarray):
            yield prefix + name, value
        else:
            yield from _arrays(value, f"{prefix}{name}.")


def _assemble(kind: type[Record], arrays: dict[str, NDArray[Any]], prefix: str) -> Record:
    record: type = kind
    return kind(
        **{
            name: arrays[prefix + name] if get_origin(hint) else _assemble(hint, arrays, f"{prefix}{name}.")
            for name, hint in _fields(record).items()
        }
    )
