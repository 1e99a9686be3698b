"""Noise in examples, as Ulysses marks it: `[NOISE_START] ... [NOISE_END]`."""

import re
from collections.abc import Iterable

from segcli.core.types import Span
from segcli.data.example import Example, Line
from segcli.errors import SegError

START, END = "[NOISE_START]", "[NOISE_END]"
# A backslash after the bracket makes a marker plain text.
_MARKER = re.compile(r"\[NOISE_(START|END)\]", re.IGNORECASE)
_ESCAPED = re.compile(r"\[\\(\\*NOISE_(?:START|END)\])", re.IGNORECASE)
_LITERAL = re.compile(r"\[(\\*NOISE_(?:START|END)\])", re.IGNORECASE)


def unmarked(lines: Iterable[tuple[str, str]]) -> Example:
    """One document, from the place and the text of each segment. Noise may run over several."""
    opened, segments, places = None, [], []
    for place, line in lines:
        words: list[str] = []
        spans: list[Span] = []
        length = 0
        for at, stretch in enumerate(_MARKER.split(line)):
            if at % 2:
                opened = _turn(opened, stretch.upper() == "START", place)
            elif text := " ".join(_ESCAPED.sub(r"[\1", stretch).split()):
                spans += [(length, length + len(text))] if opened else []
                words.append(text)
                length += len(text) + 1
        if words:
            segments.append((" ".join(words), tuple(spans)))
            places.append(place)
    _turn(opened, True, "")
    return Example.from_lines(segments, tuple(places))


def _turn(opened: str | None, starts: bool, place: str) -> str | None:
    if starts and opened:
        raise SegError(f"{opened}: {START} is not closed; add {END} after the noise")
    if not starts and not opened:
        raise SegError(f"{place}: {END} closes nothing; add {START} before the noise")
    return place if starts else None


def marked(line: Line) -> str:
    text, spans = line
    stretches, position = [], 0
    for start, end in spans:
        stretches += [escape(text[position:start]), START, escape(text[start:end]), END]
        position = end
    return " ".join(filter(None, map(str.strip, [*stretches, escape(text[position:])])))


def escape(text: str) -> str:
    return _LITERAL.sub(r"[\\\1", text)
