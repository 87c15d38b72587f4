"""The corpora that are searched, and their inputs. Nothing was tuned to these inputs."""

import random
import re
from collections import defaultdict
from functools import cached_property
from itertools import cycle, islice
from zlib import crc32

from retrieval.text.tokens import MAX_INPUT_CHARACTERS
from tests.benchmarks.corpora import lines
from tests.benchmarks.memories import cache_folder, split

STANDARD = 200_000
"""The size that stands for all of legal/tm, which has a few more."""
OTHER_CORPORA = ("newstest", "tatoeba")
LENGTHS = ("ordinary", "short", "long")
SHORT_WORDS = 4


class Corpus:
    """`name` is a number of legal segments, or one of the other corpora."""

    def __init__(self, name):
        self.name = name
        self.size = int(name) if name.isdecimal() else None
        self.origin = ("legal", "en", "fr") if self.size else (name, "en", "de")
        self.languages = self.origin[1:]
        self.is_standard = self.size == STANDARD
        self.is_recombined = (self.size or 0) > STANDARD
        self.is_whole = self.is_standard or not self.size
        self.folder = cache_folder() / "speed" / name
        self._tested_files = [self.folder / f"inputs.{language}" for language in self.languages]

    @cached_property
    def files(self):
        """The sources and the translations as two text files."""
        files = [self.folder / f"corpus.{language}" for language in self.languages]
        if not self._tested_files[-1].exists():
            pairs, tested = split(*self.origin)
            if self.is_recombined:
                rest = zip(*(lines(f"legal/rest.{tag}") for tag in self.languages), strict=True)
                pairs = recombine(pairs, rest, self.size)
            elif not self.is_whole:
                pairs = random.Random(0).sample(pairs, self.size)
            self.folder.mkdir(parents=True, exist_ok=True)
            random.Random(0).shuffle(tested)
            for rows, paths in (pairs, files), (tested, self._tested_files):
                for side, path in enumerate(paths):
                    write_lines(path, (row[side] for row in rows))
        return files

    @cached_property
    def pairs(self):
        return list(zip(*map(_read_lines, self.files), strict=True))

    @cached_property
    def tested(self):
        """The inputs with their translations."""
        return self.files and list(zip(*map(_read_lines, self._tested_files), strict=True))

    @cached_property
    def segments(self):
        return self.files[0].read_bytes().count(b"\n")

    @cached_property
    def stored(self):
        """A few of its sources, which every search must find."""
        with self.files[0].open(encoding="utf-8", newline="\n") as file:
            return list(islice((line.strip() for line in file if " the " in line), 5))

    def inputs(self, purpose, length="ordinary"):
        """Without end. Each purpose starts elsewhere, so that none gains by what another left in a cache."""
        start = crc32(f"{purpose} {length}".encode()) % len(self.tested)
        texts = cycle(text for text, _ in self.tested[start:] + self.tested[:start])
        if length == "short":
            return (" ".join(text.split()[:SHORT_WORDS]) for text in texts)
        return _run_together(texts) if length == "long" else texts

    def batches(self, purpose, size):
        texts = self.inputs(purpose)
        return iter(lambda: list(islice(texts, size)), None)

    def describe(self):
        title = f"{self.origin[0]}, {' to '.join(self.languages)}, {self.segments:,} segments"
        made = "the real ones of legal/tm and legal/rest, and the others recombined from their clauses"
        return f"{title}: {made}; no vectors" if self.is_recombined else title


def recombine(models, others, size):
    """Distinct pairs: the real ones, and then one's beginning with another's end, on both sides.

    Each new source is as long as a model drawn at random, so tokens grow in step with segments.
    """
    pairs, beginnings, ends = [*models, *others], defaultdict(list), defaultdict(list)
    for pair in pairs:
        sources, targets = (re.split(r"(?<=[,;:]) ", text) for text in pair)
        clauses = list(zip(sources, targets, strict=True)) if len(sources) == len(targets) else [pair]
        beginnings[len(clauses[0][0].split())].append(clauses[0])
        ends[len(clauses[-1][0].split())].append(clauses[-1])
    chance, made = random.Random(0), dict(pairs)
    lengths = [length for source, _ in models if (length := len(source.split())) >= 4]
    while len(made) < size:
        length = chance.choice(lengths)
        cut = chance.randint(2, length - 2)
        if beginnings[cut] and ends[length - cut]:
            first, last = chance.choice(beginnings[cut]), chance.choice(ends[length - cut])
            made.setdefault(f"{first[0]} {last[0]}", f"{first[1]} {last[1]}")
    return chance.sample(list(made.items()), size)


def write_lines(path, texts):
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{text}\n" for text in texts)
    return path


def _read_lines(path):
    return path.read_bytes().decode().split("\n")[:-1]


def _run_together(texts):
    """Inputs just below the limit."""
    joined = ""
    for text in texts:
        if len(joined) + len(text) >= MAX_INPUT_CHARACTERS:
            yield joined.strip()
            joined = ""
        joined += f" {text}"
