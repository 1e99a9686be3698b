"""Disguises text as a language or a script that the corpus lacks."""

from functools import cache
from random import Random

import numpy as np

from segcli.core.candidates import WORD_COLUMNS
from segcli.core.tokens import SHAPES, Case, vocabulary_size
from segcli.core.types import Ints
from segcli.training.parts import Part, Parts

CIPHERS = 200  # of each kind
UNKNOWN_SHARE = 0.25  # of the words of over four letters
UNSPACED = "zh", "ja"
_LETTERS = "abcdefghijklmnopqrstuvwxyz" + "абвгдежзиклмнопрстуфхцчшыьюя" + "áéíóúàãõçäöüčšžāēīі"
_UNCASED = [chr(code) for code in [*range(0x915, 0x929), *range(0x5D0, 0x5EB)]]


def disguised(parts: Parts, rng: Random) -> Parts:
    """Swap the letters for others, so that only shapes and marks show where sentences end."""
    has_case = rng.random() < 0.75
    table = _cipher(rng.randrange(CIPHERS), has_case)
    if not has_case or rng.random() < 0.75:  # without its words, a heading's end is a guess
        parts = [part for part in parts if not part.text[-1].isalnum()] or parts
    parts = [part.with_text(part.text.translate(table)) for part in parts]
    if not has_case and rng.random() < 0.5:
        return [_with_own_stop(part) for part in parts]
    if has_case and rng.random() < 0.3:  # the Greek question mark
        return [part.with_text(part.text.replace("?", ";")) for part in parts]
    return parts


def _with_own_stop(part: Part) -> Part:
    """End a sentence with a mark that is never an abbreviation's."""
    return part.with_text(part.text[:-1] + "।") if part.text.endswith(".") else part


@cache
def _cipher(seed: int, has_case: bool) -> dict[int, int]:
    """Return a table that swaps letters at random."""
    rng = Random(seed)
    alphabet = _LETTERS[:54] if has_case else _UNCASED
    swapped = "".join(rng.choices(alphabet, k=len(_LETTERS)))
    return str.maketrans(_LETTERS + _LETTERS.upper(), swapped + swapped.upper())


def with_unknown_words(ids: Ints, word_bits: int, rng: Random) -> Ints:
    """Give some long words the id of another, as hashing does to a word that training never met."""
    generator = np.random.default_rng(rng.getrandbits(32))
    count = WORD_COLUMNS - 2  # the others are suffixes
    shapes = ids[..., WORD_COLUMNS + 1 :][..., :count] - (vocabulary_size(word_bits) - SHAPES)
    is_long = (shapes >> 6 >= Case.LOWER) & (shapes >> 3 & 7 > 4)
    is_unknown = is_long & (generator.random(shapes.shape) < UNKNOWN_SHARE)
    changed = ids.copy()
    changed[..., :count][is_unknown] = generator.integers(2**word_bits, size=is_unknown.sum())
    return changed


def wrapped_anywhere(parts: Parts, rng: Random) -> Parts:
    """Hard-wrap a script that has no spaces, and so may break between any two characters."""
    width = rng.randint(6, 45)
    lines = []
    room = width
    for part in parts:
        if "\n" in part.gap:
            room = width
        while len(part.text) > room + 1:
            head, tail = part.text[:room].strip(), part.text[room:].strip()
            if head:
                lines.append(part.with_text(head))
            part = Part(tail, part.rest if head else part.first, part.rest, "\n")
            room = width
        lines.append(part)
        room = max(room - len(part.text), 0)
    return lines
