"""The files of one import as they wait in the data folder, with what a person said about reading them."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from django.core.files import File

from retrieval.errors import InputError
from retrieval.formats.corrections import Corrections
from retrieval.formats.limits import MAX_ZIP_MEMBERS
from retrieval.records import Progress
from webapp.jobs.failures import is_disconnection
from webapp.jobs.files import Stashed, discard, path_of, stash

if TYPE_CHECKING:
    from retrieval.formats.reading import Reading

Files = File[Any] | Iterable[File[Any]]


@dataclass
class SentFiles:
    files: list[Stashed]
    target_file: Stashed | None = None
    corrections: Corrections = field(default_factory=Corrections)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> SentFiles:
        return cls(stored["files"], stored["target_file"], Corrections(**stored["corrections"]))

    @property
    def all(self) -> list[Stashed]:
        return [*self.files, *filter(None, [self.target_file])]

    @property
    def name(self) -> str:
        from retrieval.formats.reading import name_of_many

        return name_of_many([stashed["name"] for stashed in self.all])

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256("".join(stashed["sha256"] for stashed in self.all).encode()).hexdigest()

    def read(self, source: str, target: str, progress: Progress | None = None) -> Reading:
        from retrieval.formats.reading import read_many, read_segments

        options: dict[str, Any] = {"source_language": source, "target_language": target}
        options |= {"corrections": self.corrections, "progress": progress}
        if len(self.files) > 1:
            return read_many([(path_of(stashed), stashed["name"]) for stashed in self.files], **options)
        if self.target_file:
            options |= {"target_path": path_of(self.target_file), "target_name": self.target_file["name"]}
        return read_segments(path_of(self.files[0]), name=self.files[0]["name"], **options)

    def discard(self) -> None:
        discard(*self.all)


@contextmanager
def receiving(files: Files, target_file: File[Any] | None = None, **corrections: Any) -> Iterator[SentFiles]:
    """Stash the files. They are discarded if the block fails, unless it may have started a job."""
    sent = SentFiles([], None, Corrections(**corrections))
    try:
        for file in [files] if isinstance(files, File) else files:
            sent.files.append(stash(file))
            if len(sent.files) > MAX_ZIP_MEMBERS:
                raise InputError(f"Import at most {MAX_ZIP_MEMBERS:,} files at once.")
        if not sent.files:
            raise InputError("There is no file to import.")
        if target_file is not None:
            if len(sent.files) > 1:
                raise InputError("A file of translations goes with one file of sources, not with several.")
            sent.target_file = stash(target_file)
        yield sent
    except BaseException as error:
        if not is_disconnection(error):
            sent.discard()
        raise
