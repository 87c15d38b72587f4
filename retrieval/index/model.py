"""The sentence model, loaded on first need: through torch on a GPU, and otherwise converted to ONNX."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from retrieval.errors import ModelError
from retrieval.index.converted import DECLINED, NETWORK, ConvertedModel

ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# A failed download can take a minute, so searches do not each try it again.
_RETRY_SECONDS = 300
# Raise this when models are converted otherwise.
_VERSION = 1

Encoder = Callable[[Sequence[str]], NDArray[np.float32]]

_locks: dict[str, threading.Lock] = {}
_models: dict[str, Encoder] = {}
_failures: dict[str, tuple[float, str]] = {}


def default_model(language: str) -> str:
    return ENGLISH_MODEL if language.lower().partition("-")[0] == "en" else MULTILINGUAL_MODEL


def encode(model: str, texts: Sequence[str]) -> NDArray[np.float32]:
    """A vector of length 1 for each text."""
    return unit_length(load_model(model)(texts))


def unit_length(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    scaled: NDArray[np.float32] = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def load_model(name: str) -> Encoder:
    with _locks.setdefault(name, threading.Lock()):
        if name in _failures and time.monotonic() < _failures[name][0]:
            raise ModelError(_failures[name][1])
        if name not in _models:
            try:
                _models[name] = _load(name)
            except Exception as error:  # The hub, the file system and torch each raise their own kinds.
                reason = str(error).strip().partition("\n")[0]
                message = f"The sentence model {name} could not be loaded: {reason}"
                _failures[name] = (time.monotonic() + _RETRY_SECONDS, message)
                raise ModelError(message) from error
        return _models[name]


def _load(name: str) -> Encoder:
    with suppress(OSError):  # The cache may be read-only.
        if not _has_gpu() and ((folder := _converted(name)) / NETWORK).exists():
            return ConvertedModel(folder).encode
    from retrieval.index.converting import open_original

    model, lock = open_original(name), threading.Lock()

    def through_torch(texts: Sequence[str]) -> NDArray[np.float32]:
        with lock:  # Its tokeniser cannot be used by two threads at once.
            return np.asarray(model.encode(list(texts), batch_size=64, show_progress_bar=False), np.float32)

    return through_torch


@cache
def _has_gpu() -> bool:
    if version("torch").endswith("+cpu"):  # Importing it takes seconds.
        return False
    import torch

    return torch.accelerator.is_available()


def _converted(name: str) -> Path:
    """The folder of the model's conversion. Another process makes it, so that this one never holds torch."""
    from filelock import FileLock
    from huggingface_hub import cached_assets_path

    files = sorted(Path(name).resolve().glob("*.*")) if Path(name).is_dir() else []
    identity = repr([_VERSION, name, *((file, file.stat().st_mtime_ns) for file in files)])
    folder = cached_assets_path("quiltwork", subfolder=blake2b(identity.encode(), digest_size=8).hexdigest())
    with FileLock(folder / "lock"):
        if not (folder / NETWORK).exists() and not (folder / DECLINED).exists():
            done = subprocess.run(
                [sys.executable, "-X", "utf8", "-P", "-m", "retrieval.index.converting", name, folder],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            )
            if done.returncode:
                raise ModelError(done.stdout.decode(errors="replace") or "Converting it was cut short.")
    return folder
