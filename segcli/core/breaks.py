"""Chooses where lines break, given the probability of a break at each place."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from segcli.core.types import Flags, Floats, Ints

Lengths = tuple[int, int]  # the shortest and the longest line that have no cost

EMPTY_LINE_COST = 0.5  # in logits
SLACK = 45  # so many characters too many cost one logit; twice as many, four
OVERLONG = 100  # where lengths are strict, a line past this is worth a doubtful break
OVERLONG_COST = 2.0
SURE_PROB = 0.8  # a break this likely is made whatever the lengths
LONGEST_LINE = 600  # a line that is longer is looked at only if there is no other


class Places(NamedTuple):
    """Where a line may start, in order. The first and the last are forced."""

    left: Ints  # how far the text has run where the line before would end
    right: Ints  # and where this line would start
    margin: Ints  # the characters that would stand before it on its line
    forced: Flags
    probs: Floats

    def take(self, rows: Flags) -> "Places":
        """Return the places that `rows` selects."""
        columns: Iterable[Any] = self
        return Places(*(column[rows] for column in columns))


def logit(probs: Floats | float) -> Floats:
    """Return the log odds of probabilities, clipped to stay finite."""
    probs = np.clip(probs, 1e-7, 1 - 1e-7)
    return np.log(probs / (1 - probs))


@lru_cache(maxsize=8)
def _costs(shortest: int, longest: int, is_strict: bool = False) -> list[float]:
    """Return the cost of a line of each length."""
    lengths = np.arange(LONGEST_LINE + 1)
    too_short = (1 - lengths / shortest).clip(0)
    too_long = (lengths - longest).clip(0) / SLACK
    overlong = OVERLONG_COST * (is_strict & (lengths > max(longest, OVERLONG)))
    return (EMPTY_LINE_COST * too_short + too_long**2 + overlong).tolist()


def balanced(
    places: Places,
    threshold: float,
    lengths: Lengths,
    max_length: int | None,
    strict: Flags | None = None,
) -> Flags:
    """Choose the breaks with the best sum of logits, less a cost for each line outside `lengths`.

    This is dynamic programming over the last break, as in Knuth and Plass's line breaking.
    `strict` flags the places at which an overlong line costs more to start.
    """
    chosen = places.forced | (places.probs > max(SURE_PROB, threshold))
    left = places.left.tolist()
    right = places.right.tolist()
    margin = places.margin.tolist()
    is_forced = chosen.tolist()
    gains = (logit(places.probs) - logit(threshold)).tolist()
    is_strict = [False] * len(left) if strict is None else strict.tolist()
    usual_costs = _costs(*lengths)
    strict_costs = _costs(*lengths, is_strict=True)
    longest = min(max_length or LONGEST_LINE, LONGEST_LINE)

    scores = [0.0] * len(left)  # of the best breaks up to each place, if it is one
    previous = [0] * len(left)  # the break before it among those
    last_forced = 0
    for end in range(1, len(left)):
        best_start = end - 1
        costs = strict_costs if is_strict[best_start] else usual_costs
        best = scores[best_start] - costs[min(left[end] - right[best_start], LONGEST_LINE)]
        for start in range(end - 2, last_forced - 1, -1):
            length = left[end] - right[start]
            if length > longest:
                break
            total = scores[start] - costs[length]
            if total > best and not (max_length and length + margin[start] > max_length):
                best = total
                best_start = start
        previous[end] = best_start
        if is_forced[end]:
            last_forced = end  # its sum starts afresh, so that no paragraph sways another
        else:
            scores[end] = best + gains[end]

    place = len(left) - 1
    while place > 0:
        place = previous[place]
        chosen[place] = True
    return chosen


def likely(places: Places, threshold: float, max_length: int | None) -> Flags:
    """Choose the breaks above `threshold`, and the likeliest others that `max_length` needs."""
    chosen = places.forced | (places.probs > threshold)
    if max_length is None:
        return chosen
    # From a break at every place, drop the least likely first, while its two lines fit as one.
    line_ends = places.left.tolist()
    line_starts = (places.right - places.margin).tolist()
    before = list(range(-1, len(chosen) - 1))
    after = list(range(1, len(chosen) + 1))
    order = np.argsort(places.probs, kind="stable")
    for place in order[~chosen[order]].tolist():
        if line_ends[after[place]] - line_starts[before[place]] > max_length:
            chosen[place] = True
        else:
            after[before[place]] = after[place]
            before[after[place]] = before[place]
    return chosen


class Abbreviations:
    """Words that no cut may follow, in any case and with or without their period."""

    def __init__(self, words: Iterable[str]):
        self.words = {_normalized(word) for word in words} - {""}
        self.most_words = max((word.count(" ") + 1 for word in self.words), default=0)

    def __bool__(self) -> bool:
        return bool(self.words)

    def precede(self, text: str, at: int) -> bool:
        """Tell whether the text before an offset ends in one of these."""
        before = text[max(at - 200, 0) : at].split()
        endings = (" ".join(before[-count:]) for count in range(1, self.most_words + 1))
        return any(_normalized(ending) in self.words for ending in endings)


def _normalized(word: str) -> str:
    """Return an abbreviation without its case, its opening marks or its period."""
    word = unicodedata.normalize("NFC", " ".join(word.split())).casefold()
    return re.sub(r"^[^\w§]+", "", word).removesuffix(".")
