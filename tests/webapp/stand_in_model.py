"""Stands in for the sentence model, in tests that need vectors but no meaning."""

import numpy as np

from retrieval.text.tokens import fingerprint


def stand_in_for_model(monkeypatch):
    """Returns the list of the texts that it is given."""
    texts = []

    def encode(model, batch):
        texts.extend(batch)
        vectors = np.array([np.random.default_rng(fingerprint(t)).normal(size=16) for t in batch], np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    monkeypatch.setattr("retrieval.index.embedding.encode", encode)
    monkeypatch.setattr("webapp.runs.chunks.load_model", str)
    return texts
