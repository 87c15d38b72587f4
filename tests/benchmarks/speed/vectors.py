"""Giving a data folder's index its vectors without embedding its corpus again.

A vector is stored under the fingerprint of its text, so those of any index of the same sentences will do.
"""

from retrieval import Index
from retrieval.index.embedding import UNITS, all_wanted_keys
from retrieval.index.store import IndexStore
from tests.benchmarks.memories import memory

FASTTEXT_SAMPLE = 1000


def lend_vectors(corpus, store, folder):
    """From the index in `folder`, which is only read. Without one, a small corpus is left to embed itself."""
    lender = IndexStore(folder / "-".join(corpus.origin))
    if lender.revision() is None or not lender.open().embedding.sentences:
        if not corpus.is_whole:
            return
        print(f"Embedding {corpus.name}, once. That takes long.", flush=True)
        lender = memory(*corpus.origin).with_vectors().store
    embedding, parts = lender.open().embedding, store.open().parts
    with store.editing() as manifest:
        manifest.model = embedding.model
        for unit in UNITS:
            vectors = getattr(embedding, unit)
            shards = vectors.shards if corpus.is_whole else vectors.packed(all_wanted_keys(parts, unit))
            setattr(manifest, unit, [store.write(shard) for shard in shards])


def add_fasttext(corpus, store):
    """Trained on a sample. The search does the same sums however good they are."""
    sample = Index.build([source for source, _ in corpus.pairs[:FASTTEXT_SAMPLE]]).add_fasttext()
    with store.editing() as manifest:
        manifest.fasttext = [store.write(shard) for shard in sample.fasttext.shards]
