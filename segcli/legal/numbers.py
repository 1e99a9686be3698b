"""Reads the numbers and the suffixes of labels as LexML writes them: "7º-B" is "7-2"."""

import re
from functools import cache

from segcli.legal.grammar import LATIN_SUFFIXES
from segcli.legal.languages import LANGUAGES

ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
ALPHABET = 26  # letters


def roman_value(numeral: str) -> int:
    """Return the value of a Roman numeral in capitals."""
    values = [ROMAN_VALUES[letter] for letter in numeral]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return sum(-value if value < following else value for value, following in pairs)


def letter_value(letters: str) -> int:
    """Return the position of letters in the series "a" ... "z", "aa", "ab"."""
    value = 0
    for letter in letters.lower():
        value = value * ALPHABET + ord(letter) - ord("a") + 1
    return value


def ordinal_value(words: str) -> int:
    """Return the value of an ordinal such as "décimo segundo", or 0 if it is not known."""
    pattern, values = _ordinals()
    return sum(values[(stem.lastindex or 1) - 1] for stem in pattern.finditer(words.lower()))


def suffix_key(suffix: str) -> str:
    """Return the suffix of an inserted provision in numbers: "-C-A" is "-3-1", "bis" is "-1"."""
    parts = re.findall(r"[a-z]+|\d+", suffix.replace("á", "a").lower())
    return "".join(f"-{_suffix_value(part)}" for part in parts)


def _suffix_value(part: str) -> int:
    """Return the position of one part of a suffix among its like."""
    if part in LATIN_SUFFIXES:
        return LATIN_SUFFIXES.index(part) + 1
    return int(part) if part.isdigit() else letter_value(part)


@cache
def _ordinals() -> tuple[re.Pattern[str], list[int]]:
    """Return a pattern with a group for the stem of each ordinal, and the groups' values."""
    values: dict[str, int] = {}
    for language in LANGUAGES.values():
        values |= {stem: value for value, stem in enumerate(language.ordinal_stems.split(), 1)}
        values |= {stem: 10 * tens for tens, stem in enumerate(language.tens_stems.split(), 2)}
    return re.compile("|".join(f"({stem})" for stem in values)), list(values.values())
