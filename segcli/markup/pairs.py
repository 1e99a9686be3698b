"""Finds inline markup that runs from an opening mark to a closing one, in linear time."""

import re
from collections.abc import Iterable

from segcli.markup.base import ScannedText
from segcli.markup.patterns import lazy_compile

Delimiters = tuple[re.Pattern[str], re.Pattern[str]]


def delimiters(opener: str, closer: str) -> Delimiters:
    """Return the patterns of an opening mark and of its closing one."""
    return lazy_compile(opener), lazy_compile(closer)


def mark_pairs(scanned: ScannedText, start: int, end: int, pairs: Iterable[Delimiters]) -> None:
    """Make each pair of marks in a span unbreakable, with what is between them.

    Each kind is sought alone, so that where two overlap, both are safe.
    """
    for opener, closer in pairs:
        position = start
        while opening := opener.search(scanned.text, position, end):
            closing = closer.search(scanned.text, opening.end(), end)
            if not closing:
                break
            position = closing.end()
            scanned.mark_atom(opening.start(), position)
