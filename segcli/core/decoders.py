"""Turns the probabilities of running text into boundaries, a batch of tokens at a time."""

from collections import deque
from typing import NamedTuple, Protocol

import numpy as np

from segcli.core.candidates import opens_unwrapped_line
from segcli.core.labels import ROLES, Label, Role
from segcli.core.noise import EdgeNoiseDecoder, InsideNoiseDecoder, NoiseStyle
from segcli.core.tokens import Gap, Tokens
from segcli.core.types import Flags, Floats, Span

HINT_POWER = 4  # with the layout's hint, a cut needs the threshold to this power: 0.5 becomes 0.06
RULING_ODDS = 20  # how much likelier the decision is for a sentence with an operative verb
UNWRAPPED_POWER = 6  # the same for a line in text with a paragraph a line: 0.5 becomes 0.016


class Cuts(NamedTuple):
    """The places where segments start, in order."""

    offsets: list[int]
    confidences: list[float]
    are_hinted: list[bool]  # whether each needed the layout's hint


class Boundaries(NamedTuple):
    """What a decoder finds in a batch of tokens."""

    cuts: Cuts
    noise: list[Span]  # the spans that end in the batch
    cut_probs: Floats  # of a cut before each token
    decoded: int = 0  # the offset before which no later batch has a cut or noise


class Decoder(Protocol):
    """Follows one document, whose tokens come in batches."""

    def decode(self, tokens: Tokens, probs: Floats, is_last: bool) -> Boundaries:
        """Return the cuts and noise that the next tokens' probabilities settle."""


class BoundaryDecoder:
    """Cuts where the probability passes a threshold. Several documents may stand end to end."""

    def __init__(self, threshold: float | None, noise: NoiseStyle, takes_hints: bool = False):
        """With no threshold, it cuts wherever that is the likeliest label."""
        self.threshold = threshold
        self.takes_hints = takes_hints and noise != "edges"
        self.finds_noise = noise != "none"
        self._noise = EdgeNoiseDecoder() if noise == "edges" else InsideNoiseDecoder()
        self._line_gap = int(Gap.START)  # before the last line
        self._document_starts: set[int] = set()

    def decode(self, tokens: Tokens, probs: Floats, is_last: bool) -> Boundaries:
        """Return the cuts among these tokens, and the noise that ends among them."""
        opens_document = tokens.gaps == Gap.START
        opens_word = tokens.gaps != Gap.JOINED
        self._document_starts = set(tokens.starts[opens_document].tolist()) or self._document_starts
        cut_probs = probs[Label.SEGMENT]
        if self.threshold is None:
            is_likely = probs.argmax(axis=0) == Label.SEGMENT
        else:
            is_likely = cut_probs > self._thresholds(tokens, self.threshold)
        is_cut = opens_word & ~opens_document & is_likely
        noise = self._noise.decode(tokens, probs, is_cut, is_last) if self.finds_noise else []

        # A letterhead is a segment of its own. The guard sees to that for noise that it confirms.
        letterhead_ends = [end for start, end in noise if start in self._document_starts]
        if letterhead_ends and isinstance(self._noise, EdgeNoiseDecoder):
            words = np.flatnonzero(opens_word)
            after = tokens.starts[words].searchsorted(letterhead_ends)
            after = words[after[after < len(words)]]
            is_cut[after] = True
            cut_probs[after] = 1 - probs[Label.NOISE_START, after]

        is_hinted = self._hinted(tokens, probs) & ~is_cut
        rows = np.flatnonzero((is_cut | is_hinted) & ~opens_document)
        cuts = Cuts(
            tokens.starts[rows].tolist(), cut_probs[rows].tolist(), is_hinted[rows].tolist()
        )
        return Boundaries(cuts, noise, cut_probs, self._decoded(tokens))

    def _thresholds(self, tokens: Tokens, threshold: float) -> Floats | float:
        """Return the probability that a cut needs before each token.

        Where lines are not wrapped, only their author can have ended them.
        """
        if not self.takes_hints:
            return threshold
        return np.where(opens_unwrapped_line(tokens), threshold**UNWRAPPED_POWER, threshold)

    def _decoded(self, tokens: Tokens) -> int:
        """Return the offset up to which these tokens settle the cuts and the noise."""
        if isinstance(self._noise, InsideNoiseDecoder) and self._noise.open_start is not None:
            return self._noise.open_start
        return int(tokens.ends[-1]) if len(tokens.ends) else 0

    def _hinted(self, tokens: Tokens, probs: Floats) -> Flags:
        """Flag the doubtful cuts where a line has more space before it than the line above had.

        A paragraph of prose has no label, and a small network underrates this sign of one.
        """
        is_hinted = np.zeros(len(tokens.gaps), bool)
        if not (self.threshold and self.takes_hints):
            return is_hinted
        lines = np.flatnonzero(tokens.gaps >= Gap.LINE)
        gaps = np.concatenate([[self._line_gap], tokens.gaps[lines]])
        self._line_gap = gaps[-1]
        is_plausible = probs[Label.SEGMENT, lines] > self.threshold**HINT_POWER
        is_content = probs[Label.NOISE_START, lines] < 0.5
        is_hinted[lines] = (np.diff(gaps) > 0) & is_plausible & is_content
        return is_hinted


class RoleDecoder:
    """Cuts a judgment where the likeliest role of its sentences changes."""

    def __init__(self) -> None:
        self._last_probs: Floats | None = None  # of the sentence before this batch
        self._changes: deque[tuple[int, Role]] = deque()
        self.rulings: list[int] = []  # the starts of the coming sentences with an operative verb

    def decode(self, tokens: Tokens, probs: Floats, is_last: bool) -> Boundaries:
        """Return the cuts among these sentences, and remember the role that each one starts."""
        probs = self._with_rulings(tokens, probs)
        first = probs[:, :1] if self._last_probs is None else self._last_probs
        previous = np.hstack([first, probs])[:, :-1]
        roles = probs.argmax(axis=0)
        change_probs = 1 - (previous * probs).sum(axis=0)
        rows = np.flatnonzero(roles != previous.argmax(axis=0))
        if len(roles):
            self._last_probs = probs[:, -1:]
            if not self._changes:
                self._changes.append((0, ROLES[roles[0]]))
        offsets = tokens.starts[rows].tolist()
        self._changes.extend(zip(offsets, (ROLES[role] for role in roles[rows]), strict=True))
        cuts = Cuts(offsets, change_probs[rows].tolist(), [False] * len(rows))
        return Boundaries(cuts, [], change_probs)

    def _with_rulings(self, tokens: Tokens, probs: Floats) -> Floats:
        """Raise the odds of the decision where a judge rules, as the network tends to be late."""
        is_ruling = np.isin(tokens.starts, self.rulings)
        del self.rulings[: is_ruling.sum()]
        weighted = probs.copy()
        weighted[ROLES.index("decision"), is_ruling] *= RULING_ODDS
        return weighted / weighted.sum(axis=0)

    def role_at(self, offset: int) -> Role:
        """Return the role of the text at an offset. Offsets must come in order."""
        while len(self._changes) > 1 and self._changes[1][0] <= offset:
            self._changes.popleft()
        return self._changes[0][1]
