"""Judgments as sentences with roles, in several layouts and with parts left out."""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from segcli.core.blocks import Featurizer, described, sentences
from segcli.core.labels import ROLES
from segcli.core.tokens import concatenate
from segcli.core.types import Ints
from segcli.data.example import Example
from segcli.segmenter import sentence_ends
from segcli.training.batches import Batch

# Each keeps the offsets: as it is, on one line, and with no blank lines.
LAYOUTS = "(?!)", r"[\r\n]", r"\r|\n(?=\s*\n)"
HEADING = 40  # characters of a line that may be one


class Reading(NamedTuple):
    ids: Ints
    targets: Ints
    is_short: np.ndarray


def readings(example: Example, featurize: Featurizer) -> list[Reading]:
    """One for each layout. A sentence takes the role of its middle."""
    texts = [re.sub(pattern, " ", example.text) for pattern in LAYOUTS]
    bits, found = np.array([1 << ROLES.index(role) for role in example.roles]), []
    for text in texts:
        read = described(sentences([text], sentence_ends), featurize)
        starts, ends, _, ids = concatenate([tokens for _, tokens in read if tokens])
        owners = np.searchsorted(example.starts, (starts + ends) // 2, "right").clip(1) - 1
        found.append(Reading(ids, bits[owners], ends - starts < HEADING))
    return found


def thinned(layouts: list[Reading], window: int, rng: Random) -> Iterator[Batch]:
    """Other courts have other headings, no caption, or less to say in one part."""
    ids, targets, is_short = rng.choice([layouts[0], *layouts])
    draws = np.random.default_rng(rng.getrandbits(32))
    shares = np.where(draws.random(9) < 0.3, draws.uniform(0.2, 1, 9), 1)[targets]
    shares = shares * np.where(is_short, rng.choice([1, 1, 0.5, 0]), 1)
    shares = shares * np.where(targets == 1 << ROLES.index("other"), rng.random() > 0.1, 1)
    kept = np.flatnonzero(draws.random(len(ids)) < shares)
    for rows in np.array_split(kept, len(kept) // window + 1):
        if len(rows):
            yield Batch(ids[rows], targets[rows])
