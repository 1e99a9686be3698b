"""Chooses the cuts of running text, and slices the text at them."""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from segcli.core.breaks import Abbreviations
from segcli.core.labels import Label
from segcli.core.noise import EdgeFinder, InsideFinder, NoiseStyle
from segcli.core.text import Slice
from segcli.core.tokens import Gap, Tokens
from segcli.core.types import Floats, Span

HINT = 4  # with the layout's hint, a cut needs the threshold to this power: 0.5 becomes 0.06

Cut = tuple[int, float, bool]  # its offset, its confidence, and whether it needed the hint


class Cutter:
    """Reads one document in stretches, or many that stand end to end."""

    def __init__(self, threshold: float | None, noise: NoiseStyle, takes_hints: bool):
        """With no threshold, it cuts wherever that is the likeliest label."""
        self.threshold, self.takes_hints = threshold, takes_hints and noise != "edges"
        self.finder = EdgeFinder() if noise == "edges" else InsideFinder()
        self.knows_noise = noise != "none"
        self.line_gap = int(Gap.START)
        self.openings: set[int] = set()  # where the documents' first tokens start

    def feed(self, tokens: Tokens, probs: Floats, last: bool) -> tuple[list[Cut], list[Span]]:
        """The cuts among these tokens, and the noise that ends among them."""
        opens, leads = tokens.gaps == Gap.START, tokens.gaps != Gap.JOINED
        self.openings = set(tokens.starts[opens].tolist()) or self.openings
        confidences = probs[Label.SEGMENT]
        if self.threshold is None:
            cuts = leads & ~opens & (probs.argmax(axis=0) == Label.SEGMENT)
        else:
            cuts = leads & ~opens & (confidences > self.threshold)

        spans = self.finder.feed(tokens, probs, cuts, last) if self.knows_noise else []
        # A letterhead is a segment of its own.
        if ends := [end for start, end in spans if start in self.openings]:
            words = np.flatnonzero(leads)
            after = tokens.starts[words].searchsorted(ends)
            after = words[after[after < len(words)]]
            cuts[after] = True
            confidences[after] = 1 - probs[Label.NOISE_START, after]

        hinted = self._hinted(tokens, probs) & ~cuts
        rows = np.flatnonzero((cuts | hinted) & ~opens)
        columns = (column[rows].tolist() for column in (tokens.starts, confidences, hinted))
        return list(zip(*columns, strict=True)), spans

    def _hinted(self, tokens: Tokens, probs: Floats) -> NDArray[np.bool_]:
        """Doubtful cuts where a line has more space before it than the line above had.

        A paragraph of prose has no label, and a small network underrates this sign of one.
        """
        lines = np.flatnonzero(tokens.gaps >= Gap.LINE)
        gaps = np.concatenate([[self.line_gap], tokens.gaps[lines]])
        self.line_gap = gaps[-1]
        hinted = np.zeros(len(tokens.gaps), bool)
        if self.threshold and self.takes_hints:
            cut, noise = probs[Label.SEGMENT, lines], probs[Label.NOISE_START, lines]
            hinted[lines] = (np.diff(gaps) > 0) & (cut > self.threshold**HINT) & (noise < 0.5)
        return hinted


class Slicer:
    """Holds one document's text since the last cut, and nothing older."""

    def __init__(self, abbreviations: Abbreviations | None = None):
        self.abbreviations = abbreviations or None
        self.texts: list[str] = []
        self.noise: list[Span] = []
        self.origin, self.confidence = 0, 1.0

    def feed(self, text: str, cuts: list[Cut], noise: list[Span], last: bool) -> list[Slice]:
        """The slices that these cuts complete. `text` may run ahead of them."""
        self.texts.append(text)
        self.noise += noise
        if not (cuts or last):
            return []
        text, origin = "".join(self.texts), self.origin
        self.texts.clear()
        if last:
            cuts.append((origin + len(text), 1.0, False))
        start = origin or len(text) - len(text.lstrip())
        slices = []
        for end, confidence, hinted in cuts:
            if hinted and not _between_sentences(text, end - origin):
                continue
            inner = end - origin < len(text)
            if inner and self.abbreviations and self.abbreviations.precede(text, end - origin):
                continue
            count = bisect_left(self.noise, (end, 0))
            if raw := text[start - origin : end - origin].rstrip():
                slices.append(Slice(start, raw, self.confidence, tuple(self.noise[:count])))
            del self.noise[:count]
            start, self.confidence = end, confidence
        self.texts, self.origin = [text[start - origin :]], start
        return slices


def _between_sentences(text: str, at: int) -> bool:
    return text[at].isupper() and text[max(at - 500, 0) : at].rstrip().endswith(".")
