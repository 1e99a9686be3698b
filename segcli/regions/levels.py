"""Joins the provisions of an article, or of a paragraph, into one segment."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, pairwise

from segcli.core.types import Span
from segcli.legal.nesting import is_provision, quotation_depth
from segcli.regions.labels import token_labels
from segcli.segment import Level, Segment


class LevelJoiner:
    """Follows one document, and holds its segments until their article or paragraph ends."""

    def __init__(self, level: Level, max_length: int | None, is_verbatim: bool = False):
        self.is_verbatim = is_verbatim
        self.level = level
        self.max_length = max_length
        self._root: tuple[str, ...] = ()  # the path of the article or paragraph that is open
        self._held: list[Segment] = []
        self._length = 0  # of the held segments, once joined
        self._count = 0
        self._source = ""  # for --verbatim, the input from the first held segment on
        self._origin = 0

    def add_text(self, text: str) -> None:
        """Keep the input, if the white space between segments is to be printed as it is."""
        if not self.is_verbatim:
            return
        origin = self._held[0].start if self._held else self._origin
        self._source = self._source[origin - self._origin :] + text
        self._origin = origin

    def _gap(self, before: Segment, after: Segment) -> str:
        """Return the space between two segments' texts, which is none if they touch."""
        if before.end == after.start:
            return ""
        gap = self._source[before.end - self._origin : after.start - self._origin]
        if not self.is_verbatim:
            return " "
        return gap[: len(gap) - len(gap.lstrip())] or " "  # what was dropped there stays out

    def feed(self, segments: Iterable[Segment], is_last: bool) -> Iterator[Segment]:
        """Yield the joined segments that these complete."""
        for segment in segments:
            if not self._continues(segment):
                yield from self._release(len(self._held))
                self._root = self._root_of(segment)
            self._hold(segment)
            while self.max_length and self._length > self.max_length and len(self._held) > 1:
                yield from self._release(_best_cut(self._held))
        if is_last:
            yield from self._release(len(self._held))

    def _continues(self, segment: Segment) -> bool:
        """Tell whether a segment lies inside the open article or paragraph."""
        root = self._root
        if not root or (segment.path or ())[: len(root)] != root:
            return False
        if (segment.act, segment.section) != (self._held[-1].act, self._held[-1].section):
            return False
        is_repeat = is_provision(segment) and segment.path == root
        return not is_repeat and not self._opens_paragraph(segment)

    def _opens_paragraph(self, segment: Segment) -> bool:
        """Tell whether a segment is one of the law's own paragraphs, and those stand alone."""
        is_paragraph = self.level == segment.kind == "paragraph"
        return is_paragraph and len(segment.path or ()) <= 2 and not quotation_depth(segment)

    def _root_of(self, segment: Segment) -> tuple[str, ...]:
        """Return the path that a segment shares with all that may join it."""
        path = segment.path or ()
        return path if self._opens_paragraph(segment) else path[:1]

    def _hold(self, segment: Segment) -> None:
        if self._held:
            self._length += len(self._gap(self._held[-1], segment))
        self._length += len(segment.text)
        self._held.append(segment)

    def _release(self, count: int) -> Iterator[Segment]:
        """Yield the first `count` held segments as one, if there are any."""
        done, rest = self._held[:count], self._held[count:]
        self._held = []
        self._length = 0
        for segment in rest:
            self._hold(segment)
        if done:
            yield _joined(done, [self._gap(*pair) for pair in pairwise(done)], self._count)
            self._count += 1


def _best_cut(segments: list[Segment]) -> int:
    """Return the index of the last of the outermost provisions, the first segment aside."""
    return min(reversed(range(1, len(segments))), key=lambda index: _depth(segments[index]))


def _depth(segment: Segment) -> int:
    """Return how deep a segment lies. One with no label is inside the provision of its path."""
    return len(segment.path or ()) + (not is_provision(segment))


def _joined(segments: list[Segment], gaps: list[str], index: int) -> Segment:
    """Return one segment that spans them all, with the place in the outline of the first."""
    first = segments[0]
    texts = [first.text]
    text_noise = list(first.text_noise)
    length = len(first.text)
    for gap, segment in zip(gaps, segments[1:], strict=True):
        length += len(gap)
        text_noise += [(start + length, end + length) for start, end in segment.text_noise]
        texts += [gap, segment.text]
        length += len(segment.text)
    noise: tuple[Span, ...] = tuple(chain.from_iterable(part.noise or () for part in segments))
    tokens = tuple(chain.from_iterable(part.tokens or () for part in segments))
    logits = tuple(chain.from_iterable(part.logits or () for part in segments))
    return replace(
        first,
        index=index,
        end=segments[-1].end,
        text="".join(texts),
        struck=all(part.struck for part in segments),
        noise=noise,
        text_noise=tuple(text_noise),
        tokens=None if first.tokens is None else tokens,
        labels=None if first.labels is None else token_labels(tokens, noise),
        logits=None if first.logits is None else logits,
    )
