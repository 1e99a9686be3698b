"""Paragraphs with the chance of a break at each space, and batches of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress
from random import Random
from typing import NamedTuple

import numpy as np

from segcli.core.tokens import Gap, Tokens
from segcli.core.types import Floats, Ints
from segcli.core.windows import Tokenizer
from segcli.data.example import Example
from segcli.training.batches import IGNORED, Batch

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")


class Paragraph(NamedTuple):
    text: str  # on one line, with single spaces
    probs: Floats  # one for each word; the first word's means nothing

    def example(self) -> Example:
        starts = [word.start() for word in re.finditer(r"\S+", self.text)]
        return Example(self.text, [0, *compress(starts[1:], self.probs[1:] > 0.5)])


def paragraphs(example: Example) -> Iterator[Paragraph]:
    starts = set(example.starts)
    for found in _PARAGRAPH.finditer(example.text):
        words = list(re.finditer(r"\S+", found[0]))
        probs = np.array([found.start() + word.start() in starts for word in words], np.float32)
        if len(words) > 1:
            yield Paragraph(" ".join(word[0] for word in words), probs)


def word_numbers(text: str, tokens: Tokens) -> Ints:
    """Which word of a paragraph each token is in."""
    spaces = np.flatnonzero(np.frombuffer(text.encode("utf-32-le"), np.uint32) == ord(" "))
    return np.searchsorted(spaces, tokens.starts)


def rows(paragraphs: Iterable[Paragraph], tokenize: Tokenizer, longest: int) -> Iterator[Batch]:
    """The ids and targets of each paragraph, in pieces if it is long."""
    for text, probs in paragraphs:
        tokens = tokenize(text, True)
        targets = np.where(tokens.gaps == Gap.SPACE, probs[word_numbers(text, tokens)], IGNORED)
        for at in range(0, len(targets), longest):
            yield Batch(tokens.ids[at : at + longest], targets[at : at + longest])


def shuffled(rows: list[Batch], tokens: int, rng: Random) -> Iterator[Batch]:
    """Epoch after epoch. Rows of one length go together, so each is read alone and unpadded."""
    by_length = defaultdict(list)
    for row in rows:
        by_length[len(row.ids)].append(row)
    while True:
        groups = []
        for length, same in by_length.items():
            rng.shuffle(same)
            count = min(-(-len(same) * length // tokens), len(same))
            groups += [same[first::count] for first in range(count)]
        rng.shuffle(groups)
        for group in groups:
            yield Batch(*map(np.stack, zip(*group, strict=True)))
