"""Finds the line numbers in a margin: an ascending run beside text that runs from line to line."""

import re
from itertools import pairwise
from typing import NamedTuple

from segcli.core.types import Span

LONGEST_LINE = 200  # characters
LONGEST_GAP = 600  # characters between two numbers of a run
LONGEST_RUN = 200  # numbers that are held before they are judged
SHORTEST_RUN = 4
STEPS = 1, 5  # every line is numbered, or every fifth

# Both open with a line feed, which the search skips to.
_LEFT = re.compile(r"\n\f?[ \t]{0,80}+([0-9]{1,4})(?=\s)")
_RIGHT = re.compile(r"\n(?<=[0-9\r ]\n)(?:(?<=[0-9]\n)|(?<=[0-9][\r ]\n)|(?<=[0-9] \r\n))")
_LAST_NUMBER = re.compile(r"[ \t]([0-9]{1,4})\s*$")


class _Number(NamedTuple):
    """A number at one end of a line, and the rest of that line."""

    value: int
    span: Span
    words: str


class Margin:
    """Follows the numbers on one side of a text."""

    def __init__(self, is_left: bool):
        self.is_left = is_left
        self._runs: dict[int, list[_Number]] = {}  # the open ones, by their last value
        self._last_end: int | None = None  # of the last run that was in the margin
        self._position = -1  # up to which the text was searched

    @property
    def settled(self) -> int:
        """The offset before which no more numbers will be found."""
        searched = self._position - (0 if self.is_left else LONGEST_LINE)
        return min([searched, *(run[0].span[0] for run in self._runs.values())])

    def add(self, text: str, origin: int, is_last: bool) -> list[Span]:
        """Search on in a text that starts at `origin`, and return the numbers that are sure."""
        end = len(text) if is_last else len(text) - LONGEST_LINE
        spans = []
        for found in (_LEFT if self.is_left else _RIGHT).finditer(text, self._position - origin):
            if found.start() >= end:
                break
            number = _left(text, found, origin) if self.is_left else _right(text, found, origin)
            if number:
                spans += self._close(origin + found.start())
                spans += self._extend(number, text, origin)
        self._position = max(self._position, origin + end)
        return spans + self._close(None if is_last else self._position)

    def _extend(self, number: _Number, text: str, origin: int) -> list[Span]:
        """Add a number to the run that it continues, and return any run that this ends."""
        run = []
        for step in STEPS:
            if before := self._runs.get(number.value - step):
                between = text[before[-1].span[1] - origin : number.span[0] - origin]
                lines = sum(not line.isspace() for line in between.splitlines(True)[1:-1])
                if lines in (step - 1, step) or (step == 1 and lines == 2):
                    run = self._runs.pop(number.value - step)
                    break
        ended = self._judge(self._runs.pop(number.value, []))
        run.append(number)
        if len(run) >= LONGEST_RUN:
            ended += self._judge(run[: LONGEST_RUN // 2])
            run = run[LONGEST_RUN // 2 :]
        self._runs[number.value] = run
        return ended

    def _close(self, position: int | None) -> list[Span]:
        """End the runs that stopped well before a position, or all of them."""
        spans = []
        for value, run in list(self._runs.items()):
            if position is None or position - run[-1].span[1] > LONGEST_GAP:
                spans += self._judge(self._runs.pop(value))
        return spans

    def _judge(self, run: list[_Number]) -> list[Span]:
        """Return the spans of a run if it is in the margin, or starts anew after one that is."""
        if len(run) < 2:
            return []
        gap = None if self._last_end is None else run[0].span[0] - self._last_end
        is_next_page = run[0].value == 1 and gap is not None and 0 < gap < LONGEST_GAP
        if not (is_next_page or _numbers_prose(run)):
            return []
        self._last_end = run[-1].span[1]
        return [number.span for number in run]


def _left(text: str, found: re.Match[str], origin: int) -> _Number:
    """Return the number that opens a line."""
    start, end = found.span(1)
    words = text[end : found.start() + LONGEST_LINE].partition("\n")[0]
    return _Number(int(found[1]), (origin + start, origin + end), words.strip())


def _right(text: str, found: re.Match[str], origin: int) -> _Number | None:
    """Return the number that ends a line, if it is a word of its own."""
    end = found.start()
    last = _LAST_NUMBER.search(text, max(end - 7, 0), end)
    if not last:
        return None
    words = text[max(end - LONGEST_LINE, 0) : last.start()].rpartition("\n")[2]
    return _Number(int(last[1]), (origin + last.start(1), origin + last.end(1)), words.strip())


def _numbers_prose(run: list[_Number]) -> bool:
    """Tell whether a run numbers lines of prose, and not items or the rows of a table."""
    if len(run) < 3:
        return False
    lines = [number.words for number in run]
    if run[1].value - run[0].value > 1:
        is_prose = sum(len(line.split()) >= 6 for line in lines) >= len(lines) * 0.6
        return is_prose and run[0].value % 5 == 0
    wraps = sum(_runs_on(line, following) for line, following in pairwise(lines))
    has_stops = any(line.endswith((".", ";", ":", "—")) for line in lines)
    return len(run) >= SHORTEST_RUN and has_stops and wraps >= max(2, len(run) / 5)


def _runs_on(line: str, following: str) -> bool:
    """Tell whether a sentence goes on from one line into the next."""
    words = line.split()
    if len(words) < 4 or not following[:1].islower():
        return False
    # A list's last item but one ends in "; and".
    return words[-1][-1] not in ".;:0123456789" and words[-2][-1] != ";"
