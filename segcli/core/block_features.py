"""Featurizes a block (a paragraph or a sentence) as one row of ids, for topics and roles.

A row has the block's first and last tokens, its length, its clause number and a bag of its words.
Trained models depend on every constant here: a change needs a new model format.
"""

import re

import numpy as np

from segcli.core.tokens import SHAPES, Gap, Tokens, tokenize, vocabulary_size
from segcli.core.types import Ints

BITS = 16  # words are hashed into two to this power of ids
HEAD = 12  # first tokens, which are read in order
TAIL = 4  # and last tokens
EDGE = HEAD + TAIL
LEAD = 16  # words that open the bag; if the rest do not fit, they are sampled evenly
LENGTHS = 24  # buckets of length, on a log scale
CLAUSE_KINDS = 8

# The columns of a row. Zero stands for no word.
EDGE_WORDS = slice(0, EDGE)
EDGE_SHAPES = slice(EDGE, 2 * EDGE)
LENGTH = 2 * EDGE
CLAUSE = LENGTH + 1
CLAUSE_KIND = LENGTH + 2
BAG = slice(LENGTH + 3, None)

_CLAUSE_NUMBER = re.compile(r"[\s#*]*+(\d{1,3})((?:\.\d{1,3})*+)[.)*]*\s")
_FIRST_WORD_SHAPE = 3 * 64
_IDEOGRAPH_SHAPES = slice(64, 128)
# For each Gap, what it counts as at the start of a block: indents say nothing here.
_OPENING_GAPS = np.array([Gap.SPACE] * 3 + [Gap.LINE] * 2 + [Gap.BLANK] * 2 + [Gap.START])
_NO_TOKEN = -1  # as an index, it finds the zero that is appended to the words and the shapes


def featurize_blocks(blocks: list[str], bag_size: int) -> Ints:
    """Return a row of ids for each of consecutive blocks, with up to `bag_size` words a bag."""
    tokens = tokenize("".join(blocks), first=True, word_bits=BITS)
    # Block i has the tokens from bounds[i] up to bounds[i + 1].
    bounds = tokens.starts.searchsorted(np.cumsum([0, *map(len, blocks)]))
    starts = bounds[:-1, None]
    ends = bounds[1:, None]
    words = np.append(tokens.ids[:, 0], 0)
    shapes = np.append(_unwrapped_shapes(tokens, bounds), 0)

    edge = np.hstack([starts + np.arange(HEAD), ends - TAIL + np.arange(TAIL)])
    edge = np.where((starts <= edge) & (edge < ends), edge, _NO_TOKEN)
    lengths = np.minimum(2 * np.log2(1 + ends - starts), LENGTHS - 1).astype(np.int64)
    clauses = np.array([_clause_features(block) for block in blocks])
    bag = _sample_words(shapes, bounds, bag_size)
    return np.hstack([words[edge], shapes[edge], lengths, clauses, words[bag]])


def _unwrapped_shapes(tokens: Tokens, bounds: Ints) -> Ints:
    """Return each token's shape, counting a line break inside a block as a space."""
    gaps = np.minimum(tokens.gaps, Gap.SPACE)
    firsts = bounds[bounds < len(gaps)]
    gaps[firsts] = _OPENING_GAPS[tokens.gaps[firsts]]
    shapes = tokens.ids[:, 2] - (vocabulary_size(BITS) - SHAPES)
    return shapes - tokens.gaps + gaps


def _sample_words(shapes: Ints, bounds: Ints, bag_size: int) -> Ints:
    """Return the token indices of each block's bag: its first LEAD words, then an even sample."""
    is_ideograph = (_IDEOGRAPH_SHAPES.start <= shapes) & (shapes < _IDEOGRAPH_SHAPES.stop)
    word_indices = np.flatnonzero(is_ideograph | (shapes >= _FIRST_WORD_SHAPE))
    word_bounds = word_indices.searchsorted(bounds)
    counts = np.diff(word_bounds)[:, None]
    surplus = (counts - bag_size).clip(0)
    slots = np.arange(bag_size)
    picks = slots + (slots - LEAD).clip(0) * surplus // (bag_size - LEAD)
    chosen = np.where(picks < counts, word_bounds[:-1, None] + picks, -1)
    return np.append(word_indices, _NO_TOKEN)[chosen]


def _clause_features(block: str) -> tuple[int, int]:
    """Return ids for the top level and the kind of a block's clause number, or zeros.

    The kind tells the depth, and whether the number opens a list: "5.3.1" gives (6, 7).
    """
    match = _CLAUSE_NUMBER.match(block)
    if not match:
        return 0, 0
    parts = [int(part) for part in (match[1] + match[2]).split(".")]
    depth = min(len(parts), 3)
    opens_list = parts[-1] == 1
    return parts[0] + 1, 2 * depth + int(opens_list)
