"""Pools the logits that overlapping windows give a token into one row."""

import math
from functools import lru_cache
from typing import Literal

import numpy as np

from segcli.core.types import Floats

Pooling = Literal["sum", "max", "gaussian", "asymmetric-max"]


@lru_cache(maxsize=8)
def gaussian_weights(size: int) -> Floats:
    """Return the normal density over a window, which trusts its middle most."""
    deviation = size / 6
    distance = (np.arange(size) - (size - 1) / 2) / deviation
    return (np.exp(-(distance**2) / 2) / (deviation * math.sqrt(2 * math.pi))).astype(np.float32)


class Pool:
    """Pools the windows of one sequence as they come, and keeps only their overlap."""

    def __init__(self, pooling: Pooling, size: int, shift: int, marks_ends: bool = False):
        """A network that `marks_ends` labels the token before a cut, not the one after it."""
        self.pooling = pooling
        self.size = size
        self.shift = shift
        self.marks_ends = marks_ends
        self._overlap: Floats | None = None
        self._last_row: Floats | None = None

    def add(self, logits: Floats, is_last: bool) -> Floats:
        """Return the rows that no later window covers: pooled logits, then their total weight."""
        rows = self._pool(logits, is_last)
        if self.marks_ends and len(rows):
            first = rows[:1] if self._last_row is None else self._last_row
            self._last_row = rows[-1:]
            return np.concatenate([first, rows[:-1]])
        return rows

    def _pool(self, logits: Floats, is_last: bool) -> Floats:
        rows = np.empty((len(logits), logits.shape[1] + 1), np.float32)
        rows[:, :-1] = logits
        rows[:, -1] = 1
        if self._overlap is None and is_last:
            return rows
        if self.pooling == "gaussian":
            rows *= gaussian_weights(self.size)[: len(rows), None]
        if self._overlap is not None:
            shared = slice(len(self._overlap))
            rows[shared] = self._merge(self._overlap, rows[shared])
        self._overlap = rows[self.shift :]
        return rows if is_last else rows[: self.shift]

    def _merge(self, old: Floats, new: Floats) -> Floats:
        if self.pooling in ("sum", "gaussian"):
            return old + new
        merged = np.maximum(old, new)
        if self.pooling == "asymmetric-max":
            merged[:, 0] = np.minimum(old[:, 0], new[:, 0])
        return merged


def probabilities(rows: Floats) -> Floats:
    """Return the softmax of pooled rows, with a row for each label and a column for each token.

    Dividing by the weight first keeps a threshold's meaning at any overlap.
    """
    columns = np.ascontiguousarray(rows.T)
    probs = columns[:-1] / columns[-1]
    probs -= probs.max(axis=0)
    np.exp(probs, out=probs)  # in place, as fresh memory costs more than the sums
    probs /= probs.sum(axis=0)
    return probs
