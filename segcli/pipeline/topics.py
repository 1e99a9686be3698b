"""What is particular to topics: where markup lets one start, and a reflow's separators."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from segcli.core import blocks as stretches
from segcli.core.blocks import Splitter
from segcli.core.pause import PAUSE
from segcli.core.text import Slice, split_at
from segcli.markup.languages import markup_language
from segcli.markup.separators import LONGEST_SEPARATOR, NEWLINE, SEPARATOR, SEPARATORS
from segcli.pipeline.choosing import Document
from segcli.pipeline.plan import Plan
from segcli.segment import Reflowed


def paragraphs(plan: Plan, document: Document, chunks: Iterable[str]) -> Iterator[list[str]]:
    if document.markup in (None, "text", "verbatim"):
        return stretches.paragraphs(chunks, plan.split)
    return _top_level(chunks, document.markup or "text", None if document.reflow else plan.split)


def _top_level(chunks: Iterable[str], markup: str, split: Splitter | None) -> Iterator[list[str]]:
    """So that no topic starts inside a table or code. A comment has no place in a paragraph."""
    from segcli.markup.base import ATOM, KEEP
    from segcli.markup.scanning import scan_parts

    rest, is_first = "", True
    for block in scan_parts(chunks, markup_language(markup)):
        if block is PAUSE:
            yield []
            continue
        scanned = block.prose.scanned
        tops = [at for at in scanned.block_starts if at < len(scanned.text)]
        longest = 0 if is_first and block.last and not tops else stretches.LONG
        for start, end in list(pairwise([0, *tops, len(scanned.text)])):
            if split and end - start > longest:
                ends = (start + at for at in split(scanned.text[start:end]))
                tops += (
                    at for at in ends if scanned.kinds[at - 1] != KEEP and scanned.kinds[at] != ATOM
                )
        texts, is_first = [], False
        for part in split_at(block.raw, block.in_raw(sorted(tops))):
            texts.append(rest + (words := part.rstrip()))
            rest = part[len(words) :]
        yield [*texts, rest * block.last]


class Separating:
    """Puts a separator before each topic. The model does not see those that are there already.

    Taking one out undoes exactly what putting it in did, so a second run changes nothing.
    """

    def __init__(self, document: Document):
        self.source, self.separator = document.source, SEPARATORS[document.markup or "text"]
        self.found: deque[tuple[int, str]] = deque()  # at offsets into the text without them
        self.texts: list[str] = []
        self.origin, self.newline = 0, "\n"

    def without(self, chunks: Iterable[str]) -> Iterator[str]:
        held, offset = "", 0
        for chunk in chain(chunks, [None]):
            held += chunk or ""
            parts, start = [], 0
            safe = len(held) if chunk is None else max(len(held) - LONGEST_SEPARATOR, 0)
            for found in SEPARATOR.finditer(held):
                if found.start() >= safe:
                    break
                parts.append(held[start : found.start()])
                self.found.append((offset := offset + len(parts[-1]), found[0]))
                start = found.end()
            parts.append(held[start : (end := max(safe, start))])
            offset, held = offset + len(parts[-1]), held[end:]
            yield from filter(None, ["".join(parts)])
            yield from [""] * (chunk == "")

    def results(self, text: str, topics: list[Slice], last: bool) -> Iterator[Reflowed]:
        """`text` is what `without` gave since the last call."""
        self.texts.append(text)
        if not (topics or last):
            return
        text, origin, at = "".join(self.texts), self.origin, self.origin
        self.newline = found[0] if (found := re.search(NEWLINE, text)) else self.newline
        before, after = list[str](), list[str]()
        for start, raw, confidence, _ in topics:
            gap = text[at - origin : start - origin]
            old, words = self._restored(gap, at), self._restored(raw, start, len(raw) - 1)
            before += old, words
            # With no confidence, it is a cap's cut inside a paragraph.
            after += self._separated(gap) if at and confidence and old == gap else old, words
            at = start + len(raw)
        self.texts, self.origin = [text[at - origin :]], at
        tail = self._restored(self.texts[0], at) if last else ""
        yield Reflowed(self.source, "".join([*before, tail]), "".join([*after, tail]), last)

    def _restored(self, text: str, start: int, reach: int | None = None) -> str:
        """With the separators that stood up to `reach` characters in, or up to its end."""
        parts, at = list[str](), 0
        while self.found and self.found[0][0] - start <= (len(text) if reach is None else reach):
            offset, separator = self.found.popleft()
            parts += text[at : (at := offset - start)], separator
        return "".join([*parts, text[at:]])

    def _separated(self, gap: str) -> str:
        found = re.search(rf"{NEWLINE}(?=[ \t]*[\r\n])", gap) or re.search(NEWLINE, gap)
        at = found.end() if found else len(gap)
        return gap[:at] + self.newline + self.separator + self.newline + gap[at:]
