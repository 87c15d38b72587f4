"""The file of a backup: a zip of backup.json, tables/TABLE.jsonl and files/PATH.

Every later version must read what this one writes. docs/backups.md describes it.
"""

import json
import zlib
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, TypedDict
from zipfile import BadZipFile, ZipFile

from retrieval.errors import InputError
from webapp.backups.schema import NewerDataError, refuse_newer

FORMAT = 1
CONTENTS = "backup.json"
FILES = "files"
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, LookupError, RuntimeError, TypeError, ValueError)


class Table(TypedDict):
    columns: list[str]
    rows: int
    last_id: int


@dataclass
class Contents:
    quiltwork: str
    created: str
    database: str
    migrations: list[str]
    tables: dict[str, Table] = field(default_factory=dict)
    files: int = 0
    format: int = FORMAT

    @property
    def summary(self) -> str:
        rows = sum(table["rows"] for table in self.tables.values())
        return f"{rows:,} rows and {self.files:,} file{'s' * (self.files != 1)}"

    def write(self, archive: ZipFile) -> None:
        with archive.open(CONTENTS, "w") as member:
            member.write(json.dumps(asdict(self), indent=1).encode())


def member_of(table: str) -> str:
    return f"tables/{table}.jsonl"


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return CONTENTS in archive.namelist()
    except BadZipFile:
        return False


def open_backup(file: IO[bytes], name: str) -> tuple[ZipFile, Contents]:
    """Reads the whole file once, against its checksums. `name` is what messages call it."""
    try:
        archive = ZipFile(file)
        return archive, _checked(archive, name)
    except _DAMAGE as error:
        raise InputError(
            f"{name} is not a Quiltwork backup, or it is cut short or damaged. Nothing was changed."
        ) from error


def _checked(archive: ZipFile, name: str) -> Contents:
    described = json.loads(archive.read(CONTENTS))
    if described["format"] > FORMAT:
        raise NewerDataError(
            f"A newer version of Quiltwork, {described['quiltwork']}, wrote {name}. "
            "Upgrade Quiltwork to open it. Nothing was changed."
        )
    refuse_newer(described["migrations"], name)
    contents, members = Contents(**described), set(archive.namelist())
    files = sum(member.startswith(f"{FILES}/") and not member.endswith("/") for member in members)
    if files != contents.files or not members >= set(map(member_of, contents.tables)) or archive.testzip():
        raise BadZipFile
    return contents
