"""A table of rules, compiled to arrays, so that millions of them can be mapped and looked up in a kernel."""

import math
import uuid
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from retrieval.index.arrays import frozen, read_record, stamp, write_record
from retrieval.index.ragged import Texts, starts_of
from retrieval.index.side import Rows, encode_texts, row_tokens
from retrieval.index.vocabulary import Vocabulary
from retrieval.kernels import Bytes, Floats, Ints, kernel, leaf
from retrieval.paraphrases.reduction import shared_ends
from retrieval.paraphrases.trie import ROOT, Trie, build_trie
from retrieval.records import Progress, Rule, stage
from retrieval.text.tokens import fingerprint

# A rule's standing, in rising order of authority.
LISTED, UNRELATED, VOUCHED, APPROVED, REJECTED = range(5)
_UNRELATED_LABELS = {"exclusion", "independent"}
_FILE = "table"


class Rules(NamedTuple):
    """Sorted by left side. Both sides are nodes of the trie."""

    trie: Trie
    phrases: Rows
    phrase_keys: Ints
    """A hash of each phrase's words, the same in every table."""
    left_starts: Ints
    left: Ints
    right: Ints
    heads: Ints
    tails: Ints
    """The words that both sides share at the start and at the end."""
    standings: Ints
    scores: Floats
    """The table's score, or the trust of a rule that is vouched for; NaN when there is neither."""


@dataclass(frozen=True, eq=False)
class Compiled:
    identity: Bytes
    vocabulary: Vocabulary
    texts: Texts
    rules: Rules


@dataclass(frozen=True, eq=False)
class RuleTable:
    compiled: Compiled
    name: str = ""

    @classmethod
    def build(cls, rules: Iterable[Rule], name: str = "", progress: Progress | None = None) -> Self:
        """Rules that change nothing are dropped. Of repeats, the one with the most authority stays."""
        numbers: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        sides, standings, scores = array("i"), array("b"), array("f")
        for rule in rules:
            sides.append(numbers[rule.phrase])
            sides.append(numbers[rule.paraphrase])
            standings.append(_standing(rule))
            score = rule.score if rule.trust is None else rule.trust
            scores.append(math.nan if score is None else score)
        texts = list(numbers)
        del numbers
        vocabulary, phrases = encode_texts(texts, stage(progress, 0, 0.8))
        trie, nodes = build_trie(phrases, len(vocabulary))
        spellings = np.zeros(len(trie.last_words), np.int64)
        spellings[nodes[::-1]] = np.arange(len(nodes))[::-1]
        phrases = frozen(phrases.take(spellings))

        left, right = nodes[np.asarray(sides)].reshape(-1, 2).T
        kept = _distinct(left, right, np.asarray(standings), np.asarray(scores))
        left, right = left[kept], right[kept]
        word_keys = np.array([fingerprint(word) for word in vocabulary.words], np.int64)
        compiled = Compiled(
            np.frombuffer(uuid.uuid4().bytes, np.uint8),
            vocabulary,
            Texts.of(map(texts.__getitem__, spellings)),
            Rules(
                trie,
                phrases,
                _hash_phrases(phrases, word_keys),
                starts_of(np.bincount(left, minlength=len(spellings))),
                left,
                right,
                *_reduce(phrases, left, right),
                standings=np.asarray(standings)[kept],
                scores=np.asarray(scores)[kept],
            ),
        )
        return cls(frozen(compiled), name)

    @staticmethod
    def load(folder: Path, name: str = "") -> "RuleTable":
        return _load(Path(folder, _FILE), name, stamp(Path(folder, _FILE)))

    def save(self, folder: Path) -> None:
        write_record(Path(folder, _FILE), self.compiled)

    def __len__(self) -> int:
        return len(self.compiled.rules.left)

    def sides(self, rule: int) -> tuple[str, str]:
        rules, texts = self.compiled.rules, self.compiled.texts
        return texts[rules.left[rule]], texts[rules.right[rule]]

    @cached_property
    def longest(self) -> int:
        """The most words on a side. The last node of the trie is the deepest."""
        return len(row_tokens(self.compiled.rules.phrases, len(self.compiled.rules.phrase_keys) - 1))

    @cached_property
    def judged_keys(self) -> Ints:
        """The keys of the rules that carry a person's verdict."""
        rules = self.compiled.rules
        return np.array(
            [rule_key(rules, rule) for rule in np.flatnonzero(rules.standings >= APPROVED).tolist()], np.int64
        )


@lru_cache(maxsize=32)
def _load(path: Path, name: str, stamp: tuple[int, ...]) -> RuleTable:
    return RuleTable(read_record(path, Compiled), name)


@leaf
def rule_key(rules: Rules, rule: int) -> int:
    return int(rules.phrase_keys[rules.left[rule]] * 31 + rules.phrase_keys[rules.right[rule]])


def _standing(rule: Rule) -> int:
    if rule.verdict is not None:
        return APPROVED if rule.verdict else REJECTED
    if rule.trust is not None:
        return VOUCHED
    return UNRELATED if rule.entailment.lower() in _UNRELATED_LABELS else LISTED


def _distinct(left: Ints, right: Ints, standings: Ints, scores: Floats) -> Ints:
    pairs = left.astype(np.int64) << 32 | right
    order = np.lexsort((-scores, -standings, pairs))
    first = np.diff(pairs[order], prepend=-1) != 0
    kept: Ints = order[first & ((left != right) & (left != ROOT) & (right != ROOT))[order]]
    return kept


@kernel
def _reduce(phrases: Rows, left: Ints, right: Ints) -> tuple[Ints, Ints]:
    heads, tails = np.zeros(len(left), np.int16), np.zeros(len(left), np.int16)
    for rule in range(len(left)):
        heads[rule], tails[rule] = shared_ends(
            row_tokens(phrases, left[rule]), row_tokens(phrases, right[rule])
        )
    return heads, tails


@kernel
def _hash_phrases(phrases: Rows, word_keys: Ints) -> Ints:
    keys = np.zeros(len(phrases.starts) - 1, np.int64)
    for phrase in range(len(keys)):
        for word in row_tokens(phrases, phrase):
            keys[phrase] = (keys[phrase] ^ word_keys[word]) * 0x100000001B3
            keys[phrase] ^= keys[phrase] >> 29
    return keys
