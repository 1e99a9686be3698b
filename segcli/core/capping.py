"""Cuts the slices of running text that are too long, at the likeliest places left in them."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np

from segcli.core.breaks import Abbreviations, Places, likely
from segcli.core.labels import Label
from segcli.core.text import Slice
from segcli.core.tokens import Gap, Tokens
from segcli.core.types import Floats

# Before a word, or between two Chinese characters, but never before a closing mark.
_PLACE = re.compile(r"(?<=\s)\S|(?<=[\u3000-\u9fff！，：；？])[\u3040-\u9fff]")
_STOP = re.compile(r"[.?!;。？！；][”’\")]?\s*+")
_PART = r"(?:.[\u0300-\u036f]*+){{1,{}}}"
_NO_WIDTH = re.compile(r"(?<=\s)\s+|[\u0300-\u036f]+")
BLOCK = 2**16  # characters in which cuts are chosen together


class Capper:
    def __init__(self, cap: int, abbreviations: Abbreviations):
        self.cap, self.abbreviations = cap, abbreviations
        self.starts = array("q")  # of the words not yet in a slice
        self.probs = array("d")  # of a cut before each

    def feed(self, tokens: Tokens, probs: Floats) -> None:
        words = tokens.gaps != Gap.JOINED
        self.starts.extend(tokens.starts[words].tolist())
        self.probs.extend(probs[Label.SEGMENT, words].tolist())

    def split(self, piece: Slice) -> Iterator[Slice]:
        """Slices come in order. Lengths are those of the text that is printed."""
        start, raw, _, _ = piece
        if len(raw) <= self.cap:
            yield piece
        else:
            yield from self._parts(piece)
        used = bisect_left(self.starts, start + len(raw))
        del self.starts[:used]
        del self.probs[:used]

    def _parts(self, piece: Slice) -> Iterator[Slice]:
        """Yield the parts of a slice that is too long."""
        start, raw, confidence, noise = piece
        cuts = chain([(0, confidence)], self._cuts_in_blocks(start, raw), [(len(raw), 0.0)])
        for (begin, chance), (end, _) in pairwise(cuts):
            text, at = raw[begin:end].rstrip(), start + begin
            spans = ((max(a, at), min(b, at + len(text))) for a, b in noise)
            inside = tuple((a, b) for a, b in spans if a < b)
            yield Slice(at, text, chance, inside)

    def _cuts_in_blocks(self, start: int, raw: str) -> Iterator[tuple[int, float]]:
        """Yield each cut and its chance, a block at a time, which bounds the memory."""
        begin = 0
        size = BLOCK
        while True:
            probs = self._chances_in(start + begin, min(size, len(raw) - begin))
            cuts = self._cuts(raw[begin : begin + size], probs)
            is_last = begin + size >= len(raw)
            if not is_last:
                cuts = cuts[:-1]  # the last one depends on where the block ends
            for cut in cuts:
                yield begin + cut, probs.get(cut, 0.0)
            if is_last:
                return
            if cuts:
                begin += cuts[-1]
            else:
                size *= 2

    def _chances_in(self, start: int, size: int) -> dict[int, float]:
        """Return the chance of a cut before each word of a span, by its offset in the span."""
        first = bisect_left(self.starts, start)
        last = bisect_left(self.starts, start + size)
        return {self.starts[row] - start: self.probs[row] for row in range(first, last)}

    def _cuts(self, raw: str, probs: dict[int, float]) -> list[int]:
        places = {found.start(): 0.0 for found in _PLACE.finditer(raw)}
        # A model of stretches says nothing of the places inside them.
        places |= {found.end(): 1e-12 for found in _STOP.finditer(raw) if found.end() in places}
        places |= {at: chance for at, chance in probs.items() if at in places}
        # The cap is hard. Failing all else it cuts after an abbreviation, then inside a word.
        if self.abbreviations:
            places |= {at: -1.0 for at in places if self.abbreviations.precede(raw, at)}
        for start, end in pairwise([0, *places, len(raw)]):
            if end - start > self.cap and len(word := raw[start:end].rstrip()) > self.cap:
                parts = list(re.finditer(_PART.format(self.cap), word))
                places |= {start + part.start(): -2.0 for part in parts[1:]}
        inner = sorted(places)
        widths = np.ones(len(raw), np.int64)
        for found in _NO_WIDTH.finditer(raw):
            widths[slice(*found.span())] = 0
        right = np.append(0, np.cumsum(widths))[[0, *inner, len(raw)]]
        left = right - [0, *(raw[at - 1].isspace() for at in inner), 0]
        forced = np.array([True, *[False] * len(inner), True])
        likelihoods = np.array([1, *(places[at] for at in inner), 1])
        chosen = likely(Places(left, right, right * 0, forced, likelihoods), 1, self.cap)
        return [at for at, is_cut in zip(inner, chosen[1:-1], strict=True) if is_cut]
