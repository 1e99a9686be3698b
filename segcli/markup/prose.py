"""A text's prose as passages on one line each, and the places where they may break.

A passage is a run of words whose white space may change: a paragraph, or its part between
comments or hard breaks. A model sees only the passages, so their present layout sways nothing.
"""

import re
from bisect import bisect_right
from functools import cached_property

import numpy as np

from segcli.core.types import Flags, Ints
from segcli.markup.paint import ATOM, JOIN, KEEP, MARGIN, PROSE, Language, Paint

# French sets these marks apart from the word that they belong to.
CLINGING = re.compile(r" (?:(?=[;:?!»,][;:?!».,]*+\s)|(?<=« ))")


class Prose:
    """Arrays have an entry for each word, about the gap before it, and one for the end."""

    def __init__(self, paint: Paint, language: Language):
        self.paint, self.text, self.language = paint, paint.text, language
        codes = np.frombuffer(self.text.encode("utf-32-le", "surrogatepass") + b"\0" * 4, np.uint32)
        kinds = np.frombuffer(paint.kinds + bytes([KEEP]), np.uint8)
        newline = codes == ord("\n")
        self.newlines, self.is_tab = np.flatnonzero(newline), codes == ord("\t")
        blank = newline | self.is_tab | (codes == ord(" "))
        wall = (kinds == KEEP) | ((kinds == ATOM) & newline)
        ink = ~(wall | ((kinds == PROSE) & blank) | (kinds == MARGIN) | (kinds == JOIN))
        starts, ends = np.flatnonzero(np.diff(ink, prepend=False)).reshape(-1, 2).T

        # Passages with no prose in them, such as the lines of a formula, are dropped.
        opens = _opens(wall, newline, starts, ends)
        numbers = np.cumsum(opens)
        wanted = np.isin(numbers, numbers[_count(kinds == PROSE, starts, ends) > 0])
        starts, ends, opens = starts[wanted], ends[wanted], opens[wanted]

        self.starts = np.append(starts, len(self.text))  # of the word
        self.after = np.append(0, ends)  # the end of the word before
        self.opens: Flags = np.append(opens, True)
        self.spaced: Flags = self.opens | (kinds[self.after] != JOIN)
        self.broken: Flags = _count(newline, self.after, self.starts) > 0

        # `joined` has a newline before each passage and at its end, and a space in each gap.
        lengths = np.append(ends - starts, 0) + self.spaced
        self.places: Ints = np.cumsum(lengths) - lengths + self.spaced
        self.origin: Ints = np.arange(lengths.sum()) + np.repeat(self.starts - self.places, lengths)
        shown = codes[self.origin]
        shown[self.places[self.spaced] - 1] = np.where(self.opens[self.spaced], ord("\n"), ord(" "))
        self.joined = shown.tobytes().decode("utf-32-le", "surrogatepass")
        self._is_accent = (shown >= 0x300) & (shown < 0x370)
        self._is_wide = (codes >= 0x2E80) & (codes < 0xA000) | (codes >= 0xFF00) & (codes < 0xFFF0)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Of each passage, in the text."""
        edges = np.flatnonzero(self.opens)
        starts, ends = self.starts[edges[:-1]], self.after[edges[1:]]
        return list(zip(starts.tolist(), ends.tolist(), strict=True))

    @cached_property
    def passage(self) -> Ints:
        """The number of each word's passage."""
        return np.cumsum(self.opens) - 1

    @cached_property
    def columns(self) -> Ints:
        """The width of `joined` up to each offset. A decomposed accent has none."""
        return np.append(0, np.cumsum(~self._is_accent))

    @cached_property
    def left_alone(self) -> Flags:
        """The passages whose lines are their meaning, such as tables and verse."""
        texts = (self.text[self.text.rfind("\n", 0, a) + 1 : b] for a, b in self.spans)
        return np.array([not self.language.is_prose(text) for text in texts] + [False])

    @cached_property
    def held(self) -> Flags:
        """The gaps that stay exactly as they are."""
        # Beside Chinese, a typesetter drops a line break but shows a space.
        held = self._is_wide[self.after - 1] | self._is_wide[self.starts] | ~self.spaced
        for found in self.language.held.finditer("\n" + self.text):
            start, end = found.start() - 1, found.end(1) - 1
            held[self.starts.searchsorted(start, "right") : self.after.searchsorted(end)] = True
        return held | self.opens | self.left_alone[self.passage]

    @cached_property
    def forced(self) -> Flags:
        return self.opens | (self.held & self.broken)

    @cached_property
    def free(self) -> Flags:
        barred = np.concatenate([self.ends_of(self.language.unsafe), self.ends_of(CLINGING)])
        return ~self.held & ~self.marked(barred)[self.places]

    def marked(self, offsets: Ints) -> Flags:
        """A flag for each offset of `joined`."""
        flags = np.zeros(len(self.joined) + 1, bool)
        flags[offsets] = True
        return flags

    def ends_of(self, pattern: re.Pattern[str]) -> Ints:
        return np.array([found.end() for found in pattern.finditer(self.joined)], np.int64)

    def touching(self) -> Ints:
        """The places in `joined` where a line may break although no space is there."""
        places = self.ends_of(self.language.touching)
        places = places[~self.marked(self.places)[places]]
        passages = self.passage[self.places.searchsorted(places) - 1]
        kinds = np.frombuffer(self.paint.kinds, np.uint8)
        return places[(kinds[self.origin[places - 1]] == PROSE) & ~self.left_alone[passages]]

    def indents(self, from_first: bool = False) -> list[str]:
        """The margin of each passage's new lines."""
        text, language, seconds = self.text, self.language, {}
        if not from_first:
            loose = np.flatnonzero(self.broken & ~self.held)
            passages, firsts = np.unique(self.passage[loose], return_index=True)
            seconds = dict(zip(passages.tolist(), self.starts[loose[firsts]].tolist(), strict=True))

        def indent(start: int, second: int | None) -> str:
            first = language.margin.match(text, text.rfind("\n", 0, start) + 1)
            margin = second and text[text.rfind("\n", 0, second) + 1 : second]
            return language.indent(first[0] if first else "", margin or ("" if second else None))

        return [indent(start, seconds.get(n)) for n, (start, _) in enumerate(self.spans)]

    def readings(self) -> list[tuple[str, object]]:
        """What must be the same of each passage after a reflow: its words, and its parse."""
        starts = [start for start, _ in self.paint.parses]
        parses = [None, *(parse for _, parse in self.paint.parses)]
        lines = self.joined.split("\n")[1:-1]
        pairs = zip(lines, self.spans, strict=True)
        return [(line, parses[bisect_right(starts, start)]) for line, (start, _) in pairs]


def _count(flags: Flags, starts: Ints, ends: Ints) -> Ints:
    totals = np.concatenate([[0], np.cumsum(flags, dtype=np.int32)])
    return totals[ends] - totals[starts]


def _opens(wall: Flags, newline: Flags, starts: Ints, ends: Ints) -> Flags:
    after = np.append(0, ends)[:-1]
    opens = (_count(wall, after, starts) > 0) | (_count(newline, after, starts) > 1)
    opens[:1] = True
    return opens
