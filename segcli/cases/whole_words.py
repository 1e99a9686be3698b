"""Groups subwords into words, for whole-word masking."""

from typing import Any

import numpy as np

from segcli.core.types import Flags, Ints

MAX_WORD_LENGTH = 8  # subwords; text with no spaces would otherwise be masked all or not at all
_SPACE_MARKS = "▁", "Ġ"  # of SentencePiece, and of byte-level BPE


def continuations(tokenizer: Any) -> Flags:
    """Flag each entry of a vocabulary that continues a word."""
    pieces = [piece or "" for piece in tokenizer.convert_ids_to_tokens(range(len(tokenizer)))]
    marked = sum(piece.startswith(_SPACE_MARKS) for piece in pieces)
    prefixed = [piece.startswith("##") for piece in pieces]
    if sum(prefixed) >= marked:  # WordPiece
        return np.array(prefixed)
    return np.array([piece.isalnum() and not piece.startswith(_SPACE_MARKS) for piece in pieces])


def word_starts(continues: Flags) -> Ints:
    """Return the position at which each subword's word starts, given which continue a word."""
    positions = np.arange(continues.shape[1])
    starts = np.maximum.accumulate(np.where(continues, 0, positions), axis=1)
    return positions - (positions - starts) % MAX_WORD_LENGTH
