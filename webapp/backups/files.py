"""The part of the data folder that a backup holds, and how a restored one takes its place."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from django.conf import settings

SECRET_KEY = "secret-key"
"""It signs the annotators' links and the sessions."""
DERIVED = ("indexes", "paraphrases")
"""Vectors take hours to rebuild, and word vectors from a file cannot be rebuilt at all."""
IN_PROGRESS = ("uploads", "runs")
"""What unfinished jobs read. Such a file is there before the row that names it, and until after."""
FOLDERS = (*DERIVED, *IN_PROGRESS)


def pin(names: Iterable[str], pinned: Path) -> None:
    """Keep these folders as they are now, by links where the file system has them. No job need wait."""
    for name in names:
        _pin(settings.HOME / name, pinned / name)


def _pin(folder: Path, pinned: Path) -> None:
    pinned.mkdir(parents=True, exist_ok=True)
    # The manifest comes first. The files that it names stay for some minutes after it is replaced.
    manifest = pinned / "manifest.json"
    _link(folder / manifest.name, manifest)
    named = manifest.read_text("utf-8", "replace") if manifest.exists() else None
    paths: list[Path] = []
    with suppress(FileNotFoundError):
        paths = list(folder.iterdir())
    for path in paths:
        if path.is_dir():
            _pin(path, pinned / path.name)
        elif not path.name.endswith(("lock", ".draft", manifest.name)) and (
            named is None or f'"{path.name.partition(".")[0]}.' in named
        ):
            _link(path, pinned / path.name)


def _link(file: Path, pinned: Path) -> None:
    """If the file has gone meanwhile, what was pinned of it before stays."""
    with suppress(FileNotFoundError):
        if pinned.exists() and pinned.stat().st_size == file.stat().st_size:
            return
        draft = pinned.with_name(f"{uuid4().hex}.draft")
        try:
            draft.hardlink_to(file)
        except OSError:  # Not every file system has links.
            shutil.copyfile(file, draft)
        draft.replace(pinned)
        draft.unlink(missing_ok=True)  # Renaming does nothing if both are links to one file.


def files_in(folder: Path) -> Iterator[Path]:
    return (path for path in folder.rglob("*") if path.is_file())


def arrivals() -> Path:
    """Holds a restored backup's files, in a folder named for its `Restoration`, until its rows are in."""
    return settings.HOME / "restoring"


def make_durable(arrived: Path) -> None:
    """Every name is there from now on, so one that is missing has been moved in."""
    for name in FOLDERS:
        (arrived / name).mkdir(exist_ok=True)
    (arrived / SECRET_KEY).chmod(0o600)
    for path in files_in(arrived):
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def move_in(arrived: Path) -> None:
    """Safe to repeat. The old folders go whole, so that no old index can answer for a restored corpus."""
    for name in (*FOLDERS, SECRET_KEY):
        if (arrived / name).exists():
            if (settings.HOME / name).is_dir():
                (settings.HOME / name).rename(arrived / f"replaced-{name}")
            (arrived / name).replace(settings.HOME / name)
