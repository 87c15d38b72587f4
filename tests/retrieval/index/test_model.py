import subprocess
import sys

import numpy as np
import pytest
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import StaticEmbedding

from retrieval.index import model
from retrieval.index.converted import NETWORK
from retrieval.index.converting import convert, open_original
from retrieval.index.model import ENGLISH_MODEL, encode

TEXTS = [
    "ship",
    "The buyer pays the fee.",
    "",
    "Größe 12",
    "vessel",
    "over and over " * 300,
    "Close the lid.",
]


@pytest.fixture(scope="module")
def original():
    return open_original(ENGLISH_MODEL, "cpu")


def cosines(vectors, reference):
    return (vectors * reference.encode(TEXTS, normalize_embeddings=True)).sum(axis=1)


def test_the_converted_model_gives_the_originals_vectors(original):
    assert cosines(encode(ENGLISH_MODEL, TEXTS), original).min() > 0.99


def test_a_vector_is_all_but_the_same_alone_and_in_a_batch():
    alone = np.concatenate([encode(ENGLISH_MODEL, [text]) for text in TEXTS])
    assert (encode(ENGLISH_MODEL, TEXTS) * alone).sum(axis=1).min() > 0.9995


def test_a_converted_model_needs_no_torch():
    program = (
        "import sys; from retrieval.index import model; model._has_gpu = lambda: False;"
        "model.encode(model.ENGLISH_MODEL, ['ship']); print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_with_a_gpu_the_original_runs(monkeypatch, original):
    monkeypatch.setattr(model, "_has_gpu", lambda: True)
    monkeypatch.setattr(model, "_models", {})
    assert cosines(encode(ENGLISH_MODEL, TEXTS), original).min() > 0.99999


def test_a_conversion_that_changes_the_vectors_is_not_kept(tmp_path):
    prompted = open_original(ENGLISH_MODEL, "cpu")
    prompted.prompts["query"], prompted.default_prompt_name = "Find a passage about this: ", "query"
    with pytest.raises(ValueError, match="cosine of only"):
        convert(prompted, tmp_path)
    assert not (tmp_path / NETWORK).exists()


def test_a_model_that_cannot_be_converted_runs_through_torch(tmp_path, original):
    static = SentenceTransformer(modules=[StaticEmbedding(original.tokenizer, embedding_dim=8)])
    static.save(str(tmp_path), create_model_card=False)
    expected = static.encode(["ship"], normalize_embeddings=True)
    assert np.allclose(encode(str(tmp_path), ["ship"]), expected, atol=1e-6)
