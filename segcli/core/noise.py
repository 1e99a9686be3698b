"""Spans of page furniture, from each token's chance of being in one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from segcli.core.pooling import Floats
from segcli.core.tokens import Gap, Tokens

Span = tuple[int, int]

# Removing real words is far worse than leaving noise, so a run needs this mean probability.
SURE = 0.85


@dataclass
class _Run:
    start: int
    end: int = 0
    mass: float = 0.0
    count: int = 0

    def spans(self) -> list[Span]:
        return [(self.start, self.end)] if self.mass >= SURE * self.count else []


class NoiseFinder:
    """Follows runs of likely tokens through one document, a stretch at a time."""

    def __init__(self) -> None:
        self.run: _Run | None = None
        self.carried = 0.0

    def feed(
        self, tokens: Tokens, chances: Floats, cuts: NDArray[np.bool_], last: bool
    ) -> list[Span]:
        """The spans that end in this stretch. None holds a cut or a part of a word."""
        leads = (tokens.gaps >= Gap.SPACE) | cuts
        by_word = np.concatenate([[self.carried], np.where(cuts, 0, chances)[leads]])
        chances, self.carried = by_word[np.cumsum(leads)], by_word[-1]

        spans = []
        edges = np.flatnonzero(np.diff(chances > 0.5, prepend=False, append=False)).tolist()
        for begin, end in zip(edges[::2], edges[1::2], strict=True):
            if begin > 0:
                spans += self._close()
            self.run = self.run or _Run(int(tokens.starts[begin]))
            self.run.end = int(tokens.ends[end - 1])
            self.run.mass += chances[begin:end].sum()
            self.run.count += end - begin
        if last or self.carried <= 0.5:
            spans += self._close()
        return spans

    def _close(self) -> list[Span]:
        run, self.run = self.run, None
        return run.spans() if run else []
