"""Spans of page furniture, from a model that marks all of each, or only their edges."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from segcli.core.labels import Label
from segcli.core.tokens import Gap, Tokens
from segcli.core.types import Floats, Span

NoiseStyle = Literal["inside", "edges", "none"]

# Removing real words is far worse than leaving noise, so a run needs this mean probability.
SURE = 0.85
SHORT, SURE_IF_SHORT = 8, 0.97  # a few words are the easiest to mistake


@dataclass
class _Run:
    start: int
    end: int = 0
    mass: float = 0.0
    count: int = 0

    def spans(self) -> list[Span]:
        needed = SURE_IF_SHORT if self.count < SHORT else SURE
        return [(self.start, self.end)] if self.mass >= needed * self.count else []


class InsideFinder:
    """Follows runs of likely tokens through documents, a stretch at a time."""

    def __init__(self) -> None:
        self.run: _Run | None = None
        self.carried = 0.0

    def feed(
        self, tokens: Tokens, probs: Floats, cuts: NDArray[np.bool_], last: bool
    ) -> list[Span]:
        """The spans that end in this stretch. None holds a cut or a part of a word."""
        leads = (tokens.gaps >= Gap.SPACE) | cuts
        by_word = np.concatenate(
            [[self.carried], np.where(cuts, 0, probs[Label.NOISE_START])[leads]]
        )
        probs, self.carried = by_word[np.cumsum(leads)], by_word[-1]

        spans = []
        likely = np.flatnonzero(probs > 0.5)
        opens = (np.diff(likely, prepend=-2) > 1) | (tokens.gaps[likely] == Gap.START)
        begins, ends = likely[opens], likely[np.roll(opens, -1)] + 1
        for begin, end in zip(begins.tolist(), ends.tolist(), strict=True):
            if begin > 0:
                spans += self._close()
            self.run = self.run or _Run(int(tokens.starts[begin]))
            self.run.end = int(tokens.ends[end - 1])
            self.run.mass += probs[begin:end].sum()
            self.run.count += end - begin
        if last or self.carried <= 0.5:
            spans += self._close()
        return spans

    def _close(self) -> list[Span]:
        run, self.run = self.run, None
        return run.spans() if run else []


class EdgeFinder:
    """Ulysses's rule: from the last noise start up to a noise end, a cut or the document's end."""

    def __init__(self) -> None:
        self.start: int | None = None
        self.reached = 0

    def feed(
        self, tokens: Tokens, probs: Floats, cuts: NDArray[np.bool_], last: bool
    ) -> list[Span]:
        labels = np.where(tokens.gaps == Gap.JOINED, Label.NO_OP, probs.argmax(axis=0))
        written = np.where(tokens.starts < tokens.ends, tokens.ends, 0)  # [SEP] has no text
        reached = np.maximum.accumulate(np.concatenate([[self.reached], written])).tolist()
        self.reached, spans = reached[-1], []
        for at in np.flatnonzero(cuts | (labels >= Label.NOISE_START)).tolist():
            if labels[at] == Label.NOISE_START and not cuts[at]:
                self.start = int(tokens.starts[at])
            else:
                spans += self._close(reached[at])
        return spans + self._close(self.reached) if last else spans

    def _close(self, end: int) -> list[Span]:
        start, self.start = self.start, None
        return [] if start is None else [(start, end)]
