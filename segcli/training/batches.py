"""Packs labelled documents into batches of token windows."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from segcli.core.types import Ints
from segcli.core.windows import Tokenizer
from segcli.training.parts import Parts, render, targets

IGNORED = -1.0  # in place of a probability: the token adds nothing to the loss
SHUFFLED_BATCHES = 16  # the windows of this many batches are shuffled together


class TokenBatch(NamedTuple):
    """Token ids and their targets: a batch of rows, or one row before it is batched."""

    ids: Ints
    targets: NDArray[Any]  # sets of allowed labels (see parts.py), or probabilities of a cut


def batches(
    documents: Iterable[Parts], tokenize: Tokenizer, window: int, size: int, rng: Random
) -> Iterator[TokenBatch]:
    """Yield batches of windows from documents joined end to end, so that none needs padding."""
    ids = []
    allowed = []
    count = 0
    rows = SHUFFLED_BATCHES * size
    for document in documents:
        # Some follow on as `cat` would join them, with no sign that a new one starts.
        tokens = tokenize(render(document), rng.random() < 0.8 or not document[0].gap)
        ids.append(tokens.ids)
        allowed.append(targets(document, tokens.starts))
        count += len(tokens.ids)
        if count >= rows * window:
            places = np.array(rng.sample(range(rows), rows))[:, None] * window + np.arange(window)
            all_ids = np.concatenate(ids)
            all_allowed = np.concatenate(allowed)
            for at in np.split(places, SHUFFLED_BATCHES):
                yield TokenBatch(all_ids[at], all_allowed[at])
            ids = [all_ids[rows * window :]]
            allowed = [all_allowed[rows * window :]]
            count -= rows * window


def bucket_by_length(
    rows: Iterator[TokenBatch], tokens: int, rng: Random, keeps_ends: bool = False
) -> Iterator[TokenBatch]:
    """Yield batches of rows of like length, each row shortened to the shortest."""
    while pool := sorted(islice(rows, 256), key=lambda row: len(row.ids)):
        groups: list[list[TokenBatch]] = [[]]
        for row in pool:
            if groups[-1] and not _has_room(groups[-1], row, tokens):
                groups.append([])
            groups[-1].append(row)
        rng.shuffle(groups)
        for group in groups:
            size = len(group[0].ids)
            kept = [(row, _positions_to_keep(len(row.ids), size, keeps_ends, rng)) for row in group]
            ids = np.stack([row.ids[positions] for row, positions in kept])
            yield TokenBatch(ids, np.stack([row.targets[positions] for row, positions in kept]))


def _positions_to_keep(length: int, size: int, keeps_ends: bool, rng: Random) -> slice | list[int]:
    """Return `size` positions of a row: a random sample if it keeps its ends, else one end."""
    if keeps_ends:
        return sorted(rng.sample(range(length), size))
    return rng.choice([slice(size), slice(-size, None)])


def _has_room(group: list[TokenBatch], row: TokenBatch, tokens: int) -> bool:
    """Return whether a bucket is not yet full, and the row is not much longer than its rows."""
    size = len(group[0].ids)
    return len(group) * size < tokens and len(row.ids) <= 1.3 * size + 2
