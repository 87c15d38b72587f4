"""Documents that are a ZIP of several parts."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZipFile

from retrieval.formats.documents.units import MAX_DOCUMENT_BYTES, read_whole
from retrieval.formats.files import File
from retrieval.formats.packed.zips import open_zip

MAX_PACKAGE_BYTES = 2**30


def read_parts(file: File, endings: tuple[str, ...]) -> dict[str, File]:
    """The parts whose paths end so. Pictures and the like stay packed."""
    with open_zip(file, MAX_PACKAGE_BYTES) as members:
        wanted = {path: member for path, member in members.items() if path.lower().endswith(endings)}
        parts, size = {}, 0
        for path, member in wanted.items():
            parts[path] = File.of(read_whole(member), member.name)
            size += parts[path].size
            file.check_size(size, MAX_DOCUMENT_BYTES)
        return parts


def repack(file: File, changed: Mapping[str, bytes]) -> bytes:
    """The same parts, in the same order and with the same dates."""
    packed = BytesIO()
    with open_zip(file, MAX_PACKAGE_BYTES) as members, file.open() as raw, ZipFile(packed, "w") as copy:
        for entry in ZipFile(raw).infolist():
            member = members.get(entry.filename)
            copy.writestr(entry, changed.get(entry.filename) or (_stored(member) if member else b""))
    return packed.getvalue()


def _stored(member: File) -> bytes:
    """`chunks` would unpack a gzipped picture, but it is what notices damage."""
    for _ in member.chunks():
        pass
    with member.open() as stream:
        return stream.read()
