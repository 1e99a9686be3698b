"""Running text, which the model reads as it is laid out, line breaks and all."""

from collections import deque
from collections.abc import Iterable, Iterator

from segcli.core.decoders import Decoder
from segcli.core.pause import PAUSE, Pause
from segcli.core.pooling import probabilities
from segcli.core.streams import TokenizedText
from segcli.core.tokens import Tokens, concatenate, tokenize
from segcli.core.types import Floats, Ints
from segcli.document import Result
from segcli.regions.base import Region
from segcli.regions.segments import SegmentBuilder

_NO_TOKENS = tokenize("")


class TextRegion(Region):
    """A whole document as one sequence, which is decoded while it is still being read."""

    def __init__(
        self, pieces: Iterable[TokenizedText | Pause], decoder: Decoder, builder: SegmentBuilder
    ):
        self.plan = builder.plan
        self.pieces = pieces
        self.decoder = decoder
        self.builder = builder
        self._waiting: deque[TokenizedText] = deque()  # read, and not yet scored

    def sequences(self) -> Iterable[Iterable[Ints | Pause]]:
        """Return the token ids of the whole text as one lazy sequence."""
        return [self._ids()]

    def decode(self, rows: Floats, is_last: bool) -> Iterable[Result]:
        """Find the cuts in the next rows, and return the results that they complete."""
        text, tokens = self._take(len(rows))
        boundaries = self.decoder.decode(tokens, probabilities(rows), is_last)
        self.builder.add_scores(tokens, rows, boundaries.cut_probs)
        self.builder.decoded = boundaries.decoded
        return self.builder.add_text(text, boundaries.cuts, boundaries.noise, is_last)

    def pause(self) -> Iterable[Result]:
        has_pages = any("\f" in piece.text for piece in self._waiting)
        return () if has_pages else self.builder.pause()

    def _ids(self) -> Iterator[Ints | Pause]:
        for piece in self.pieces:
            if piece is PAUSE:
                yield PAUSE
            else:
                self._waiting.append(piece)
                yield piece.tokens.ids

    def _take(self, count: int) -> tuple[str, Tokens]:
        """Remove the next `count` tokens from those that wait, and return them with their text."""
        texts = []
        parts = []
        while self._waiting:
            text, tokens = self._waiting.popleft()
            texts.append(text)
            parts.append(tokens.take(slice(count)))
            if len(tokens.ids) > count:
                self._waiting.appendleft(TokenizedText("", tokens.take(slice(count, None))))
                break
            count -= len(tokens.ids)
        return "".join(texts), concatenate(parts or [_NO_TOKENS])
