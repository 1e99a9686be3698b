"""Slices running text at its cuts."""

from bisect import bisect_left

from segcli.core.breaks import Abbreviations
from segcli.core.decoders import Cuts
from segcli.core.text import Slice
from segcli.core.types import Span


class SliceBuilder:
    """Holds one document's text since the last cut, and nothing older."""

    keeps_gaps = False  # whether a slice keeps the white space after it

    def __init__(self, abbreviations: Abbreviations | None = None):
        self.abbreviations = abbreviations or None
        self._texts: list[str] = []
        self._noise: list[Span] = []
        self._origin = 0  # the offset of the held text
        self._confidence = 1.0  # of the cut there

    def add(self, text: str, cuts: Cuts, noise: list[Span], is_last: bool) -> list[Slice]:
        """Return the slices that these cuts complete. `text` may run ahead of them."""
        self._texts.append(text)
        self._noise += noise
        if not (cuts.offsets or is_last):
            return []
        text = "".join(self._texts)
        self._texts.clear()
        origin = self._origin
        ends = self._allowed(text, cuts)
        if is_last:
            ends.append((origin + len(text), 1.0))
        start = origin or len(text) - len(text.lstrip())
        slices = []
        for end, confidence in ends:
            raw = text[start - origin : end - origin]
            if not self.keeps_gaps or raw.isspace():
                raw = raw.rstrip()
            inside = self._take_noise(end) if self._noise and self._noise[0][0] < end else ()
            if raw:
                slices.append(Slice(start, raw, self._confidence, inside))
            start = end
            self._confidence = confidence
        self._texts.append(text[start - origin :])
        self._origin = start
        return slices

    def _allowed(self, text: str, cuts: Cuts) -> list[tuple[int, float]]:
        """Return the offset and confidence of each cut that the text around it allows."""
        origin = self._origin
        return [
            (offset, confidence)
            for offset, confidence, is_hinted in zip(*cuts, strict=True)
            if not (is_hinted and not _is_between_sentences(text, offset - origin))
            and not (self.abbreviations and self.abbreviations.precede(text, offset - origin))
        ]

    def _take_noise(self, end: int) -> tuple[Span, ...]:
        """Remove and return the held spans of noise that start before `end`."""
        count = bisect_left(self._noise, (end, 0))
        taken = tuple(self._noise[:count])
        del self._noise[:count]
        return taken


def _is_between_sentences(text: str, at: int) -> bool:
    return text[at].isupper() and text[max(at - 500, 0) : at].rstrip().endswith(".")
