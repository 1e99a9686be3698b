"""Makes the chosen breaks, in each passage that still parses the same with them."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from segcli.markup.prose import Prose
from segcli.markup.scanning import ScannedPart

TRIES = 5


class Edit(NamedTuple):
    start: int
    end: int
    text: str
    passage: int


def rewritten(block: ScannedPart, edits: list[Edit]) -> str:
    """`edits` are in order, and in the offsets of the block's prose."""
    for _ in range(TRIES):
        if not edits:
            break
        text = _applied(block.prose.text, edits)
        if harmful := _harmful(block.prose, block.rescan(text), edits):
            edits = [edit for edit in edits if edit.passage not in harmful]
        else:
            return _applied(block.raw, _in_raw(block, edits)) if _has_returns(block) else text
    return block.raw


def _has_returns(block: ScannedPart) -> bool:
    return "\r" in block.raw or "\r" in block.newline


def _applied(text: str, edits: Iterable[Edit]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end, new, _ in edits:
        pieces += text[position:start], new
        position = end
    return "".join([*pieces, text[position:]])


def _in_raw(block: ScannedPart, edits: list[Edit]) -> list[Edit]:
    starts, ends = block.in_raw(e.start for e in edits), block.in_raw(e.end for e in edits)
    newlines = [block.newline_near(at) for at in block.in_raw(a for a, _ in block.prose.spans)]
    return [
        Edit(start, end, edit.text.replace("\n", newlines[edit.passage]), edit.passage)
        for start, end, edit in zip(starts, ends, edits, strict=True)
    ]


def _harmful(before: Prose, after: Prose, edits: list[Edit]) -> set[int]:
    """The edited passages that now read differently, or that made the next one do so."""
    old, new = before.readings(), after.readings()
    if old == new:  # but a gap that has come loose could change in a second run
        loose = after.places[~after.held]
        loose = loose[~before.marked(before.places[~before.held])[loose]]
        passages = before.passage[before.places.searchsorted(loose, "right") - 1]
        return set(passages.tolist()) & {edit.passage for edit in edits}
    growth = np.zeros(len(old) + 1, np.int64)
    for start, end, text, passage in edits:
        growth[passage + 1] += len(text) - (end - start)
    found = {start: reading for (start, _), reading in zip(after.spans, new, strict=True)}
    moved = zip(before.spans, np.cumsum(growth).tolist(), strict=False)
    wrong = [n for n, ((start, _), by) in enumerate(moved) if found.get(start + by) != old[n]]
    edited = sorted({edit.passage for edit in edits})
    return {edited[max(bisect_right(edited, n) - 1, 0)] for n in wrong} or set(edited)
