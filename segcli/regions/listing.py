"""Lists the noise that --remove-noise would drop."""

import re
from collections import deque
from collections.abc import Iterator

from segcli.core.text import Slice, collapse_spaces
from segcli.document import Document
from segcli.segment import Segment


class NoiseLister:
    """Follows one document, and makes a segment of each stretch of its noise."""

    def __init__(self, document: Document, longest_removed: int):
        self.document = document
        self.longest_removed = longest_removed
        self._page_breaks: deque[int] = deque()  # those after the last slice
        self._length = 0
        self._page = 1
        self._count = 0

    def add_text(self, text: str) -> None:
        """Note where the pages of the next text end."""
        self._page_breaks += (self._length + found.start() for found in re.finditer("\f", text))
        self._length += len(text)

    def stretches(self, piece: Slice) -> Iterator[Segment]:
        """Yield the stretches of a slice that are short enough to go. Slices come in order."""
        for start, end in piece.noise:
            text = collapse_spaces(piece.raw[start - piece.start : end - piece.start])
            if not 0 < len(text) - text.count(" ") <= self.longest_removed:
                continue
            self._turn_to(start)
            yield Segment(
                source=self.document.source,
                index=self._count,
                start=start,
                end=end,
                text=text,
                confidence=1.0,
                id=self.document.id,
                page=self._page,
            )
            self._count += 1
        self._turn_to(piece.start + len(piece.raw))

    def _turn_to(self, offset: int) -> None:
        """Count the pages that end before an offset."""
        while self._page_breaks and self._page_breaks[0] < offset:
            self._page_breaks.popleft()
            self._page += 1
