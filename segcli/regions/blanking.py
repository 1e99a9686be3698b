"""Hides noise from a model that does not know it, and shows it again to the builder of segments."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from segcli.core.pause import PAUSE, Chunks, Pause
from segcli.core.streams import LONGEST_PIECE
from segcli.core.text import BLANK_LINE, replace_spans
from segcli.core.types import Span
from segcli.document import Event, Failed
from segcli.segment import Segment

_STOPS = ".!?:;。！？"


class NoiseBlanker:
    """Puts white space in place of a document's noise, so that all offsets stay as they are."""

    def __init__(self, provisions: Callable[[Chunks], Iterable[Event]]):
        """`provisions` is the earlier stage, whose segments say where the noise is."""
        self.provisions = provisions
        self._read: list[str] = []  # by that stage, and not yet blanked
        self._blanked_to = 0
        self._texts: deque[str] = deque()  # as they were, until they are restored
        self._noise: deque[Span] = deque()
        self._restored_to = 0

    def blanked(self, chunks: Chunks) -> Iterator[str | Pause]:
        """Yield the text without its noise."""
        noise: list[Span] = []
        ready = 0
        for event in self.provisions(self._recorded(chunks)):
            if isinstance(event, Failed):
                raise event.error
            if isinstance(event, Segment):
                ready = event.start
                noise += event.noise or ()
            if event is PAUSE or ready - self._blanked_to > LONGEST_PIECE:
                yield self._blank(ready, [span for span in noise if span[0] < ready])
                noise = [span for span in noise if span[0] >= ready]
            if event is PAUSE:
                yield PAUSE
        yield self._blank(None, noise)

    def restore(self, length: int) -> tuple[str, list[Span]]:
        """Return the next `length` characters as they were, and the noise that starts in them."""
        self._restored_to += length
        parts = []
        while length:
            text = self._texts.popleft()
            parts.append(text[:length])
            if len(text) > length:
                self._texts.appendleft(text[length:])
            length -= len(parts[-1])
        noise = []
        while self._noise and self._noise[0][0] < self._restored_to:
            noise.append(self._noise.popleft())
        return "".join(parts), noise

    def _recorded(self, chunks: Chunks) -> Iterator[str | Pause]:
        """Pass the chunks on, and keep their text."""
        for chunk in chunks:
            if chunk is not PAUSE:
                self._read.append(chunk)
            yield chunk

    def _blank(self, end: int | None, noise: list[Span]) -> str:
        """Return the text up to an offset, or all of it, with this noise blanked."""
        origin = self._blanked_to
        held = "".join(self._read)
        text = held if end is None else held[: end - origin]
        self._read = [held[len(text) :]]
        self._blanked_to += len(text)
        if text:
            self._texts.append(text)
        self._noise += noise
        gaps = (_gap(text, start - origin, stop - origin) for start, stop in noise)
        return replace_spans(text, gaps)


def _gap(text: str, start: int, end: int) -> tuple[int, int, str]:
    """Return a stretch with the white space around it, and as much white space to put there.

    A page break in a sentence becomes spaces. After a sentence, the break in the layout stays.
    """
    first = start
    while first and text[first - 1].isspace():
        first -= 1
    last = end
    while last < len(text) and text[last].isspace():
        last += 1
    spaces = text[first:start] + "." + text[end:last]
    breaks = ""
    if first and text[first - 1] in _STOPS:
        breaks = "\n\n" if BLANK_LINE.search(spaces) else "\n" if "\n" in spaces else ""
    return first, last, breaks.rjust(last - first)
