"""One row of logits a token, from all the windows that cover it."""

import math
from functools import lru_cache
from typing import Literal

import numpy as np

from segcli.core.types import Floats

Pooling = Literal["sum", "max", "gaussian", "asymmetric-max"]


@lru_cache(maxsize=8)
def bell(size: int) -> Floats:
    """The normal density over a window, which trusts its middle most."""
    deviation = size / 6
    distance = (np.arange(size) - (size - 1) / 2) / deviation
    return (np.exp(-(distance**2) / 2) / (deviation * math.sqrt(2 * math.pi))).astype(np.float32)


class Pool:
    """Pools the windows of one document as they come, and keeps only their overlap."""

    def __init__(self, pooling: Pooling, size: int, shift: int, is_early: bool = False):
        """A network that `is_early` marks the token before a cut, not the one after it."""
        self.pooling, self.size, self.shift, self.is_early = pooling, size, shift, is_early
        self.overlap: Floats | None = None
        self.carried: Floats | None = None

    def add(self, logits: Floats, last: bool) -> Floats:
        """The rows that this window settles: pooled logits, then the weight behind them."""
        rows = self._settled(logits, last)
        if self.is_early and len(rows):
            first, self.carried = rows[:1] if self.carried is None else self.carried, rows[-1:]
            return np.concatenate([first, rows[:-1]])
        return rows

    def _settled(self, logits: Floats, last: bool) -> Floats:
        rows = np.ones((len(logits), logits.shape[1] + 1), np.float32)
        rows[:, :-1] = logits
        if self.overlap is None and last:
            return rows
        if self.pooling == "gaussian":
            rows *= bell(self.size)[: len(rows), None]
        if self.overlap is not None:
            shared = slice(len(self.overlap))
            rows[shared] = self._merge(self.overlap, rows[shared])
        self.overlap = rows[self.shift :]
        return rows if last else rows[: self.shift]

    def _merge(self, old: Floats, new: Floats) -> Floats:
        if self.pooling in ("sum", "gaussian"):
            return old + new
        merged = np.maximum(old, new)
        if self.pooling == "asymmetric-max":
            merged[:, 0] = np.minimum(old[:, 0], new[:, 0])
        return merged


def probabilities(rows: Floats) -> Floats:
    """A row a label. Dividing by the weight keeps a threshold's meaning at any overlap."""
    columns = np.ascontiguousarray(rows.T)
    odds = columns[:-1] / columns[-1]
    odds -= odds.max(axis=0)
    np.exp(odds, out=odds)  # in place, as fresh memory costs more than the sums
    odds /= odds.sum(axis=0)
    return odds
