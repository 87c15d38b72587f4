"""A sentence model as `converting` leaves it. ONNX Runtime starts it at once, and runs it without the GIL."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

NETWORK, TOKENISER, DECLINED = "network.onnx", "tokeniser.json", "declined.txt"
_BATCH_TOKENS = 128


class ConvertedModel:
    def __init__(self, folder: Path, network: str = NETWORK) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Threads gain more from whole batches.
        self._session = onnxruntime.InferenceSession(folder / network, options, ["CPUExecutionProvider"])
        self._tokeniser = Tokenizer.from_str((folder / TOKENISER).read_text("utf-8"))

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Each batch holds texts of one length, so no time goes on padding."""
        tokens = [self._tokeniser.encode(text.encode(errors="replace").decode()).ids for text in texts]
        order = sorted(range(len(texts)), key=lambda number: len(tokens[number]))
        batches = []
        for length, group in groupby((tokens[number] for number in order), key=len):
            alike, size = list(group), _BATCH_TOKENS // length + 1
            batches += [alike[start : start + size] for start in range(0, len(alike), size)]
        if len(batches) == 1:
            return self._run(batches[0])
        threads = os.environ.get("OMP_NUM_THREADS", "")
        with ThreadPoolExecutor(int(threads) if threads.isdecimal() else os.cpu_count()) as pool:
            return np.concatenate(list(pool.map(self._run, batches)))[np.argsort(order)]

    def _run(self, batch: list[list[int]]) -> NDArray[np.float32]:
        vectors: NDArray[np.float32] = self._session.run(None, {"tokens": np.array(batch, np.int64)})[0]
        return vectors
