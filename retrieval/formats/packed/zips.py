"""ZIP containers, opened only if they are safe to unpack. Nothing in them is ever written to disk."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from retrieval.formats.files import File, check_unpacked_size
from retrieval.formats.limits import MAX_UNPACKED_BYTES, MAX_ZIP_MEMBERS

_CLIMBS_OUT = re.compile(r"^[/\\]|^[A-Za-z]:|(^|[/\\])\.\.([/\\]|$)")
_PACK_AGAIN = "Pack the files again as an ordinary ZIP."
_DAMAGE = (BadZipFile, NotImplementedError, ValueError, OSError)


@contextmanager
def open_zip(file: File, limit: int = MAX_UNPACKED_BYTES) -> Iterator[dict[str, File]]:
    """The members by their paths. Reading them in order advances the file's progress."""
    if not file.head().startswith(b"PK"):
        problem = "It is not what its extension says, or it has a password."
        raise file.error(None, problem, "Save it again in that format, without a password.")
    with file.open() as raw:
        try:
            archive = ZipFile(raw)
        except _DAMAGE as error:
            raise file.damaged() from error
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
        _check(file, entries, limit)
        total, done = sum(entry.file_size for entry in entries) or 1, 0
        members = {}
        for entry in sorted(entries, key=lambda entry: entry.filename):
            members[entry.filename] = File(
                f"{file.name}/{entry.filename}",
                partial(_open_member, file, archive, entry),
                entry.file_size,
                file.progress_within(done / total, entry.file_size / total),
                packed_size=entry.compress_size,
                harmless_size=file.harmless_size // len(entries),
                corrections=file.corrections,
                path_within=entry.filename,
            )
            done += entry.file_size
        yield members


def _open_member(file: File, archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    try:
        return archive.open(entry)
    except _DAMAGE as error:
        raise file.damaged() from error


def _check(file: File, entries: list[ZipInfo], limit: int) -> None:
    if len(entries) > MAX_ZIP_MEMBERS:
        raise file.error(
            None, f"It holds more than {MAX_ZIP_MEMBERS:,} files.", "Split it into smaller ones."
        )
    # zipfile stops at the size that a member declares, so the declared sizes can be trusted.
    check_unpacked_size(file, sum(entry.file_size for entry in entries), file.size, limit)
    if len({entry.filename for entry in entries}) < len(entries):
        raise file.error(None, "It holds two files of the same name.", _PACK_AGAIN)
    for entry in entries:
        if _CLIMBS_OUT.search(entry.filename):
            raise file.error(None, f"The path {entry.filename[:100]} leads out of the archive.", _PACK_AGAIN)
        if entry.flag_bits & 1:
            raise file.error(None, "It has a password.", "Pack the files again without one.")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise file.error(None, "It is packed by another method than Deflate.", _PACK_AGAIN)
