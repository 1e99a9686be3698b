"""Slides a window over a sequence of token ids that may still be arriving."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from segcli.core.pause import PAUSE, Pause
from segcli.core.types import Ints
from segcli.errors import OptionError

Frame = tuple[Sequence[int], Sequence[int]]  # special ids before and after, such as [CLS] and [SEP]
NO_FRAME: Frame = (), ()


class Window(NamedTuple):
    """The ids that a network reads at once."""

    ids: Ints
    is_first: bool
    is_last: bool
    text_rows: slice  # its rows that are not those of the frame


def shift_in_tokens(shift: int | float, size: int) -> int:
    """Convert a shift to tokens. An int is a count, and a float a share: 0.25 of 512 is 128."""
    is_valid = 0 < shift <= 1 if isinstance(shift, float) else shift > 0
    if not is_valid:
        raise OptionError("shift must be a count of tokens, or a fraction above 0 and up to 1.0")
    return math.ceil(size * shift) if isinstance(shift, float) else min(shift, size)


def windows(
    sequence: Iterable[Ints | Pause], size: int, shift: int, frame: Frame = NO_FRAME
) -> Iterator[Window | Pause]:
    """Yield a window at each multiple of `shift`. The last may be short."""
    before, after = frame
    held = _special_ids(before) if before else None
    position = 0  # of the first held id in the framed sequence

    def take(ids: Ints, text_end: int, is_last: bool) -> Window:
        text_rows = slice(max(len(before) - position, 0), max(text_end, 0))
        return Window(ids[:size], position == 0, is_last, text_rows)

    for ids in sequence:
        if ids is PAUSE:
            yield PAUSE
            continue
        held = ids if held is None else np.concatenate([held, ids])
        while len(held) > size:
            yield take(held, size, is_last=False)
            held = held[shift:]
            position += shift
    if held is None:
        return
    if after:
        held = np.concatenate([held, _special_ids(after)])
    while len(held) > size:
        yield take(held, len(held) - len(after), is_last=False)
        held = held[shift:]
        position += shift
    if len(held):
        yield take(held, len(held) - len(after), is_last=True)


def _special_ids(ids: Sequence[int]) -> Ints:
    """Return a subword's row of ids for each special token, which has no shape."""
    return np.array([(special, 0) for special in ids], np.int64)
