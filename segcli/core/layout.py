"""Measures the lines and pages around each line, from tokens alone.

Every measure looks at most `REACH` tokens to either side, and never into another document.
So a text gives the same measures in pieces as it does whole.
Trained models depend on every constant here: a change needs a new model format.
"""

from typing import NamedTuple

import numpy as np

from segcli.core.tokens import SIZE, WORD, Gap, Tokens
from segcli.core.types import Flags, Ints

BUCKETS = 16  # the values that each measure takes
FEATURES = 7
REPEAT_REACH = 6000  # tokens, or about ten pages
WIDTH_REACH = 200  # tokens, or about fifteen lines
WIDEST = 255  # characters; a wider line is a paragraph, or a text with no line breaks
REACH = REPEAT_REACH + WIDEST + 1

_BETWEEN_DOCUMENTS = 2**32
_NEAR_PAGE_EDGE = 10  # lines that are counted one by one
_NEAR_DOCUMENT_EDGE = 4
_WIDTH_BUCKETS = np.array([3, 6, 12, 20, 30, 40, 50, 60, 70, 80, 95, 110, 140, 190, WIDEST])
_REPEAT_BUCKETS = np.array([2, 3, 4, 6, 9, 16, 40])
# By a line's width, or by its count.
_WIDTH_BUCKET = _WIDTH_BUCKETS.searchsorted(np.arange(WIDEST + 1), "right")
_REPEAT_BUCKET = _REPEAT_BUCKETS.searchsorted(np.arange(_REPEAT_BUCKETS[-1] + 1), "right")
UNWRAPPED_BUCKET = _WIDTH_BUCKET[140]  # no page has lines that are usually this wide


class _Lines(NamedTuple):
    """The lines of some tokens, as parallel arrays."""

    positions: Ints  # of each one's first token; those of two documents are far apart
    widths: Ints  # in characters, up to WIDEST
    hashes: Ints  # of its tokens, without its numbers
    opens_page: Flags
    opens_document: Flags


def line_features(tokens: Tokens, firsts: Ints, is_number: Flags) -> Ints:
    """Return a row of buckets for each line. `firsts` has the row of each line's first token.

    The columns are the usual width of the lines around, the width of the line before and of this
    line as shares of that, this line's width, how often it recurs, and the lines since the top
    of its page and until the bottom.
    """
    lines = _lines(tokens, firsts, is_number)
    usual = _usual_widths(lines)
    previous = np.where(lines.opens_document, 0, np.roll(lines.widths, 1))
    since_top, until_bottom = _page_distances(lines, len(tokens.gaps))
    features: np.ndarray = np.empty((len(firsts), FEATURES), np.int32)
    features[:, 0] = _WIDTH_BUCKET[usual]
    features[:, 1] = np.minimum(12 * previous // usual, BUCKETS - 1)
    features[:, 2] = np.minimum(12 * lines.widths // usual, BUCKETS - 1)
    features[:, 3] = _WIDTH_BUCKET[lines.widths]
    features[:, 4] = _repeats(lines, np.minimum(since_top, until_bottom) < _NEAR_PAGE_EDGE)
    features[:, 5] = since_top
    features[:, 6] = until_bottom
    return features


def _lines(tokens: Tokens, firsts: Ints, is_number: Flags) -> _Lines:
    sizes = tokens.ids[:, SIZE]
    opens_document = tokens.gaps[firsts] == Gap.START
    widths = np.add.reduceat((sizes >> 1) + (tokens.gaps == Gap.SPACE), firsts)
    words = np.where(is_number, 0, tokens.ids[:, WORD])
    return _Lines(
        positions=firsts + _BETWEEN_DOCUMENTS * np.cumsum(opens_document),
        widths=np.minimum(widths, WIDEST),
        hashes=np.add.reduceat(words * words + words, firsts) % (2**22 - 3),
        opens_page=(sizes[firsts] & 1 > 0) & ~opens_document,
        opens_document=opens_document,
    )


def _usual_widths(lines: _Lines) -> Ints:
    """Return the mean width around each line, weighted so that short lines count little."""
    first = lines.positions.searchsorted(lines.positions - WIDTH_REACH)
    last = lines.positions.searchsorted(lines.positions + WIDTH_REACH)
    sums = np.append(0, np.cumsum(lines.widths))
    squares = np.append(0, np.cumsum(lines.widths**2))
    return (squares[last] - squares[first]) // (sums[last] - sums[first])


def _repeats(lines: _Lines, is_near_edge: Flags) -> Ints:
    """Return a bucket for how often each line recurs, and whether it is near a page's edge."""
    # One sorted key finds the same line within reach. The positions take its lower 41 bits.
    documents = lines.positions // _BETWEEN_DOCUMENTS
    places = lines.positions % _BETWEEN_DOCUMENTS + (documents + 1) * 2 * REPEAT_REACH
    keys = (lines.hashes << 41) + places
    order = np.argsort(keys)
    keys = keys[order]
    counts = np.empty(len(keys), np.int64)
    counts[order] = keys.searchsorted(keys + REPEAT_REACH) - keys.searchsorted(keys - REPEAT_REACH)
    counts[lines.widths == WIDEST] = 1
    return _REPEAT_BUCKET[np.minimum(counts, _REPEAT_BUCKETS[-1])] + BUCKETS // 2 * is_near_edge


def _page_distances(lines: _Lines, token_count: int) -> tuple[Ints, Ints]:
    """Return buckets for the lines since the top of each line's page, and until its bottom."""
    rows = np.arange(len(lines.positions))
    is_top = lines.opens_page | lines.opens_document
    is_top[0] = True
    tops = np.append(np.flatnonzero(is_top), len(rows))
    page = np.cumsum(is_top) - 1
    top = tops[page]
    next_top = tops[page + 1]
    offsets = np.append(lines.positions % _BETWEEN_DOCUMENTS, token_count)
    is_form_feed = np.append(lines.opens_page, False)
    since = _distance_buckets(rows - top, offsets[:-1] - offsets[top], is_form_feed[top])
    until = _distance_buckets(
        next_top - 1 - rows, offsets[next_top] - offsets[:-1], is_form_feed[next_top]
    )
    return since, until


def _distance_buckets(lines: Ints, tokens: Ints, is_form_feed: Flags) -> Ints:
    """Bucket the distance to an edge, which is a form feed or else the end of the document."""
    to_page_edge = np.minimum(lines, _NEAR_PAGE_EDGE)
    to_document_edge = _NEAR_PAGE_EDGE + 1 + np.minimum(lines, _NEAR_DOCUMENT_EDGE)
    buckets = np.where(is_form_feed, to_page_edge, to_document_edge)
    return np.where(tokens > REPEAT_REACH, BUCKETS - 1, buckets)
