"""Words and their ids. Id 0 is the end of a segment, and a word that is lacking has the id -1."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from retrieval.index.spellings import Spellings, hash_spellings, look_up
from retrieval.kernels import Bytes, Flags, Ints
from retrieval.text.tokens import fingerprint, is_punctuation

END = 0


def numbering() -> dict[str, int]:
    """A dictionary that gives each new word the next id."""
    return defaultdict(count(END + 1).__next__, {"": END})


def join_utf8(words: Iterable[str]) -> Bytes:
    return np.frombuffer("\0".join(words).encode(errors="surrogatepass"), np.uint8)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    utf8: Bytes

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        return cls(join_utf8(words))

    @cached_property
    def joined(self) -> str:
        """All the words, parted by NUL, to search for a substring."""
        return str(self.utf8.data, "utf-8", "surrogatepass")

    @cached_property
    def words(self) -> list[str]:
        return self.joined.split("\0")

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.words, count()))

    @cached_property
    def punctuation(self) -> Flags:
        return np.array([bool(word) and is_punctuation(word) for word in self.words])

    @cached_property
    def keys(self) -> Ints:
        """The fingerprint that each word's vector is stored under; -1 for numbers, marks and tags."""
        return np.array([fingerprint(word) if word[:1].isalpha() else -1 for word in self.words], np.int64)

    def with_keys(self, keys: Sequence[int]) -> list[str]:
        return [self.words[number] for number in np.flatnonzero(np.isin(self.keys, keys)).tolist()]

    def __len__(self) -> int:
        return len(self.spellings.starts) - 1

    def encode(self, words: Sequence[str]) -> Ints:
        return look_up(self.spellings, join_utf8(words), len(words))

    def ids_in(self, other: "Vocabulary") -> Ints:
        """For each id here, the id of the same word in another vocabulary."""
        if (ids := self._ids_in.get(other)) is None:
            ids = self._ids_in[other] = look_up(other.spellings, self.utf8, len(self))
        return ids

    @cached_property
    def spellings(self) -> Spellings:
        return hash_spellings(self.utf8)

    @cached_property
    def _ids_in(self) -> "WeakKeyDictionary[Vocabulary, Ints]":
        return WeakKeyDictionary()
