"""Leaves spans out of a text, and maps offsets in what remains back to the whole."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from segcli.core.text import outside
from segcli.core.types import Span


class Omission:
    """A text without some spans, which are in order and apart."""

    def __init__(self, text: str, spans: Iterable[Span]):
        gaps = [_with_space(text, start, end) for start, end in spans]
        self.rest = "".join(outside(text, 0, gaps))
        self._places: list[int] = []  # of the gaps, in the rest
        self._totals = [0]  # the characters left out before each gap, and in all
        for start, end in gaps:
            self._places.append(start - self._totals[-1])
            self._totals.append(self._totals[-1] + end - start)

    def restore(self, span: Span) -> Span:
        """Return where a span of the rest lies in the whole text."""
        start, end = span
        before_start = self._totals[bisect_right(self._places, start)]
        before_end = self._totals[bisect_left(self._places, end)]
        return start + before_start, end + before_end


def _with_space(text: str, start: int, end: int) -> Span:
    """Widen a whole line by its end, and words before punctuation by the space before them."""
    before = text[start - 1 : start]
    after = text[end : end + 1]
    if before in ("", "\n") and after == "\n":
        return start, end + 1
    if before == " " and after in (",", ".", ";", ":"):
        return start - 1, end
    return start, end
