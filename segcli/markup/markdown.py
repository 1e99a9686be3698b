"""Markdown: pulldown-cmark finds the paragraphs, and what it does not know is left alone."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyromark

from segcli.markup import dialects
from segcli.markup.paint import KEEP, MARGIN, PROSE, Language, Paint, hanging, lines_of

_O = pyromark.Options
_PARSER = pyromark.Markdown(
    options=_O.ENABLE_TABLES | _O.ENABLE_FOOTNOTES | _O.ENABLE_TASKLISTS | _O.ENABLE_MATH
)
_SPANS = {"Emphasis", "Strong", "Link", "Image"}
_CONTAINERS = {"Paragraph", "BlockQuote", "List", "Item", "FootnoteDefinition"}
_FRONT_MATTER = re.compile(
    r"(?s)\s*?(?:---\w*[ \t]*\n.*?\n(?:---|\.\.\.)|\+\+\+[ \t]*\n.*?\n\+\+\+|\{\s*\n.*?\n\})"
    r"[ \t]*$",
    re.MULTILINE,
)
_QUOTES = re.compile(r"[ \t>]*")
_MARGIN = re.compile(r"(?:[ \t>]|(?:[-+*]|\d{1,9}[.)])(?=[ \t]))*(?:\[\^[^\]\s]+\]:)?")
_NOTE_OPENING = re.compile(r"\[\^[^\]\s]+\]:\s*\S+\s+")
_INLINE_TAGS = "a|abbr|b|cite|code|dfn|em|i|kbd|q|span|strong|sub|sup|var"


def scan(text: str) -> Paint:
    paint = Paint(text)
    front = _FRONT_MATTER.match(text)
    body = "\n" * front.end() + text[front.end() :] if front else text
    data = body.encode("utf-8", "replace")  # a lone surrogate becomes one "?"
    walk = _Walk(paint, _character_offsets(data))
    for event, place in _PARSER.events_with_range(data.decode()):
        walk.step(event, place["start"], place["end"])
    walk.close()
    paint.tops = dialects.paint_over(paint, walk.rests)
    rests = [at for at in paint.tops if at < len(text) - dialects.REACH]
    # Alone, a block that opened with one of these would have front matter.
    paint.rest = next((at for at in reversed(rests) if text[at] not in "-+{"), 0)
    return paint


def _character_offsets(data: bytes) -> Sequence[int]:
    """The parser counts bytes."""
    if data.isascii():
        return range(len(data) + 1)
    return [0, *np.cumsum(np.frombuffer(data, np.uint8) & 0xC0 != 0x80).tolist()]


class _Walk:
    """Follows the parser's events, and paints each run of inline ones."""

    def __init__(self, paint: Paint, offsets: Sequence[int]):
        self.paint, self.offsets = paint, offsets
        self.blocks: list[str] = []  # those that are open
        self.opaque = 0  # how many of them hold no prose
        self.rests: list[int] = []
        self.note_start = -1
        self.run: list[tuple[str, Any, int, int]] = []

    def step(self, event: Any, start: int, end: int) -> None:
        kind, value = (event, "") if isinstance(event, str) else next(iter(event.items()))
        start, end = self.offsets[start], self.offsets[end]
        if kind in ("Start", "End"):
            name = value if isinstance(value, str) else next(iter(value))
            if name not in _SPANS:
                self.close()
                self._enter(name, start, end) if kind == "Start" else self._leave()
                return
            kind += name
        elif kind in ("Rule", "TaskListMarker"):
            self.close()
            return
        if kind == "Code":
            self.paint.code.append((start, end))
        if not self.opaque:
            self.run.append((kind, value, start, end))

    def _enter(self, name: str, start: int, end: int) -> None:
        text = self.paint.text
        if not self.blocks and text.endswith("\n\n", 0, start):
            self.rests.append(start)
        if name == "CodeBlock":
            self.paint.code.append((start, end))
        if name == "FootnoteDefinition":
            self.note_start = start
        self.blocks.append(name)
        self.opaque += name not in _CONTAINERS

    def _leave(self) -> None:
        self.opaque -= self.blocks.pop() not in _CONTAINERS

    def close(self) -> None:
        if not (run := self.run):
            return
        self.run, paint, text = [], self.paint, self.paint.text
        first, last = run[0][2], run[-1][3]
        first -= text[first - 1 : first] == "\\"  # an escape is outside its text's range
        paint.fill(first, last, PROSE)
        parse: list[Any] = [len(self.blocks)]
        reached = first
        for at, (kind, value, start, end) in enumerate(run):
            if kind in ("SoftBreak", "HardBreak"):
                _, _, opening, closing = following = run[min(at + 1, len(run) - 1)]
                limit = closing - 1 if following[0].startswith("End") else opening
                margin = _QUOTES.match(text, end, max(limit, end))
                paint.fill(end, end := margin.end() if margin else end, MARGIN)
            if kind not in ("Text", "SoftBreak"):
                parse.append(kind if kind.startswith(("Start", "End")) else (kind, value))
                if kind == "HardBreak":
                    paint.fill(end - len(text[start:end].partition("\n")[2]) - 1, end, KEEP)
                if kind == "EndLink":
                    paint.glue(reached, end)
                elif kind == "EndImage" or not kind.startswith(("Start", "End")):
                    paint.glue(start, end)
            reached = start + 1 if kind.startswith("Start") else end
        paint.parses.append((first, parse))
        if "FootnoteDefinition" in self.blocks:
            self._mind_footnote(first, last)

    def _mind_footnote(self, first: int, last: int) -> None:
        """Without footnotes, one word after the label is a link, and an indented paragraph code."""
        if "\n" in self.paint.text[self.note_start : first]:
            self.paint.fill(first, last, KEEP)
        elif opening := _NOTE_OPENING.match(self.paint.text, self.note_start, last):
            self.paint.glue(*opening.span())


def _indent(first: str, second: str | None) -> str:
    """A lazy line, which leaves out its margin, gets it back."""
    full = hanging(re.sub(r"\[\^.*", "    ", first))
    is_lazy = second is None or len(second) < len(full) or second.count(">") < full.count(">")
    return full if is_lazy or second is None else second


LANGUAGE = Language(
    scan,
    _MARGIN,
    unsafe=re.compile(
        r" (?=(?:[-+*=_~]+|#+|\d{1,9}[.)])[ \n]|[>|:{%]|```|~~~|///|\$\$|!!!|\?\?\?|-+[|:]|\*\["
        rf"|\[[!^][^\]]{{0,200}}+\]:?|\\[(\[]|\\begin|<(?!(?:{_INLINE_TAGS})\b|\w+:))"
        r"|\\ |\n[-+*=_~]+ "
    ),
    # A line that is only a badge, an image, a tag or a marker, and an item of Pandoc's lists.
    held=lines_of(
        r"[ \t>]*+(?:(?:\[?!\[.*[)\]]|<.*>|\{.*\}|\[\[?TOC.*|(?:[-+*]|\d+[.)]) ?)(?:\n|\Z)"
        r"|(?:\(?(?:[a-z#@]|[ivx]+|\d+)[.)]|\(?[A-Z](?:\)|\. )|[•◦])\s+\S)"
    ),
    indent=_indent,
)
