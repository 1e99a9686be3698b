"""Labelled documents as batches of token windows."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from segcli.core.streams import Tokenizer
from segcli.core.types import Ints
from segcli.training.parts import Parts, render, targets

IGNORED = -1.0


class TokenBatch(NamedTuple):
    ids: Ints
    targets: NDArray[Any]  # sets of allowed labels (see parts.py), or chances of a cut


def batches(
    documents: Iterable[Parts], tokenize: Tokenizer, window: int, size: int, rng: Random
) -> Iterator[TokenBatch]:
    """Documents end to end, so nothing is padding, with the windows of many shuffled together."""
    ids, allowed, count, rows = [], [], 0, 16 * size
    for document in documents:
        # Some follow on as `cat` would join them, with no sign that a new one starts.
        tokens = tokenize(render(document), rng.random() < 0.8 or not document[0].gap)
        ids.append(tokens.ids)
        allowed.append(targets(document, tokens.starts))
        count += len(tokens.ids)
        if count >= rows * window:
            places = np.array(rng.sample(range(rows), rows))[:, None] * window + np.arange(window)
            all_ids, all_allowed = np.concatenate(ids), np.concatenate(allowed)
            yield from (TokenBatch(all_ids[at], all_allowed[at]) for at in np.split(places, 16))
            ids, allowed = [all_ids[rows * window :]], [all_allowed[rows * window :]]
            count -= rows * window


def bucket_by_length(
    rows: Iterator[TokenBatch], tokens: int, rng: Random, keeps_ends: bool = False
) -> Iterator[TokenBatch]:
    """Rows of like length together, each cut to the shortest: at one end, or here and there."""
    while pool := sorted(islice(rows, 256), key=lambda row: len(row.ids)):
        groups: list[list[TokenBatch]] = [[]]
        for row in pool:
            if groups[-1] and not _has_room(groups[-1], row, tokens):
                groups.append([])
            groups[-1].append(row)
        rng.shuffle(groups)
        for group in groups:
            size = len(group[0].ids)
            kept = [(row, _kept(len(row.ids), size, keeps_ends, rng)) for row in group]
            yield TokenBatch(*(np.stack([row[n][part] for row, part in kept]) for n in (0, 1)))


def _kept(length: int, size: int, keeps_ends: bool, rng: Random) -> slice | list[int]:
    if keeps_ends:
        return sorted(rng.sample(range(length), size))
    return rng.choice([slice(size), slice(-size, None)])


def _has_room(group: list[TokenBatch], row: TokenBatch, tokens: int) -> bool:
    size = len(group[0].ids)
    return len(group) * size < tokens and len(row.ids) <= 1.3 * size + 2
