"""Lists the noise that --remove-noise would drop."""

from collections.abc import Iterator

from segcli.core.text import Slice, collapse_spaces
from segcli.document import Document
from segcli.legal.noise import is_removed
from segcli.regions.pages import PageCounter
from segcli.segment import Segment


class NoiseLister:
    """Follows one document, and makes a segment of each stretch of its noise."""

    def __init__(self, document: Document, longest_removed: int):
        self.document = document
        self.longest_removed = longest_removed
        self.pages = PageCounter()
        self._count = 0

    def stretches(self, piece: Slice) -> Iterator[Segment]:
        """Yield the stretches of a slice that are short enough to go. Slices come in order."""
        for start, end in piece.noise:
            text = collapse_spaces(piece.raw[start - piece.start : end - piece.start])
            if not (text and is_removed(text, self.longest_removed)):
                continue
            yield Segment(
                source=self.document.source,
                index=self._count,
                start=start,
                end=end,
                text=text,
                confidence=1.0,
                id=self.document.id,
                page=self.pages.turn_to(start),
            )
            self._count += 1
        self.pages.turn_to(piece.start + len(piece.raw))
