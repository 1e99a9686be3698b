"""Moving windows over the tokens of a document that is still being read."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from segcli.core.pieces import pieces
from segcli.core.tokens import Gap, Tokens, concatenate
from segcli.core.types import Ints
from segcli.errors import OptionError

Tokenizer = Callable[[str, bool], Tokens]
Read = tuple[str, Tokens | None]  # a piece of a text with its tokens, or a pause
Frame = tuple[Sequence[int], Sequence[int]]


class Window(NamedTuple):
    ids: Ints
    settled: Tokens  # its tokens that no later window covers
    text: str  # what was read since the window before
    last: bool


def shift_in_tokens(shift: int | float, size: int) -> int:
    """An int is a count and a float a share of the window: 0.25 of 512 is 128."""
    if not (0 < shift <= 1 if isinstance(shift, float) else shift > 0):
        raise OptionError("shift must be a count of tokens, or a fraction above 0 and up to 1.0")
    return math.ceil(size * shift) if isinstance(shift, float) else min(shift, size)


def windows(read: Iterable[Read], size: int, shift: int) -> Iterator[Window | None]:
    """Windows start at multiples of `shift`, and the last may be short. None marks a pause."""
    held, unsent = None, []
    for piece, tokens in read:
        if tokens is None:
            yield None
            continue
        held = tokens if held is None else concatenate([held, tokens])
        unsent.append(piece)
        while len(held.ids) > size:
            yield Window(held.ids[:size], held.take(slice(shift)), _drain(unsent), last=False)
            held = held.take(slice(shift, None))
    if held is not None:
        yield Window(held.ids, held, _drain(unsent), last=True)


def all_tokens(text: str, tokenize: Tokenizer) -> Tokens:
    """Of a text that starts with white space, as if it went on from another."""
    return concatenate([t for _, t in tokenized([text], tokenize, ((), ()), False) if t])


def framed(ids: Ints, frame: Frame) -> Ints:
    if not (frame[0] or frame[1]):
        return ids
    before, after = (_special(side, 0).ids for side in frame)
    return np.concatenate([before, ids, after])


def tokenized(
    chunks: Iterable[str], tokenize: Tokenizer, frame: Frame = ((), ()), first: bool = True
) -> Iterator[Read]:
    """`frame` has the ids of special tokens to put before and after the whole document."""
    offset = 0
    if frame[0]:
        yield "", _special(frame[0], 0)
    for piece in pieces(chunks):
        if not piece:
            yield "", None
            continue
        tokens = tokenize(piece, first)
        yield piece, tokens._replace(starts=tokens.starts + offset, ends=tokens.ends + offset)
        offset, first = offset + len(piece), first and not len(tokens.ids)
    if frame[1]:
        yield "", _special(frame[1], offset)


def _special(ids: Sequence[int], offset: int) -> Tokens:
    places = np.full(len(ids), offset)
    rows = np.array([(i, 0) for i in ids], np.int64).reshape(-1, 2)
    return Tokens(places, places, np.full(len(ids), Gap.JOINED), rows)


def _drain(texts: list[str]) -> str:
    text = "".join(texts)
    texts.clear()
    return text
