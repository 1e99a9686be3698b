"""Turns the cuts of a topic model into chunks that can be read alone.

Until they leave this module, slices keep the white space after them, so that they can be joined.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from segcli.core.decoders import Cuts
from segcli.core.slicing import SliceBuilder
from segcli.core.text import Slice, collapse_spaces
from segcli.core.tokens import Tokens
from segcli.core.types import Floats, Span
from segcli.document import Document
from segcli.markup.structure import Element, StructureReader, is_attached
from segcli.plan import Plan
from segcli.regions.element_splitting import ElementSplitter
from segcli.regions.segments import Fields, SegmentBuilder
from segcli.regions.separating import SeparatorBuilder

_LONGEST_MARGIN = 80


class Chunker(SliceBuilder):
    """Keeps a heading or a lead-in with what follows, and then applies the limits of length."""

    keeps_gaps = True

    def __init__(self, document: Document, plan: Plan):
        super().__init__(plan.abbreviations)
        self.options = options = plan.options
        self.reader = StructureReader(document.markup)
        self.outline = HeadingOutline()
        self.splitter = None
        if options.max_length and not options.only_noise:
            self.splitter = ElementSplitter(
                options.max_length, plan.abbreviations, options.verbatim
            )
        self._block_starts: set[int] = set()  # of the model's tokens, where a cut is safe
        self._topic: list[Slice] = []
        self._elements: list[Element] = []  # of that topic
        self._margin = ""  # what stands before the next slice on its line
        self._chunks: list[Slice] = []  # that a short one may yet join

    def add_scores(self, tokens: Tokens, cut_probs: Floats) -> None:
        """Remember where the model's blocks start, and the probability of a cut there."""
        self._block_starts.update(tokens.starts.tolist())
        if self.splitter:
            self.splitter.add(tokens, cut_probs)

    def add(self, text: str, cuts: Cuts, noise: list[Span], is_last: bool) -> list[Slice]:
        """Return the chunks that these cuts complete."""
        if not (self._origin or self._texts):
            self._margin = _last_line(text[: len(text) - len(text.lstrip())])
        chunks: list[Slice] = []
        for piece in super().add(text, cuts, noise, is_last):
            chunks += self._add_piece(piece)
        if is_last and self._topic:
            chunks += self._release(len(self._elements), 1.0)
        if self.options.min_length:
            chunks = list(self._join_short(chunks, is_last))
        return [chunk._replace(raw=chunk.raw.rstrip()) for chunk in chunks]

    def _add_piece(self, piece: Slice) -> list[Slice]:
        """Keep, move or drop the cut before a slice, and return the chunks that end there."""
        found = self.reader.elements(self._margin + piece.raw, piece.start - len(self._margin))
        elements = [element for element in found if element.end > piece.start]
        elements[0] = elements[0]._replace(start=piece.start)
        self._margin = _last_line(self._margin + piece.raw)
        self.outline.add(elements)
        chunks = []
        if self._topic and not is_attached(self._elements[-1], elements[0]):
            chunks = self._release(len(self._elements), piece.confidence)
        elif count := self._count_before_headings():
            chunks = self._release(count, piece.confidence)
        self._topic.append(piece)
        self._elements += elements
        return chunks

    def _count_before_headings(self) -> int:
        """Return how many elements precede the headings that end the topic, if a cut fits there."""
        first = len(self._elements)
        while first and self._elements[first - 1].kind in ("heading", "label"):
            first -= 1
        is_inside = 0 < first < len(self._elements)
        return first if is_inside and self._elements[first].start in self._block_starts else 0

    def _release(self, count: int, confidence: float) -> list[Slice]:
        """Return the chunks of the first `count` elements, and keep the rest as the next topic."""
        topic = _joined(self._topic)
        elements, self._elements = self._elements[:count], self._elements[count:]
        self._topic = []
        if self._elements:
            cut = self._elements[0].start
            self._topic = [_part(topic, cut, _end(topic), confidence)]
            topic = _part(topic, topic.start, cut, topic.confidence)
        self._block_starts.difference_update(range(topic.start, _end(topic)))
        if not self.splitter:
            return [topic]
        self.splitter.elements = elements
        parts = list(self.splitter.split(topic._replace(raw=topic.raw.rstrip())))
        spans = pairwise([*(part.start for part in parts), _end(topic)])
        return [
            _part(topic, start, end, part.confidence)
            for part, (start, end) in zip(parts, spans, strict=True)
        ]

    def _join_short(self, chunks: list[Slice], is_last: bool) -> Iterator[Slice]:
        """Yield the chunks that are settled, with each short one joined to a neighbour."""
        held = self._chunks
        for chunk in chunks:
            held.append(chunk)
            if len(held) > 1:
                self._join_if_short(len(held) - 2)
            while len(held) > 2:
                yield held.pop(0)
        if is_last and held:
            self._join_if_short(len(held) - 1)
            yield from held

    def _join_if_short(self, index: int) -> None:
        """Remove the weaker of the cuts around a short chunk, if --max-length allows either."""
        held = self._chunks
        if self._length(held[index]) >= (self.options.min_length or 0):
            return
        cuts = [n for n in (index + 1, index) if 0 < n < len(held)]
        cuts.sort(key=lambda n: (self.outline.has_heading_at(held[n].start), held[n].confidence))
        for n in cuts:
            both = _joined(held[n - 1 : n + 1])
            if not self.options.max_length or self._length(both) <= self.options.max_length:
                held[n - 1 : n + 1] = [both]
                return

    def _length(self, chunk: Slice) -> int:
        """Return the length of a chunk's text as it is printed."""
        return len(chunk.raw.rstrip() if self.options.verbatim else collapse_spaces(chunk.raw))


class HeadingOutline:
    """Follows the headings of one document."""

    def __init__(self) -> None:
        self._open: list[Element] = []
        self._run_start: int | None = None  # of the headings in a row that were read last
        self._titles: dict[int, tuple[str, ...]] = {}  # by the offset from which they hold
        self._starts: deque[int] = deque()
        self._current: tuple[str, ...] = ()

    def add(self, elements: Iterable[Element]) -> None:
        """Take the next elements. Headings in a row all hold from the start of the first."""
        for element in elements:
            if element.kind not in ("heading", "label"):
                self._run_start = None
                continue
            if self._run_start is None:
                self._run_start = element.start
                self._starts.append(element.start)
            if element.kind == "heading":
                self._open = [above for above in self._open if above.level < element.level]
                self._open.append(element)
            self._titles[self._run_start] = tuple(heading.title for heading in self._open)

    def has_heading_at(self, offset: int) -> bool:
        """Tell whether headings start at an offset that `titles_at` has not reached."""
        return offset in self._titles

    def titles_at(self, offset: int) -> tuple[str, ...]:
        """Return the headings that hold at an offset, outermost first. Offsets come in order."""
        while self._starts and self._starts[0] <= offset:
            self._current = self._titles.pop(self._starts.popleft())
        return self._current


class TopicBuilder(SegmentBuilder):
    """Builds a segment of each chunk, with the headings above it."""

    slicer: Chunker

    def __init__(self, document: Document, plan: Plan):
        super().__init__(document, plan)
        self.slicer = Chunker(document, plan)
        self.splitter = None  # the chunker has its own

    def add_scores(self, tokens: Tokens, rows: Floats, cut_probs: Floats) -> None:
        """Pass the blocks and their probabilities to the chunker too."""
        super().add_scores(tokens, rows, cut_probs)
        self.slicer.add_scores(tokens, cut_probs)

    def annotate(self, slices: list[Slice], is_last: bool) -> Iterable[tuple[Slice, str, Fields]]:
        """Yield each chunk with its text and its headings."""
        for chunk in slices:
            headings = self.slicer.outline.titles_at(chunk.start)
            yield chunk, self.joiner.read(chunk.raw), {"headings": headings}


class TopicSeparatorBuilder(SeparatorBuilder, TopicBuilder):
    """Puts a separator before each chunk."""


def _last_line(text: str) -> str:
    """Return the end of what follows the last line break of a text."""
    return text[max(text.rfind("\n"), text.rfind("\r")) + 1 :][-_LONGEST_MARGIN:]


def _end(piece: Slice) -> int:
    return piece.start + len(piece.raw)


def _joined(pieces: list[Slice]) -> Slice:
    """Return one slice for several in a row."""
    noise = tuple(chain.from_iterable(piece.noise for piece in pieces))
    return pieces[0]._replace(raw="".join(piece.raw for piece in pieces), noise=noise)


def _part(whole: Slice, start: int, end: int, confidence: float) -> Slice:
    """Return the part of a slice between two offsets of the document."""
    clipped = ((max(first, start), min(last, end)) for first, last in whole.noise)
    noise = tuple((first, last) for first, last in clipped if first < last)
    return Slice(start, whole.raw[start - whole.start : end - whole.start], confidence, noise)
