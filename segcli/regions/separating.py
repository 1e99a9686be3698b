"""Builds a reflow that shows each cut as a separator line, and changes nothing else."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from segcli.core.decoders import Cuts
from segcli.core.pause import PAUSE, Chunks, Pause
from segcli.core.text import Slice, replace_spans
from segcli.core.types import Span
from segcli.document import Document, Result
from segcli.markup.separators import LONGEST_SEPARATOR, NEWLINE, SEPARATOR, SEPARATORS
from segcli.plan import Plan
from segcli.regions.segments import SegmentBuilder
from segcli.segment import Reflowed

_BEFORE_BLANK_LINE = re.compile(rf"{NEWLINE}(?=[ \t]*[\r\n])")
_NEWLINE = re.compile(NEWLINE)


class SeparatorBuilder(SegmentBuilder):
    """Puts a separator before each segment. The model does not see those that are there already.

    Taking one out undoes exactly what putting it in did, so a second run changes nothing.
    All offsets count the text without them.
    """

    def __init__(self, document: Document, plan: Plan):
        super().__init__(document, plan)
        self.separator = SEPARATORS[document.markup or "text"]
        self._hidden: deque[tuple[int, str]] = deque()  # each one's offset and text
        self._visible_length = 0
        self._texts: list[str] = []  # since the end of the last segment
        self._origin = 0
        self._newline = "\n"

    def hide_separators(self, chunks: Chunks) -> Iterator[str | Pause]:
        """Yield the text without its separators, and remember where they stood."""
        held = ""
        for chunk in chunks:
            if chunk is PAUSE:
                yield PAUSE
                continue
            held += chunk
            # A separator may be cut in two by the end of a chunk.
            visible, held = self._hide(held, max(len(held) - LONGEST_SEPARATOR, 0))
            yield visible
        yield self._hide(held, len(held))[0]

    def add_text(self, text: str, cuts: Cuts, noise: list[Span], is_last: bool) -> Iterable[Result]:
        """Return the document up to the end of the last complete segment, with its separators."""
        self._texts.append(text)
        slices = self.slicer.add(text, cuts, noise, is_last)
        if self.splitter:
            slices = [piece for whole in slices for piece in self.splitter.split(whole)]
        if not (slices or is_last):
            return ()
        text = "".join(self._texts)
        if found := _NEWLINE.search(text):
            self._newline = found[0]
        origin = self._origin
        insertions = list(self._insertions(text, slices))
        if is_last:
            insertions += self._hidden
            self._origin = origin + len(text)
        self._texts = [text[self._origin - origin :]]
        edits = [(at - origin, at - origin, new) for at, new in insertions]
        return [Reflowed(replace_spans(text[: self._origin - origin], edits))]

    def _hide(self, text: str, limit: int) -> tuple[str, str]:
        """Return the text up to `limit` without the separators that start there, and the rest."""
        parts = []
        start = 0
        for found in SEPARATOR.finditer(text):
            if found.start() >= limit:
                break
            parts.append(text[start : found.start()])
            self._visible_length += len(parts[-1])
            self._hidden.append((self._visible_length, found[0]))
            start = found.end()
        end = max(limit, start)
        self._visible_length += end - start
        return "".join([*parts, text[start:end]]), text[end:]

    def _insertions(self, text: str, slices: list[Slice]) -> Iterator[tuple[int, str]]:
        """Yield the old and the new separators up to the end of these slices, and move on to it."""
        origin = self._origin
        for piece in slices:
            gap_start = self._origin
            old = self._take_hidden(piece.start + 1)
            yield from old
            # With no confidence, it is a cut that --max-length made inside a paragraph.
            if gap_start and piece.confidence and not old:
                gap = text[gap_start - origin : piece.start - origin]
                found = _BEFORE_BLANK_LINE.search(gap) or _NEWLINE.search(gap)
                at = gap_start + found.end() if found else piece.start
                yield at, self._newline + self.separator + self._newline
            self._origin = piece.start + len(piece.raw)
            yield from self._take_hidden(self._origin)

    def _take_hidden(self, end: int) -> list[tuple[int, str]]:
        """Remove and return the hidden separators that stood before an offset."""
        taken = []
        while self._hidden and self._hidden[0][0] < end:
            taken.append(self._hidden.popleft())
        return taken
