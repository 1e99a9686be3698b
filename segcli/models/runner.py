"""Runs a model folder on ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime

from segcli.core.pooling import Floats
from segcli.core.tokens import Ints, tokenize
from segcli.errors import SegError
from segcli.models.folder import NETWORK, read_config


class Model:
    def __init__(self, folder: Path):
        self.config = read_config(folder)
        self.tokenize = tokenize
        options = onnxruntime.SessionOptions()
        # Batches side by side, a thread each, are faster than threads inside one batch.
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
        options.log_severity_level = 4
        try:
            self.session = onnxruntime.InferenceSession(
                folder / NETWORK, options, ["CPUExecutionProvider"]
            )
        except Exception:  # ONNX Runtime's errors share no narrower base
            raise SegError(
                f"{folder / NETWORK}: missing or damaged; copy the model again"
            ) from None

    def __call__(self, windows: list[Ints]) -> list[Floats]:
        """The logits of each window, which depend on no other window and on no padding."""
        lengths = np.array([len(window) for window in windows], np.int32)
        ids = np.zeros((len(windows), max(lengths.max(), 1), *windows[0].shape[1:]), np.int64)
        for row, window in zip(ids, windows, strict=True):
            row[: len(window)] = window
        [logits] = self.session.run(None, {"ids": ids, "lengths": np.maximum(lengths, 1)})
        return [rows[:length] for rows, length in zip(logits, lengths, strict=True)]
