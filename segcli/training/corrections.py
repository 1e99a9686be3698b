"""Finds the kinds of place where a user's examples contradict the base model."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from segcli.core.labels import Label

CORRECTED_SHARE = 0.3  # of the places with one opening, from which it counts as corrected
CORRECTED_SHAPE_SHARE = 0.5  # of the openings with one shape
OVERTURNED_SHARE = 0.7  # of all the openings that the base cuts at
FEWEST_OPENINGS = 3  # corrected ones, before their shape stands for others
CONTEXT = 40  # characters

_TWO_TOKENS = re.compile(r"(\w+|\S)\s*(\w+|\S|)")
_ROMAN = re.compile(r"[IVXL]+|[ivx]{2,}")


class Place(NamedTuple):
    """What the text is like at a step of the network, and what the base model says there."""

    label: int
    shape: str  # such as "Xx ." for "Art. 5"
    word: str  # the first one, unless it is a number or a letter


def describe_place(text: str, offset: int, label: int) -> Place:
    """Return the place at an offset, in terms that no layout changes."""
    found = _TWO_TOKENS.search(text, offset, offset + CONTEXT)
    first, second = found.groups() if found else ("", "")
    shape = f"{_shape(first)} {_shape(second)}"
    # A cut that is added after a stop says nothing of the same word in mid-sentence.
    before = text[max(offset - CONTEXT, 0) : offset].rstrip()
    if label == Label.NO_OP and before.endswith((".", ";", ":")):
        shape = f". {shape}"
    return Place(label, shape, first.lower() if _shape(first) in ("Xx", "XX", "xx") else "")


def _shape(token: str) -> str:
    """Return the class of a token: a number, a letter, a word by its case, or the mark itself."""
    if token[:1].isdigit():
        return "0"
    if _ROMAN.fullmatch(token):
        return "I"
    if not token[:1].isalpha():
        return "-" if token in ("–", "—") else token
    if len(token) == 1 and token.islower():
        return "x"
    if len(token) > 1 and token.isupper():
        return "XX"
    return "Xx" if token[0].isupper() else "xx"


class Corrections:
    """Tells whether a place resembles those where the base model's answer was corrected.

    A place goes by the examples with its very opening, or failing those, with its shape.
    Examples that overturn most of the base's cuts set a new convention: then only the cuts that
    they confirm stand.
    """

    def __init__(self, verdicts: Iterable[tuple[Place, bool]]):
        """Take each place in the examples, with whether the base model is wrong there."""
        seen: Counter[Place] = Counter()
        wrong: Counter[Place] = Counter()
        for place, is_wrong in verdicts:
            seen[place] += 1
            wrong[place] += is_wrong
        self.openings = {place: wrong[place] >= CORRECTED_SHARE * seen[place] for place in seen}
        shapes = Counter((place.label, place.shape) for place in seen)
        corrected = Counter((place.label, place.shape) for place in seen if self.openings[place])
        self.shapes = {
            shape
            for shape, count in corrected.items()
            if count >= max(FEWEST_OPENINGS, CORRECTED_SHAPE_SHARE * shapes[shape])
        }
        self.always_wrong = {shape for shape, count in corrected.items() if count == shapes[shape]}
        cuts = [self.openings[place] for place in seen if place.label == Label.SEGMENT]
        self.overturns_cuts = sum(cuts) >= max(FEWEST_OPENINGS, OVERTURNED_SHARE * len(cuts))

    def rules_out(self, place: Place) -> bool:
        """Return whether a place is a cut of a shape that a new convention never has."""
        shape = place.label, place.shape
        return self.overturns_cuts and place.label == Label.SEGMENT and shape in self.always_wrong

    def __contains__(self, place: Place) -> bool:
        if place in self.openings:
            return self.openings[place]
        if place.label == Label.SEGMENT and self.overturns_cuts:
            return True
        return (place.label, place.shape) in self.shapes
