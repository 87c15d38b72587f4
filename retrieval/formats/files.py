"""A user's file as a stream of bytes: unpacked if it is gzipped, within the limits, with progress."""

import gzip
import zlib
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile

from retrieval.errors import FormatError
from retrieval.formats.corrections import Corrections
from retrieval.formats.limits import HARMLESS_UNPACKED_BYTES, MAX_PACKING_RATIO, MAX_UNPACKED_BYTES
from retrieval.records import Progress

_CHUNK_BYTES = 2**18
_GZIP_SIGNATURE = b"\x1f\x8b"


def extension(name: str) -> str:
    """The extension that tells the format: `.tmx` for `Memory.TMX.gz`."""
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


@dataclass(frozen=True)
class File:
    """Bytes that can be read any number of times, under the name that the user knows them by."""

    name: str
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    size: int
    progress: Progress | None = None
    packed_size: int | None = None
    """What a ZIP member takes up in its archive."""
    harmless_size: int = HARMLESS_UNPACKED_BYTES
    corrections: Corrections = field(default_factory=Corrections)
    path_within: str = ""
    """A ZIP member's path in its archive."""
    neighbours: Mapping[str, "File"] = field(default_factory=dict, repr=False, compare=False)
    """The files that it came with, by their paths."""

    @property
    def own_name(self) -> str:
        return self.path_within or self.name

    @classmethod
    def at(
        cls,
        path: str | Path,
        name: str,
        progress: Progress | None = None,
        corrections: Corrections | None = None,
    ) -> "File":
        stored = Path(path)
        if not stored.is_file():
            raise FormatError(name, None, "There is no such file.", "Check its name and folder.")
        size = stored.stat().st_size
        return cls(name, lambda: stored.open("rb"), size, progress, corrections=corrections or Corrections())

    @classmethod
    def of(cls, data: bytes, name: str) -> "File":
        return cls(name, lambda: BytesIO(data), len(data))

    def quiet(self) -> "File":
        """The same file, for a look at its start that is no part of the progress."""
        return replace(self, progress=None)

    def progress_within(self, start: float, share: float) -> Progress | None:
        """For a part of the file, which makes up that share of the whole."""
        report = self.progress
        return (lambda done: report(min(1.0, start + done * share))) if report else None

    def head(self) -> bytes:
        with closing(self.quiet().chunks()) as chunks:
            return next(chunks, b"")

    def whole(self, limit: int) -> bytes:
        data = bytearray()
        for chunk in self.chunks():
            data += chunk
            self.check_size(len(data), limit)
        return bytes(data)

    def check_size(self, size: int, limit: int) -> None:
        if size > limit:
            raise self.error(
                None, f"It holds more than {limit // 2**20} MB.", "Split it into smaller documents."
            )

    def chunks(self) -> Generator[bytes, None, None]:
        unpacked = 0
        try:
            with self.open() as raw:
                gzipped = raw.read(2) == _GZIP_SIGNATURE
                raw.seek(0)
                stream = gzip.GzipFile(fileobj=raw) if gzipped else raw
                while chunk := stream.read(_CHUNK_BYTES):
                    unpacked += len(chunk)
                    if gzipped:
                        check_unpacked_size(self, unpacked, min(raw.tell(), self.packed_size or self.size))
                    if self.progress:
                        self.progress(min(1.0, raw.tell() / (self.size or 1)))
                    yield chunk
        except (EOFError, zlib.error, gzip.BadGzipFile, BadZipFile) as error:
            raise self.damaged() from error
        except PermissionError as error:
            remedy = "Close it in other programs, and check its permissions."
            raise self.error(None, "It cannot be opened.", remedy) from error

    def error(self, line: int | None, problem: str, remedy: str) -> FormatError:
        return FormatError(self.name, line, problem, remedy)

    @contextmanager
    def failing_as(self, problem: str, remedy: str) -> Iterator[None]:
        """Around a library that raises whatever a damaged file happens to cause."""
        try:
            yield
        except (FormatError, MemoryError):
            raise
        except Exception as error:
            raise self.error(None, problem, remedy) from error

    def damaged(self) -> FormatError:
        return self.error(None, "The packed data is damaged or cut short.", "Download or pack it again.")


def check_unpacked_size(file: File, unpacked: int, packed: int, limit: int = MAX_UNPACKED_BYTES) -> None:
    if unpacked > limit:
        raise file.error(
            None, f"It unpacks to more than {limit // 2**30} GB.", "Split it into smaller files."
        )
    if unpacked > max(file.harmless_size, packed * MAX_PACKING_RATIO):
        problem = f"It unpacks to more than {MAX_PACKING_RATIO} times its size, which real text never does."
        raise file.error(None, problem, "If you trust it, unpack it yourself and import the result.")
