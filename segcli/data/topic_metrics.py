"""The measures of topic segmentation, and the baselines that a model should beat.

A segmentation is a flag for each paragraph: whether a topic starts there. The first is False.
"""

import math
import re
import unicodedata
from collections import Counter
from itertools import pairwise
from random import Random

import numpy as np

from segcli.core.text import BLANK_LINE
from segcli.core.types import Flags
from segcli.data.example import Example

_SENTENCE_GAP = re.compile(r"(?<=[.?!])\s+|\n\s*|(?<=[。？！])")


def paragraph_starts(example: Example) -> list[int]:
    """A text with no paragraph breaks is measured in sentences."""
    text = example.text.rstrip()
    gaps = list(BLANK_LINE.finditer(text)) or _SENTENCE_GAP.finditer(text)
    starts = {len(text) - len(text.lstrip()), *(gap.end() for gap in gaps)}
    starts |= {at + len(rest := text[at : at + 200]) - len(rest.lstrip()) for at in example.starts}
    return sorted(at for at in starts if at < len(text))


def counts(gold: Flags, found: Flags) -> dict[str, float]:
    """Pk and WindowDiff look at each two paragraphs half a mean topic apart, as segeval does."""
    totals = {"gaps": len(gold) - 1.0, "agreed": float((gold == found)[1:].sum())}
    reach = max(2, round(len(gold) / (gold.sum() + 1) / 2))
    if len(gold) <= reach:
        return totals
    true, given = (sums[reach:] - sums[:-reach] for sums in (gold.cumsum(), found.cumsum()))
    pk, window_diff = ((true > 0) != (given > 0)).mean(), (true != given).mean()
    return totals | {"measured": 1, "pk": float(pk), "window_diff": float(window_diff)}


def baselines(example: Example, rng: Random) -> dict[str, list[int]]:
    """The cuts of each. Two are told how many there are."""
    starts = paragraph_starts(example)
    count = min(len(list(example.topics())), len(starts)) - 1
    cosines = _cosines([example.text[a:b] for a, b in pairwise([*starts, len(example.text)])])
    return {
        "tf-idf": sorted(starts[1 + gap] for gap in np.argsort(cosines, kind="stable")[:count]),
        "random": sorted(rng.sample(starts[1:], count)),
        "no-cuts": [],
    }


def _cosines(paragraphs: list[str]) -> list[float]:
    plain = (unicodedata.normalize("NFC", text).casefold() for text in paragraphs)
    bags = [Counter(re.findall(r"\w+", text)) for text in plain]
    spread = Counter(word for bag in bags for word in bag)
    rarity = {word: math.log((1 + len(bags)) / count) for word, count in spread.items()}
    vectors = [{word: count * rarity[word] for word, count in bag.items()} for bag in bags]
    return [
        sum(weight * other.get(word, 0) for word, weight in one.items())
        / (math.hypot(*one.values()) * math.hypot(*other.values()) or 1)
        for one, other in pairwise(vectors)
    ]
