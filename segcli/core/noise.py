"""Decodes spans of page furniture, from a model that marks all of each, or only their edges."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from segcli.core.labels import Label
from segcli.core.tokens import Gap, Tokens
from segcli.core.types import Flags, Floats, Span

NoiseStyle = Literal["inside", "edges", "none"]

# Removing real words is far worse than leaving noise, so a run needs this mean probability.
LEAST_MEAN_PROB = 0.85
SHORT_RUN = 20  # characters; a few words are the easiest to mistake
LEAST_MEAN_PROB_IF_SHORT = 0.97


@dataclass
class _Run:
    """Tokens in a row that are likely to be noise."""

    start: int
    end: int = 0
    total_prob: float = 0.0
    count: int = 0

    def is_sure(self) -> bool:
        """Return whether the run's mean probability is high enough for its length."""
        is_short = self.end - self.start < SHORT_RUN
        least = LEAST_MEAN_PROB_IF_SHORT if is_short else LEAST_MEAN_PROB
        return self.total_prob >= least * self.count


class InsideNoiseDecoder:
    """Follows runs of likely tokens from batch to batch."""

    def __init__(self) -> None:
        self._run: _Run | None = None
        self._last_prob = 0.0  # of the word that the last batch ended in

    def decode(self, tokens: Tokens, probs: Floats, is_cut: Flags, is_last: bool) -> list[Span]:
        """Return the spans that end in this batch. None holds a cut or a part of a word."""
        opens_word = (tokens.gaps >= Gap.SPACE) | is_cut
        token_probs = np.where(is_cut, 0, probs[Label.NOISE_START])
        word_probs = np.concatenate([[self._last_prob], token_probs[opens_word]])
        token_probs = word_probs[np.cumsum(opens_word)]
        self._last_prob = word_probs[-1]

        spans = []
        likely = np.flatnonzero(token_probs > 0.5)
        opens_run = (np.diff(likely, prepend=-2) > 1) | (tokens.gaps[likely] == Gap.START)
        begins = likely[opens_run]
        ends = likely[np.roll(opens_run, -1)] + 1
        for begin, end in zip(begins.tolist(), ends.tolist(), strict=True):
            if begin > 0:
                spans += self._close()
            self._run = self._run or _Run(int(tokens.starts[begin]))
            self._run.end = int(tokens.ends[end - 1])
            self._run.total_prob += token_probs[begin:end].sum()
            self._run.count += end - begin
        if is_last or self._last_prob <= 0.5:
            spans += self._close()
        return spans

    @property
    def open_start(self) -> int | None:
        """The start of the span that has not ended yet, if there is one."""
        return self._run.start if self._run else None

    def _close(self) -> list[Span]:
        """End the open run, and return its span if it is sure enough."""
        run = self._run
        self._run = None
        return [(run.start, run.end)] if run and run.is_sure() else []


class EdgeNoiseDecoder:
    """Follows Ulysses's rule: from the last noise start to a noise end, a cut or the text's end."""

    def __init__(self) -> None:
        self._start: int | None = None
        self._last_end = 0  # of the tokens so far

    def decode(self, tokens: Tokens, probs: Floats, is_cut: Flags, is_last: bool) -> list[Span]:
        """Return the spans that end in this batch."""
        labels = np.where(tokens.gaps == Gap.JOINED, Label.NO_OP, probs.argmax(axis=0))
        token_ends = np.where(tokens.starts < tokens.ends, tokens.ends, 0)  # some have no text
        ends_before = np.maximum.accumulate(np.concatenate([[self._last_end], token_ends])).tolist()
        self._last_end = ends_before[-1]
        spans = []
        for row in np.flatnonzero(is_cut | (labels >= Label.NOISE_START)).tolist():
            if labels[row] == Label.NOISE_START and not is_cut[row]:
                self._start = int(tokens.starts[row])
            else:
                spans += self._close(ends_before[row])
        if is_last:
            spans += self._close(self._last_end)
        return spans

    def _close(self, end: int) -> list[Span]:
        """End the open span, if there is one, and return it."""
        start = self._start
        self._start = None
        return [] if start is None else [(start, end)]
