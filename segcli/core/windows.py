"""Moving windows over the tokens of a document that is still being read."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from segcli.core.pieces import pieces
from segcli.core.tokens import Ints, Tokens, concatenate
from segcli.errors import OptionError

Tokenizer = Callable[[str, bool], Tokens]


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


def windows(
    chunks: Iterable[str], tokenize: Tokenizer, size: int, shift: int
) -> Iterator[Window | None]:
    """Windows start at multiples of `shift`, and the last may be short. None marks a pause."""
    held, unsent, offset, first = None, [], 0, True
    for piece in pieces(chunks):
        if not piece:
            yield None
            continue
        tokens = tokenize(piece, first)
        tokens = tokens._replace(starts=tokens.starts + offset, ends=tokens.ends + offset)
        held = tokens if held is None else concatenate([held, tokens])
        unsent.append(piece)
        offset, first = offset + len(piece), first and not len(tokens.ids)
        while len(held.ids) > size:
            yield Window(held.ids[:size], held.take(slice(shift)), _drain(unsent), last=False)
            held = held.take(slice(shift, None))
    if held is not None:
        yield Window(held.ids, held, _drain(unsent), last=True)


def _drain(texts: list[str]) -> str:
    text = "".join(texts)
    texts.clear()
    return text
