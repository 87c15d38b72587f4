"""The memories that quality is measured on, each with its inputs and their reference translations.

Their indexes are kept between runs in the folder that QUILTWORK_BENCHMARK_CACHE names, or a temporary one.
"""

import os
import random
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from retrieval.index.model import default_model
from retrieval.index.store import IndexStore
from retrieval.records import Entry
from tests.benchmarks.corpora import lines

HELD_OUT = 1000


@dataclass
class Memory:
    store: IndexStore
    targets: list
    inputs: list
    references: list

    def with_vectors(self):
        model = default_model(self.store.open().language)
        while len(set(self.store.embed(model))) > 1:
            pass
        self.store.pack_vectors()
        return self


@cache
def cache_folder():
    return Path(
        os.environ.get("QUILTWORK_BENCHMARK_CACHE") or tempfile.mkdtemp(prefix="quiltwork-")
    ).resolve()


def split(corpus, source, target, inputs="test"):
    """The stored pairs and the tested ones.

    `inputs` is `test` or `val`. A corpus with no such files has some of its sources held out.
    """
    if corpus in ("legal", "multi30k"):
        stored, tested = (
            ("tm", inputs) if corpus == "legal" else ("train", inputs.replace("test", "test2016"))
        )
        pairs, held = (
            list(zip(lines(f"{corpus}/{name}.{source}"), lines(f"{corpus}/{name}.{target}"), strict=True))
            for name in (stored, tested)
        )
    else:
        stem = f"{corpus}/{target if source == 'en' else source}-en/all"
        pairs = list(dict.fromkeys(zip(lines(f"{stem}.{source}"), lines(f"{stem}.{target}"), strict=True)))
        references = dict(pairs)
        chosen = random.Random(0).sample(sorted(references), min(HELD_OUT, len(references) // 5))
        held, gone = [(text, references[text]) for text in chosen], {text.casefold() for text in chosen}
        pairs = [pair for pair in pairs if pair[0].casefold() not in gone]
    return pairs, held


def memory(corpus, source, target, inputs="test"):
    pairs, held = split(corpus, source, target, inputs)
    store = IndexStore(cache_folder() / f"{corpus}-{source}-{target}")
    if store.revision() is None:
        entries = (Entry(number, *pair) for number, pair in enumerate(pairs))
        store.rebuild(entries, revision=0, language=source, target_language=target)
    if store.needs_learning():
        store.learn()
    return Memory(store, [pair[1] for pair in pairs], *map(list, zip(*held, strict=True)))
