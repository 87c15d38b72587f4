"""Converts a sentence-transformers model to ONNX with 8-bit weights, once, as a process of its own.

The conversion is kept only if it gives the original's vectors. Otherwise the folder gets a note that says why
not, and the model runs through torch.
"""

import os
import sys
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

from retrieval.index.converted import DECLINED, NETWORK, TOKENISER, ConvertedModel

_DRAFT = "draft.onnx"
_LEAST_COSINE = 0.995
_PROBES = [
    "house",
    "Boat",
    "  The Committee shall report within 30 days.\n",
    "Où est la gare ? Größe 12, 打开盖子。",
    "This sentence goes on for longer than any model reads, " * 100,
]


class _Network(torch.nn.Module):
    def __init__(self, model: SentenceTransformer) -> None:
        super().__init__()
        self.model = model

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        encoded = self.model({"input_ids": tokens, "attention_mask": torch.ones_like(tokens)})
        return torch.nn.functional.normalize(encoded["sentence_embedding"])


def open_original(name: str, device: str | None = None) -> SentenceTransformer:
    """A model that is on this machine is opened without a look at the network."""
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    try:
        return SentenceTransformer(name, device=device, local_files_only=True)
    except OSError:
        return SentenceTransformer(name, device=device)


def convert(model: SentenceTransformer, folder: Path) -> None:
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    expected = model.encode(_PROBES, normalize_embeddings=True)
    tokeniser = model.tokenizer.backend_tokenizer
    tokeniser.no_padding()
    tokeniser.enable_truncation(model.max_seq_length)
    (folder / TOKENISER).write_text(tokeniser.to_str(), "utf-8")
    sample, free = torch.tensor([tokeniser.encode(_PROBES[2]).ids] * 2), torch.export.Dim.DYNAMIC
    exported = torch.onnx.export(
        _Network(model).eval(),
        (sample,),
        input_names=["tokens"],
        dynamic_shapes=[(free, free)],
        verbose=False,
    )
    assert exported
    # At level 4 the inputs of each product are quantised too, a block at a time, which keeps them accurate.
    quantiser = MatMulNBitsQuantizer(exported.model_proto, bits=8, is_symmetric=True, accuracy_level=4)
    quantiser.process()
    with (folder / _DRAFT).open("wb") as file:
        file.write(quantiser.model.model.SerializeToString())
        file.flush()
        os.fsync(file.fileno())
    cosine = np.min((ConvertedModel(folder, _DRAFT).encode(_PROBES) * expected).sum(axis=1))
    if not cosine >= _LEAST_COSINE:
        raise ValueError(f"Its vectors have a cosine of only {cosine} to the original's.")
    (folder / _DRAFT).replace(folder / NETWORK)


def main(name: str, folder: Path) -> None:
    try:
        model = open_original(name, "cpu")
        try:
            convert(model, folder)
        except (OSError, MemoryError):
            raise  # These say nothing about the model, so the next start tries again.
        except Exception as error:
            (folder / DECLINED).write_text(str(error), "utf-8")
    except Exception as error:
        print(error)
        sys.exit(1)
    finally:
        (folder / _DRAFT).unlink(missing_ok=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
