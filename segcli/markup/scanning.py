"""A document in blocks that can be reflowed apart, so that memory stays flat."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from segcli.core.pause import PAUSE, Chunks, Pause
from segcli.errors import SegError
from segcli.markup.paint import PROSE, Language, Paint
from segcli.markup.prose import Prose

SIZE, LARGEST = 2**17, 2**24
LARGEST_PARAGRAPH = 2**21  # the model needs about a hundred bytes for each character
_BLANK_LINE = re.compile(r"\n[ \t]*\n|\Z")
_NEWLINE = re.compile(r"\r\n?|\n")
_SWITCH = re.compile(r"(?:<!--|%|//|/\*|\.\.|#)[ \t]*seg:[ \t]*(off|on)\b", re.IGNORECASE)


class ScannedPart(NamedTuple):
    raw: str  # as it was read; the prose has "\n" for every line end
    prose: Prose
    is_off: bool  # a "seg: off" comment is in force at its start
    newline: str  # the last line end before it
    last: bool

    def rescan(self, text: str) -> Prose:
        language = self.prose.language
        _switch(paint := language.scan(text), self.is_off)
        return Prose(paint, language)

    def in_raw(self, offsets: Iterable[int]) -> list[int]:
        return _in_raw(self.raw, offsets)

    def newline_near(self, offset: int) -> str:
        """Each line keeps its own kind of line end, also in a file that mixes them."""
        if found := _NEWLINE.search(self.raw, offset):
            return found[0]
        return _last_newline(self.raw) or self.newline


def scan_parts(chunks: Chunks, language: Language) -> Iterator[ScannedPart | Pause]:
    """Scan a document, and yield it in blocks."""
    held: list[str] = []
    size, tried, is_off, newline = 0, 0, False, "\n"
    for chunk in _small(chunks):
        if chunk is not None:
            held.append(chunk)
            size += len(chunk)
        # Each try waits for twice the text of the last, or a long block would take square time.
        if chunk is None or size > min(max(2 * tried, SIZE if chunk else 0), LARGEST):
            raw = "".join(held)
            paint = language.scan(_NEWLINE.sub("\n", raw) if "\r" in raw else raw)
            if _has_huge_paragraph(paint):
                raise SegError(
                    "one paragraph of it has over 2 million characters; "
                    "split it with blank lines, or use --unit sentence"
                )
            if chunk is None or paint.rest:
                end = len(paint.text) if chunk is None else paint.rest
                [cut] = _in_raw(raw, [end])
                paint.text, paint.kinds = paint.text[:end], paint.kinds[:end]
                ends_off = _switch(paint, is_off)
                yield ScannedPart(raw[:cut], Prose(paint, language), is_off, newline, chunk is None)
                is_off, newline, raw = ends_off, _last_newline(raw[:cut]), raw[cut:]
            held, size, tried = [raw], len(raw), len(raw)
            if size > LARGEST:
                raise SegError("one block of it has over 16 million characters; split it up")
        if chunk == "":
            yield PAUSE


def _has_huge_paragraph(paint: Paint) -> bool:
    """Return whether a run of prose with no blank line in it is past the limit."""
    if len(paint.text) <= LARGEST_PARAGRAPH:
        return False
    for run in re.finditer(rb"[^\0]+", paint.kinds):  # what is not kept
        start = run.start()
        for blank in _BLANK_LINE.finditer(paint.text, *run.span()):
            if paint.kinds.count(PROSE, start, blank.start()) > LARGEST_PARAGRAPH:
                return True
            start = blank.end()
    return False


def _small(chunks: Chunks) -> Iterator[str | None]:
    """With None at the end."""
    for chunk in chunks:
        chunk = "" if chunk is PAUSE else chunk
        yield from (chunk[at : at + SIZE // 2] for at in range(0, len(chunk) or 1, SIZE // 2))
    yield None


def _in_raw(raw: str, offsets: Iterable[int]) -> list[int]:
    pairs = [found.start() - n for n, found in enumerate(re.finditer("\r\n", raw))]
    return [at + bisect_left(pairs, at) for at in offsets] if pairs else list(offsets)


def _last_newline(text: str) -> str:
    at = max(text.rfind("\n"), text.rfind("\r"))
    return "" if at < 0 else "\r\n" if text.endswith("\r\n", 0, at + 1) else text[at]


def _switch(paint: Paint, is_off: bool) -> bool:
    """Keeps the lines from "seg: off" to "seg: on", and says if the text ends off."""
    start, code = 0 if is_off else None, sorted(paint.code)
    for found in _SWITCH.finditer(paint.text):
        before = bisect_right(code, (found.start(), len(paint.text)))
        if before and found.start() < code[before - 1][1]:
            continue
        if found[1].lower() == "off":
            start = found.start() if start is None else start
        elif start is not None:
            paint.keep_lines(start, found.end())
            start = None
    if start is not None:
        paint.keep_lines(start, len(paint.text))
    return start is not None
