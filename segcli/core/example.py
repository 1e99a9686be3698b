"""A document whose segments are known."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from segcli.core.cuts import Slice
from segcli.core.noise import Span

Line = tuple[str, tuple[Span, ...]]  # a segment's text, and the noise in it


@dataclass(frozen=True)
class Example:
    """Offsets count code points of `text`."""

    text: str
    starts: list[int]
    noise: list[Span] | None = None  # None: it does not say where noise is, or is not
    optional: list[Span] = field(default_factory=list)  # where a cut is neither right nor wrong
    until: int | None = None  # the labels hold below this offset only
    name: str = ""

    @classmethod
    def from_lines(cls, lines: Iterable[Line], name: str = "") -> "Example":
        """Joined by spaces, since line breaks would give the cuts away."""
        texts, starts, noise, offset = [], [], [], 0
        for text, spans in lines:
            noise += [(offset + start, offset + end) for start, end in spans]
            texts.append(text)
            starts.append(offset)
            offset += len(text) + 1
        return cls(" ".join(texts), starts, noise or None, name=name)

    def slices(self) -> Iterator[Slice]:
        spans = sorted(self.noise or [], reverse=True)
        for start, end in pairwise(sorted({0, *self.starts, len(self.text)})):
            inside = []
            while spans and spans[-1][0] < end:
                first, last = spans.pop()
                inside.append((first, min(last, end)))
                spans += [(end, last)] if last > end else []
            if self.text[start:end].strip():
                yield Slice(start, self.text[start:end], 1.0, tuple(inside))
