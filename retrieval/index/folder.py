"""The folder of a stored index. Its files never change: a writer adds some, then replaces the manifest."""

import os
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, cast
from weakref import WeakValueDictionary

from filelock import FileLock

from retrieval.index.arrays import Record, publish, read_record, stamp, write_record
from retrieval.index.embedding import Embedding
from retrieval.index.index import Index
from retrieval.index.learned import Learned
from retrieval.index.manifest import Manifest
from retrieval.index.part import Part
from retrieval.index.vectors import Shard, Vectors
from retrieval.kernels import Flags

# How long a file outside the manifest is kept: a writer may be about to name it.
GRACE_SECONDS = 900
# One that has left the manifest only waits for readers who were about to map it.
REPLACED_SECONDS = 60

_mapped: "WeakValueDictionary[object, Any]" = WeakValueDictionary()


@dataclass(frozen=True, eq=False)
class Mask:
    live: Flags


@dataclass(frozen=True)
class IndexFolder:
    path: Path

    def open(self, name: str = "", penalty: float = 0.0) -> Index:
        content, latest = self._content(), _latest(self.path, name, penalty)
        state = content, [stamp(path) for path in _paths(self.path, content)]
        known, index = latest[0]
        if known != state:
            index = _open(self, content, name, penalty)
            latest[0] = state, index
        return cast(Index, index)

    def manifest(self) -> Manifest:
        return Manifest.parse(self._content())

    def read(self, name: str, kind: type[Record]) -> Record:
        """A file's record, shared with every index in this process that has it already."""
        key = self.path / name, stamp(self.path / name)
        record: Record | None = _mapped.get(key)
        if record is None:
            record = _mapped[key] = read_record(self.path / name, kind)
        return record

    def read_part(self, name: str, mask: str) -> Part:
        part = self.read(name, Part)
        if not mask:
            return part
        masked = replace(part, live=self.read(mask, Mask).live)
        masked.__dict__["unmasked"] = part  # Keeps the part, with its dictionary of words, in `_mapped`.
        return masked

    def write(self, record: object) -> str:
        name = f"{uuid.uuid4().hex}.{type(record).__name__.lower()}"
        write_record(self.path / name, record)
        return name

    def lock(self) -> FileLock:
        self.path.mkdir(parents=True, exist_ok=True)
        return FileLock(self.path / "lock")

    @contextmanager
    def editing(self) -> Iterator[Manifest]:
        """The manifest, locked against other writers, and published when the block ends well."""
        with self.lock():
            manifest = self.manifest()
            before = manifest.files()
            yield manifest
            self.publish(manifest, before)

    def publish(self, manifest: Manifest, before: set[str]) -> None:
        publish(self.path / "manifest.json", [manifest.content()])
        written = time.time() - max(GRACE_SECONDS - REPLACED_SECONDS, 0)
        for name in before - manifest.files():
            with suppress(OSError):
                os.utime(self.path / name, (written, written))

    def discard(self, names: Iterable[str]) -> None:
        """Delete files that were written for a change that has failed."""
        for name in names:
            with suppress(OSError):  # `tidy` tries again.
                (self.path / name).unlink()

    def tidy(self) -> None:
        """Delete the files that were replaced a while ago, with what was derived from them."""
        with self.lock():
            kept = self.manifest().stems() | {"manifest", "lock", "usage"}
            for file in self.path.iterdir():
                with suppress(OSError):  # Windows refuses while a process maps it; the next call tries again.
                    if (
                        file.name.partition(".")[0] not in kept
                        and time.time() - file.stat().st_mtime > GRACE_SECONDS
                    ):
                        file.unlink()

    def _content(self) -> bytes:
        try:
            return (self.path / "manifest.json").read_bytes()
        except FileNotFoundError:
            return b""


@lru_cache(maxsize=32)
def _latest(path: Path, name: str, penalty: float) -> list[tuple[object, Index | None]]:
    """A place for one index and the state of its files, so that an index is freed once it is replaced."""
    return [(None, None)]


@lru_cache(maxsize=32)
def _paths(path: Path, content: bytes) -> list[Path]:
    return [path / name for name in Manifest.parse(content).files()]


def _open(folder: IndexFolder, content: bytes, name: str, penalty: float) -> Index:
    manifest = Manifest.parse(content)
    sentences, words, fasttext = (
        Vectors([folder.read(file, Shard) for file in files])
        for files in (manifest.sentences, manifest.words, manifest.fasttext)
    )
    return Index(
        parts=[folder.read_part(file, mask) for file, mask in manifest.parts.items()],
        language=manifest.language,
        target_language=manifest.target_language,
        name=name,
        penalty=penalty,
        revision=manifest.revision,
        embedding=Embedding(manifest.model, sentences, words),
        fasttext=fasttext,
        snapshot=folder.read(manifest.learned, Learned) if manifest.learned else None,
        cache=folder.path / (manifest.learned or "unlearned"),
    )
