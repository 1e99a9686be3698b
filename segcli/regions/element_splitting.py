"""Splits a long topic by its structure: at headings first, and inside a row or a line last."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from segcli.core.max_length import BETWEEN_WORDS, MaxLengthSplitter
from segcli.core.text import collapse_spaces
from segcli.markup.structure import ITEM, Element, is_attached, lines_of

# Ranks of places, from the worst. They sort with the base class's, and below any probability.
INSIDE_ITEM = 1e-19
AT_EDGE_LINE = 1e-18  # it would leave a fence or a table's header alone
AFTER_HEADING = 1e-17
BEFORE_LONG_ELEMENT = 1e-16  # that one is cut anyway, so its lead-in can have its first part
BETWEEN_LINES = 1e-15
AT_BLANK_LINE = 1e-14
AFTER_LEAD_IN = 1e-13
BETWEEN_ELEMENTS = 1e-9
BEFORE_HEADING = 1.0


class ElementSplitter(MaxLengthSplitter):
    """A splitter that knows the elements of the slice that it is given."""

    elements: list[Element]

    def ranks(self, raw: str, offset: int, probs: dict[int, float]) -> dict[int, float]:
        """Rate each place where a cut may fall, by the elements around it."""
        ranks = super().ranks(raw, offset, probs)
        places = sorted(ranks)
        first = bisect_right(self.elements, offset, key=lambda element: element.end)
        last = bisect_left(self.elements, offset + len(raw), key=lambda element: element.start)
        for n in range(first, last):
            element = self.elements[n]
            start = max(element.start - offset, 0)
            text = raw[start : element.end - offset]
            if element.kind != "prose":
                inside = places[
                    bisect_right(places, start) : bisect_left(places, start + len(text))
                ]
                highest = INSIDE_ITEM if element.kind in ("bullets", "numbers") else BETWEEN_WORDS
                ranks |= {at: min(ranks[at], highest) for at in inside}
                lines = ((start + at, rank) for at, rank in _line_ranks(text, element))
                ranks |= {at: rank for at, rank in lines if at in ranks}
            if n and start in ranks:
                ranks[start] = self._rank_before(n, text, probs.get(start, 0.0))
        return ranks

    def _rank_before(self, n: int, text: str, prob: float) -> float:
        """Rate the place before the nth element, which has this text."""
        before, element = self.elements[n - 1 : n + 1]
        if before.kind in ("heading", "label"):
            return AFTER_HEADING
        if is_attached(before, element):
            length = len(text if self.is_verbatim else collapse_spaces(text))
            return BEFORE_LONG_ELEMENT if length > self.max_length else AFTER_LEAD_IN
        if element.kind in ("heading", "label"):
            return BEFORE_HEADING - element.level / 1000
        return min(max(prob, BETWEEN_ELEMENTS), BEFORE_HEADING - 0.1)


def _line_ranks(text: str, element: Element) -> Iterator[tuple[int, float]]:
    """Yield the start and the rank of each later line of code, row of a table or item of a list."""
    if element.kind in ("heading", "label"):
        return
    is_list = element.kind in ("bullets", "numbers")
    lines = lines_of(text)
    offset = 0
    for row, line in enumerate(lines):
        if row and line.strip():
            start = offset + len(line) - len(line.lstrip())
            follows_blank = not lines[row - 1].strip()
            if is_list and ITEM.match(line):
                yield start, BETWEEN_LINES if line[0].isspace() else AT_BLANK_LINE
            elif is_list:
                yield start, AT_EDGE_LINE if follows_blank else INSIDE_ITEM / 2
            elif row <= 1 + (element.kind == "table") or not any(map(str.isalnum, line)):
                yield start, AT_EDGE_LINE
            else:
                yield start, AT_BLANK_LINE if follows_blank else BETWEEN_LINES
        offset += len(line)
