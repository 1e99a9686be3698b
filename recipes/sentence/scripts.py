"""Disguises text as a language or a script that the corpus lacks."""

from functools import cache
from random import Random

from segcli.training.parts import Part, Parts

CIPHERS = 200  # of each kind
UNSPACED = "zh", "ja"
_LETTERS = "abcdefghijklmnopqrstuvwxyz" + "абвгдежзиклмнопрстуфхцчшыьюя" + "áéíóúàãõçäöüčšžāēīі"
_UNCASED = [chr(code) for code in [*range(0x915, 0x929), *range(0x5D0, 0x5EB)]]


def disguised(parts: Parts, rng: Random) -> Parts:
    """Swap the letters for others, so that only shapes and marks show where sentences end."""
    has_case = rng.random() < 0.75
    table = _cipher(rng.randrange(CIPHERS), has_case)
    if not has_case:  # then nothing shows the end of a heading
        parts = [part for part in parts if not part.text[-1].isalnum()] or parts
    parts = [part.with_text(part.text.translate(table)) for part in parts]
    if not has_case and rng.random() < 0.5:
        return [_with_own_stop(part) for part in parts]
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
