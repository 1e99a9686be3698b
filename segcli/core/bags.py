"""A stretch of text as one row of ids: how it opens and ends, and a bag of its words.

Trained models depend on every constant here: a change needs a new model format.
"""

import re

import numpy as np

from segcli.core.tokens import SHAPES, Gap, Tokens, tokenize, vocabulary
from segcli.core.types import Ints

BITS = 16
HEAD, TAIL = 12, 4  # tokens that are read in order
LEAD = 16  # words that open the bag; if the rest do not fit, they are sampled evenly
EDGE, LENGTHS, CLAUSE_KINDS = HEAD + TAIL, 24, 8
# The columns. Zero stands for no word.
WORDS, FORMS = slice(0, EDGE), slice(EDGE, 2 * EDGE)
LENGTH, CLAUSE, CLAUSE_KIND = range(2 * EDGE, 2 * EDGE + 3)
BAG = slice(2 * EDGE + 3, None)

_NUMBER = re.compile(r"[\s#*]*+(\d{1,3})((?:\.\d{1,3})*+)[.)*]*\s")
_LETTERS = 3 * 64  # the shapes of words start here
_IDEOGRAPHS = slice(64, 128)
# Wrapping and indents say nothing here.
_BETWEEN = np.array([Gap.SPACE] * 3 + [Gap.LINE] * 2 + [Gap.BLANK] * 2 + [Gap.START])


def bags(texts: list[str], size: int) -> Ints:
    """`size` is the most words in a bag."""
    tokens = tokenize("".join(texts), True, BITS)
    edges = tokens.starts.searchsorted(np.cumsum([0, *map(len, texts)]))
    first, last = edges[:-1, None], edges[1:, None]
    words, shapes = np.append(tokens.ids[:, 0], 0), _shapes(tokens, edges)
    outer = np.hstack([first + np.arange(HEAD), last - TAIL + np.arange(TAIL)])
    outer = np.where((first <= outer) & (outer < last), outer, -1)
    lengths = np.minimum(2 * np.log2(1 + last - first), LENGTHS - 1).astype(np.int64)
    clauses = np.array([_clause(text) for text in texts])
    bag = words[_sampled(shapes, edges, size)]
    return np.hstack([words[outer], shapes[outer], lengths, clauses, bag])


def _shapes(tokens: Tokens, edges: Ints) -> Ints:
    gaps = np.minimum(tokens.gaps, Gap.SPACE)
    firsts = edges[edges < len(gaps)]
    gaps[firsts] = _BETWEEN[tokens.gaps[firsts]]
    return np.append(tokens.ids[:, 2] - (vocabulary(BITS) - SHAPES) - tokens.gaps + gaps, 0)


def _sampled(shapes: Ints, edges: Ints, size: int) -> Ints:
    is_ideograph = (_IDEOGRAPHS.start <= shapes) & (shapes < _IDEOGRAPHS.stop)
    places = np.flatnonzero(is_ideograph | (shapes >= _LETTERS))
    edges, slots = places.searchsorted(edges), np.arange(size)
    counts = np.diff(edges)[:, None]
    picks = slots + (slots - LEAD).clip(0) * (counts - size).clip(0) // (size - LEAD)
    return np.append(places, -1)[np.where(picks < counts, edges[:-1, None] + picks, -1)]


def _clause(text: str) -> tuple[int, int]:
    """For "5.3.1", the 5, and a kind that tells the depth and whether it opens a list."""
    if not (found := _NUMBER.match(text)):
        return 0, 0
    parts = [int(part) for part in (found[1] + found[2]).split(".")]
    return parts[0] + 1, 2 * min(len(parts), 3) + (parts[-1] == 1)
