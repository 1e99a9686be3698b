"""Words and marks with their offsets, found and hashed in numpy.

A token is a run of letters, a run of digits or a run of one mark. Its ids ignore accents and
the kind of line end, so a text reads the same however it was saved.
Trained models depend on every constant here: a change needs a new model format.
"""

import unicodedata
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from segcli.core.types import Ints

WORD_BITS, ENDING_BITS = 14, 12
LONGEST_WORD, LONGEST_MARK, ENDING, LONGEST_SHAPE = 16, 3, 3, 7
FIRST_SHAPE, SHAPES = 2**WORD_BITS + 2**ENDING_BITS, 512

# Kinds of character. Zero means that the tables below have not met it yet.
_SILENT, _SPACE, _PAGE, _RETURN, _NEWLINE, _MARK, _IDEOGRAPH, _DIGIT, _LOWER, _UPPER = range(1, 11)
_BREAKS = {"\r": _RETURN, "\f": _PAGE} | dict.fromkeys("\n\v\x85\u2028\u2029", _NEWLINE)
_ALIKE = {c: same[0] for same in ("-‐‑‒–—―−", "º°˚ª", "•●▪■◦·➢►\uf0b7\uf0a7\uf0d8") for c in same}
_KINDS = np.zeros(0x110000, np.uint8)
_FOLDED = np.zeros(0x110000, np.uint32)
_BASE = 0x01000193
_INVERSE = pow(_BASE, -1, 2**32)


class Gap(IntEnum):
    """What lies between a token and the one before it."""

    JOINED = 0  # the same word goes on, as in "CD2545": never a place to cut
    TOUCHING = 1
    SPACE = 2
    LINE = 3
    INDENTED_LINE = 4
    BLANK = 5
    INDENTED_BLANK = 6
    START = 7


class Tokens(NamedTuple):
    starts: Ints
    ends: Ints
    gaps: Ints
    ids: Ints  # a row a token

    def take(self, rows: slice) -> "Tokens":
        return Tokens(*(column[rows] for column in self))


def concatenate(parts: list[Tokens]) -> Tokens:
    return Tokens(*(np.concatenate(columns) for columns in zip(*parts, strict=True)))


def vocabulary(word_bits: int) -> int:
    return 2**word_bits + 2**ENDING_BITS + SHAPES


def tokenize(text: str, first: bool = True, word_bits: int = WORD_BITS) -> Tokens:
    """Three ids a token: its word, its ending, and its shape with the gap before it.

    `first` is false for a text that continues another.
    """
    kinds, folded = _look_up(f" {text} ")
    kept = None
    if (silent := kinds == _SILENT).any():
        kept = np.flatnonzero(~silent)
        kinds, folded = kinds[kept], folded[kept]

    starts, ends = _runs(kinds, folded)
    gaps = _gaps(kinds, starts)
    if len(starts) and (first or starts[0] == 1):
        gaps[0] = Gap.START if first else Gap.JOINED
    ids = _ids(kinds, folded, starts, ends, gaps, word_bits)

    if kept is not None:  # a silent character goes with the token that it touches
        starts = np.where(kinds[starts - 1] < _MARK, kept[starts - 1] + 1, kept[starts])
        ends = kept[ends]
    return Tokens(starts - 1, ends - 1, gaps, ids)


def _describe(char: str) -> tuple[int, str]:
    """A character's kind, and the character that stands for it in hashes."""
    if char.isspace():
        return _BREAKS.get(char, _SPACE), " "
    if char in _ALIKE:
        return _MARK, _ALIKE[char]
    category = unicodedata.category(char)
    if category[0] == "M" or category == "Cf":
        return _SILENT, " "
    if char.isdecimal():
        return _DIGIT, "0"
    base = unicodedata.normalize("NFD", char)[0]
    if not char.isalpha():
        return _MARK, base
    if "\u3040" <= base <= "\u9fff":
        return _IDEOGRAPH, base
    return _UPPER if char.isupper() else _LOWER, base.lower()[0]


def _look_up(text: str) -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    # The tables fill as characters turn up: all of Unicode would take a second at start-up.
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.intp)
    kinds = _KINDS.take(codes)
    if not kinds.all():
        for code in set(codes[kinds == 0].tolist()):
            kind, folded = _describe(chr(code))
            _FOLDED[code] = ord(folded)
            _KINDS[code] = kind
        kinds = _KINDS.take(codes)
    return kinds, _FOLDED.take(codes)


def _runs(kinds: NDArray[np.uint8], folded: NDArray[np.uint32]) -> tuple[Ints, Ints]:
    letter, ink = kinds >= _LOWER, kinds >= _MARK
    same = (folded[1:] == folded[:-1]) & (kinds[1:] != _IDEOGRAPH)
    edge = ~(same | (letter[1:] & letter[:-1]))
    return np.flatnonzero(edge & ink[1:]) + 1, np.flatnonzero(edge & ink[:-1]) + 1


def _gaps(kinds: NDArray[np.uint8], starts: Ints) -> Ints:
    before = kinds[starts - 1]
    joined = (before >= _DIGIT) & (kinds[starts] >= _DIGIT)
    gaps = np.where(before < _MARK, Gap.SPACE, Gap.TOUCHING) - joined

    breaks = np.flatnonzero((kinds >= _PAGE) & (kinds <= _NEWLINE))
    following = np.searchsorted(starts, breaks)
    # CRLF is one line end, and a form feed adds none to those beside it.
    counted = (kinds[breaks] == _NEWLINE) | (
        (kinds[breaks] == _RETURN) & (kinds[breaks + 1] != _NEWLINE)
    )
    blank = np.bincount(following[counted], minlength=len(starts) + 1) > 1
    rows = following[following < len(starts)]
    gaps[rows] = np.where(blank[rows], Gap.BLANK, Gap.LINE) + (before[rows] == _SPACE)
    return gaps


@cache
def _powers(base: int, bits: int) -> NDArray[np.uint32]:
    return np.cumprod(np.full(2**bits, base, np.uint32), dtype=np.uint32)


def _ids(
    kinds: NDArray[np.uint8],
    folded: NDArray[np.uint32],
    starts: Ints,
    ends: Ints,
    gaps: Ints,
    word_bits: int,
) -> Ints:
    # Running sums of a polynomial hash give the hash of any slice in two look-ups.
    powers, inverses = (_powers(b, len(folded).bit_length()) for b in (_BASE, _INVERSE))
    sums = np.cumsum(folded * powers[: len(folded)], dtype=np.uint32)

    def bucket(begin: Ints, end: Ints, bits: int) -> NDArray[np.uint32]:
        hashed = (sums[end - 1] - sums[begin - 1]) * inverses[begin]
        return ((hashed ^ (hashed >> 15)) * np.uint32(0x9E3779B1)) >> (32 - bits)

    initial, lengths = kinds[starts], ends - starts
    longest = np.where(initial == _MARK, LONGEST_MARK, LONGEST_WORD)
    case = initial - _MARK + ((initial == _UPPER) & (kinds[ends - 1] == _UPPER))
    shape = (case.astype(np.int64) * 8 + np.minimum(lengths, LONGEST_SHAPE)) * 8 + gaps

    ids = np.empty((len(starts), 3), np.int64)
    ids[:, 0] = bucket(starts, starts + np.minimum(lengths, longest), word_bits)
    ids[:, 1] = bucket(np.maximum(starts, ends - ENDING), ends, ENDING_BITS) + 2**word_bits
    ids[:, 2] = shape + (vocabulary(word_bits) - SHAPES)
    return ids
