"""The manifest: the one file that says which other files make up a stored index."""

import json
import zlib
from dataclasses import dataclass, field
from typing import Self

from retrieval.errors import DamagedIndexError
from retrieval.index.arrays import FORMAT


@dataclass
class Manifest:
    revision: int
    language: str
    target_language: str
    parts: dict[str, str] = field(default_factory=dict)
    """Each part's file, and the file of its mask if it has one."""
    model: str = ""
    sentences: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    fasttext: list[str] = field(default_factory=list)
    learned: str = ""
    changes: int = 0
    """Segments added or removed since the learned snapshot was begun."""
    last_removal: int = 0
    """The latest revision that may have left deleted text in these files; 0 once that is forgotten."""
    format: int = FORMAT

    @classmethod
    def parse(cls, content: bytes) -> Self:
        try:
            manifest = cls(**json.loads(content)["index"])
        except (ValueError, TypeError, KeyError) as error:
            raise DamagedIndexError("The index's manifest is missing or unreadable.") from error
        if manifest.format != FORMAT:
            raise DamagedIndexError("The index is in the format of another version.")
        if manifest.content() != content:
            raise DamagedIndexError("The index's manifest is garbled.")
        return manifest

    def content(self) -> bytes:
        checksum = zlib.crc32(json.dumps(vars(self)).encode())
        return json.dumps({"index": vars(self), "checksum": checksum}, indent=1).encode()

    def files(self) -> set[str]:
        names = {
            *self.parts,
            *self.parts.values(),
            *self.sentences,
            *self.words,
            *self.fasttext,
            self.learned,
        }
        return names - {""}

    def stems(self) -> set[str]:
        """What is derived from a file, such as a checked table of rules, shares its stem."""
        return {name.partition(".")[0] for name in self.files()}
