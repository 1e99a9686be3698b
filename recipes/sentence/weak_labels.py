"""Sentence labels for text that has none, from its paragraph ends and the habits of its words.

A word that nearly always has a period, yet seldom ends a paragraph, is an abbreviation.
Where the counts do not settle a place, its label is left open.
"""

import re
from collections import Counter
from collections.abc import Iterable

from segcli.training.parts import CUT, EITHER, TEXT, Part, Parts

_WORD = re.compile(r"([^\W\d_]+)(\.?)")
_STOP = re.compile(r"""(?:[.?!…]|: (?=[A-Z]))(?: ?[»”])?["'’)\]*`]* *|[。？！]+[”’」）]* *""")
_LAST = re.compile(r"[^\W\d_]+$")
_FIRST = re.compile(r"""["'“‘«„(\[*¿¡—– -]*(\w*)""")
_NUMBER = r"(?:\d+[\w.º°-]*|[IVXLC]+|[A-Za-z])"
LABEL = re.compile(
    r"""["“«]? ?(?:(?i:art(?:\.|igo|[ií]culo|icle|icolo|ikel)|sec(?:\.|tion)|§+|chapter|rn\.) ?"""
    rf"(?:[LRD]\.? ?)?{_NUMBER}(?: ?[oº°]| bis| ter)?|(?i:par[áa]grafo [úu]nico)|\(?{_NUMBER}"
    r"(?=[.)]| [-–])|\d+[º°]|[-–•*])(?:[.)]| ?[-–—])*(?: +|$)"
)


class WeakLabeller:
    """Labels sentences by how often each word of a language takes a period, much as Punkt does."""

    def __init__(self, texts: Iterable[str]):
        self.counts: Counter[tuple[str, str]] = Counter()
        self.endings: Counter[str] = Counter()
        for text in texts:
            self.counts.update(_WORD.findall(text))
            self.endings.update(re.findall(r"(?m)([^\W\d_]+)\.$", text))

    def is_abbreviation(self, word: str) -> bool:
        """Return whether a short word nearly always has a period, yet seldom ends a paragraph."""
        dotted, plain = self.counts[word, "."], self.counts[word, ""]
        return dotted > 3 * plain + 2 and self.endings[word] < dotted / 7 and len(word) < 8

    def is_ordinary(self, word: str) -> bool:
        """Return whether a word is long, or is more often without a period than with one."""
        return len(word) > 6 or (len(word) > 2 and self.counts[word, ""] > self.counts[word, "."])

    def is_opener(self, word: str) -> bool:
        """Return whether a word such as "The" is too common in lower case to be a name."""
        return word.istitle() and self.counts[word.lower(), ""] > 2 * self.counts[word, ""] + 20

    def __call__(self, text: str) -> Parts:
        """Return the sentences of a text that has a paragraph a line."""
        document = []
        before = "."
        for line in filter(None, (" ".join(line.split()) for line in text.split("\n"))):
            document += self._paragraph(line, _between(before, line))
            before = line
        return document

    def _paragraph(self, line: str, first: int) -> Parts:
        """Split a paragraph at each stop that may end a sentence."""
        parts = []
        start = 0
        gap = "\n"
        label = LABEL.match(line)
        for stop in _STOP.finditer(line, label.end() if label else 0):
            if stop.end() == len(line) or (stop[0][-1] != " " and stop[0][0] in ".?!…"):
                continue
            target = self._target(line[max(stop.start() - 30, 0) : stop.start()], stop, line)
            if target != TEXT:
                parts.append(Part(line[start : stop.end()].rstrip(), first, TEXT, gap))
                start = stop.end()
                first = target
                gap = " " if stop[0].endswith(" ") else ""
        return [*parts, Part(line[start:], first, TEXT, gap)]

    def _target(self, before: str, stop: re.Match[str], line: str) -> int:
        """Return whether the token after a stop is a cut, is not, or may be either."""
        mark = stop[0][0]
        after = line[stop.end() : stop.end() + 40]
        if mark in "。？！":
            return CUT if stop[0][-1] not in "”’」）" or mark == "。" else EITHER
        last = _LAST.search(before)
        word = last[0] if last else ""
        first = _FIRST.match(after)
        following = first[1] if first else ""
        if following[:1].islower() or after[0] in ",;:.)":
            return EITHER if mark == "." and len(word) > 6 and after[0] != "(" else TEXT
        if mark != ".":
            return CUT if mark in "?!" and following[:1].isupper() else EITHER
        if word and (len(word) == 1 or self.is_abbreviation(word)):
            return EITHER if self.is_opener(following) and len(word) < 5 else TEXT
        if not following[:1].isupper() or after[0] == "(":
            return EITHER
        is_whole = self.is_ordinary(word) or re.search(r"(?:\b\d{4}|[)\]`*\"”»%])$", before)
        return CUT if is_whole or self.is_opener(following) else EITHER


def _between(before: str, line: str) -> int:
    """Return the target of a line start. Headings and items are sentences, bare labels not."""
    if LABEL.fullmatch(before) and not before[:2].isalpha():
        return TEXT
    # As in the labelled sets, items that carry on one sentence stay together.
    if (label := LABEL.match(line)) and re.search(r"[;,](?: [a-z]{1,4})?$", before):
        return TEXT if line[label.end() :][:1].islower() else EITHER
    is_broken = before[-1] not in ".:;?!" and (len(before) > 70 or before[-1] == ",")
    return CUT if LABEL.match(line) or not (line[0].islower() or is_broken) else EITHER
