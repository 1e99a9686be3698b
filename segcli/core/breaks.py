"""Chooses where lines break, given the chance of a break at each place."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from segcli.core.types import Flags, Floats, Ints

Lengths = tuple[int, int]

SHORT_COST = 0.5  # in log odds, of an empty line
SLACK = 45  # so many characters too many cost one; twice as many, four
SURE = 0.8  # a break this likely is made whatever the lengths
REACH = 600  # a line that is longer is looked at only if there is no other


class Places(NamedTuple):
    """Where a line may start, in order. The first and the last are forced."""

    left: Ints  # how far the text has run where the line before would end
    right: Ints  # and where this line would start
    margin: Ints  # the characters that would stand before it on its line
    forced: Flags
    probs: Floats

    def take(self, rows: Flags) -> "Places":
        columns: Iterable[Any] = self
        return Places(*(column[rows] for column in columns))


def logit(probs: Floats | float) -> Floats:
    probs = np.clip(probs, 1e-7, 1 - 1e-7)
    return np.log(probs / (1 - probs))


@lru_cache(maxsize=8)
def _costs(short: int, long: int) -> list[float]:
    lengths = np.arange(REACH + 1)
    too_short, too_long = (1 - lengths / short).clip(0), (lengths - long).clip(0) / SLACK
    return (SHORT_COST * too_short + too_long**2).tolist()


def balanced(places: Places, threshold: float, lengths: Lengths, cap: int | None) -> Flags:
    """The breaks with the best sum of log odds, less a cost for each line outside `lengths`."""
    sure = places.forced | (places.probs > max(SURE, threshold))
    left, right, margin, forced = (column.tolist() for column in (*places[:3], sure))
    gains, costs = (logit(places.probs) - logit(threshold)).tolist(), _costs(*lengths)
    best, back, floor, reach = [0.0] * len(left), [0] * len(left), 0, min(cap or REACH, REACH)
    for end in range(1, len(left)):
        top, pick = best[end - 1] - costs[min(left[end] - right[end - 1], REACH)], end - 1
        for start in range(end - 2, floor - 1, -1):
            if (length := left[end] - right[start]) > reach:
                break
            total = best[start] - costs[length]
            if total > top and not (cap and length + margin[start] > cap):
                top, pick = total, start
        back[end] = pick
        if forced[end]:
            floor = end  # its sum starts afresh, so that no paragraph sways another
        else:
            best[end] = top + gains[end]
    chosen, at = sure, len(left) - 1
    while at > 0:
        chosen[at := back[at]] = True
    return chosen


def likely(places: Places, threshold: float, cap: int | None) -> Flags:
    """The breaks above `threshold`, and then the likeliest of the rest that `cap` needs."""
    chosen = places.forced | (places.probs > threshold)
    if cap is None:
        return chosen
    # From a break at every place, drop the least likely first, while its two lines fit as one.
    left, right = places.left.tolist(), (places.right - places.margin).tolist()
    before, after = list(range(-1, len(left) - 1)), list(range(1, len(left) + 1))
    order = np.argsort(places.probs, kind="stable")
    for at in order[~chosen[order]].tolist():
        if left[after[at]] - right[before[at]] > cap:
            chosen[at] = True
        else:
            after[before[at]], before[after[at]] = after[at], before[at]
    return chosen


class Abbreviations:
    """Words that no cut may follow, in any case and with or without their period."""

    def __init__(self, words: Iterable[str]):
        self.words = {self._plain(word) for word in words} - {""}
        self.longest = max((word.count(" ") + 1 for word in self.words), default=0)

    def __bool__(self) -> bool:
        return bool(self.words)

    def precede(self, text: str, at: int) -> bool:
        before = text[max(at - 200, 0) : at].split()
        ends = (" ".join(before[-count:]) for count in range(1, self.longest + 1))
        return any(self._plain(end) in self.words for end in ends)

    @staticmethod
    def _plain(word: str) -> str:
        word = unicodedata.normalize("NFC", " ".join(word.split())).casefold()
        return re.sub(r"^[^\w§]+", "", word).removesuffix(".")
