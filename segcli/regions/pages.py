"""Counts the pages of a text by its form feeds."""

import re
from collections import deque


class PageCounter:
    """Follows one document, and holds only the page breaks that it has not yet passed."""

    def __init__(self) -> None:
        self._breaks: deque[int] = deque()
        self._length = 0
        self._page = 1

    def add_text(self, text: str) -> None:
        """Note where the pages of the next text end."""
        self._breaks += (self._length + found.start() for found in re.finditer("\f", text))
        self._length += len(text)

    def turn_to(self, offset: int) -> int:
        """Return the page of an offset, counted from 1. Offsets must come in order."""
        while self._breaks and self._breaks[0] < offset:
            self._breaks.popleft()
            self._page += 1
        return self._page
