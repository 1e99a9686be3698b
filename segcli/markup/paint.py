"""What a language's scanner says of a text: a kind for each character."""

import re
from collections.abc import Callable
from typing import NamedTuple

from segcli.core.types import Span
from segcli.markup.layout import is_wrapped

KEEP = 0  # not prose
PROSE = 1  # its white space may change
ATOM = 2  # part of a word, white space and all, such as a code span
MARGIN = 3  # the quote marks and indent of a paragraph's later lines
JOIN = 4  # a line break that stands for no space, such as LaTeX's "%"

NOTHING = re.compile(r"(?!)")
_GLUED = bytes([KEEP, *[ATOM] * 255])


class Paint:
    """Everything is kept until a scanner says that it is prose."""

    def __init__(self, text: str):
        self.text, self.kinds = text, bytearray(len(text))
        self.code: list[Span] = []  # where a comment is only an example of one
        self.parses: list[tuple[int, object]] = []  # each paragraph's start, and how it parses
        self.tops: list[int] = []  # where a block starts after a blank line, and inside no other
        self.rest = 0  # the last place from which the text after it can be scanned alone

    def fill(self, start: int, end: int, kind: int) -> None:
        self.kinds[start:end] = bytes([kind]) * (end - start)

    def glue(self, start: int, end: int) -> None:
        self.kinds[start:end] = self.kinds[start:end].translate(_GLUED)

    def pin(self, start: int, end: int) -> None:
        """Glues a span with the white space around it, so it keeps its place on its line."""
        while start and self.text[start - 1] in " \t\n" and self.kinds[start - 1] != ATOM:
            start -= 1
        while end < len(self.text) and self.text[end] in " \t\n":
            end += 1
        self.glue(start, end)

    def keep_lines(self, start: int, end: int) -> None:
        """Every line that a span touches."""
        self.fill(self.text.rfind("\n", 0, start) + 1, line_end(self.text, end), KEEP)


def line_end(text: str, at: int) -> int:
    return end if (end := text.find("\n", at)) >= 0 else len(text)


def lines_of(pattern: str) -> re.Pattern[str]:
    """Finds a pattern at the start of each line, as group 1. It needs a newline before the text."""
    return re.compile(rf"\n(?=({pattern}))")


def hanging(marker: str) -> str:
    """The margin under a list marker: "> 1. " gives ">    "."""
    return re.sub(r"[^>\t]", " ", marker)


class Language(NamedTuple):
    scan: Callable[[str], Paint]
    margin: re.Pattern[str]  # what opens a line before its prose: indent, quotes and markers
    unsafe: re.Pattern[str]  # ends at a word that must not start a line
    held: re.Pattern[str] = NOTHING  # lines_of() whose white space stays, with the break above
    touching: re.Pattern[str] = NOTHING  # ends where a line may break with no space
    join: str = ""  # what ends such a line
    indent: Callable[[str, str | None], str] = lambda first, second: (
        hanging(first) if second is None else second
    )  # for new lines, from the margins of a passage's first and second
    is_prose: Callable[[str], bool] = is_wrapped
