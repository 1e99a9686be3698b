"""Finds gaps and repeats in the numbering of a law, which often show a bad cut."""

import re
from typing import NamedTuple
from unicodedata import normalize

from segcli.segment import Segment

_LAST_STEP = re.compile(r"(?P<list>(?:.*_)?[a-z]{3})(?P<number>\d+)(?P<suffix>[-\du]*)")


class _Step(NamedTuple):
    """The last label of a list."""

    number: int
    ref: str


class NumberingCheck:
    """Follows the provisions of one document. What it quotes or has struck out is left alone."""

    def __init__(self) -> None:
        self._part: object = None  # the act and the section
        self._last: dict[str, _Step] = {}  # of each open list, by how its ids start
        self._follows_heading = False
        self._previous: Segment | None = None

    def fault(self, segment: Segment) -> str | None:
        """Return what is wrong with the number of the next segment, if anything is."""
        if segment.kind == "heading" and not segment.headings:
            self._follows_heading = True
        previous = self._previous
        self._previous = segment
        ref = segment.ref
        if not ref or segment.struck or "alt1" in ref:
            return None
        if previous and previous.ref == ref and not _opens_with_label(segment):
            return None  # a further piece of a long provision
        found = _LAST_STEP.fullmatch(ref)
        if not found:
            return None
        part = (segment.act, segment.section)
        number = int(found["number"])
        if part != self._part or (self._follows_heading and number == 1):  # as in an annex
            self._last = {}
        self._part = part
        self._follows_heading = False
        last = self._last.get(found["list"])
        self._last = {start: step for start, step in self._last.items() if ref.startswith(start)}
        self._last[found["list"]] = _Step(number, ref)
        if last is None:
            return f"gap: the numbering starts at {ref}" if number > 1 else None
        if ref == last.ref:
            return f"repeat: {ref} comes again"
        if number > last.number + 1:
            return f"gap: {ref} follows {last.ref}"
        if number < last.number:
            return f"repeat: {ref} follows {last.ref}"
        return None


def _opens_with_label(segment: Segment) -> bool:
    """Return whether the segment's own label is at its start, after any marks."""
    label = segment.path[-1] if segment.path else ""
    return bool(re.match(rf"\W*{re.escape(label)}(?!\w)", normalize("NFC", segment.text[:80])))
