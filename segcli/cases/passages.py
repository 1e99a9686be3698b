"""A judgment as passages: a few sentences each, and all of one role."""

import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise
from typing import NamedTuple

from segcli.cases.judgments import Judgment
from segcli.cases.terms import WORD, words
from segcli.core.labels import Role
from segcli.core.types import Ints, Span
from segcli.segment import Segment
from segcli.segmenter import Segmenter, cpu_count

SIZE = 120  # words, or Chinese characters, from which a passage ends with its sentence
TITLE = 200  # characters
_SLICE = re.compile(rf"(?:\W*+(?:{WORD.pattern})){{1,{SIZE}}}")


class Passage(NamedTuple):
    start: int
    end: int
    role: Role
    words: Ints


def with_roles(judgments: Iterable[Judgment]) -> Iterator[tuple[Judgment, list[Segment]]]:
    """A thread for each, as one judgment is too short to keep several busy."""
    segmenter, rest = Segmenter("role", labels=True, jobs=1), iter(judgments)
    with ThreadPoolExecutor(cpu_count()) as pool:
        while some := list(islice(rest, 64)):
            yield from zip(some, pool.map(segmenter, (one.text for one in some)), strict=True)


def cut(judgments: Iterable[Judgment]) -> Iterator[tuple[Judgment, list[Passage]]]:
    for judgment, segments in with_roles(judgments):
        passages = [
            Passage(start, end, segment.role or "other", words(judgment.text[start:end]))
            for segment in segments
            for start, end in _grouped(judgment.text, segment.tokens or ())
        ]
        yield judgment, passages


def title(text: str) -> Ints:
    """The words of a first line that may name the case."""
    first = text.lstrip()[: TITLE + 1].splitlines()[0]
    return words(first if len(first) <= TITLE else "")


def _grouped(text: str, sentences: Iterable[Span]) -> list[Span]:
    spans: list[Span] = []
    count = SIZE
    for start, end in (part for sentence in sentences for part in _sliced(text, *sentence)):
        if count >= SIZE:
            spans.append((start, end))
            count = 0
        spans[-1] = spans[-1][0], end
        count += len(WORD.findall(text, start, end))
    return spans


def _sliced(text: str, start: int, end: int) -> Iterable[Span]:
    """Text with no punctuation is one sentence, however long."""
    if end - start < 20 * SIZE:
        return [(start, end)]
    ends = [found.end() for found in _SLICE.finditer(text, start, end)]
    return pairwise([start, *ends[:-1], end])
