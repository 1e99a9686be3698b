"""Paragraphs and sentences, which are to a model of topics or roles what words are to the others.

A stretch is a string that starts with the white space before it, so that they add up to the text.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np

from segcli.core.text import BLANK_LINE, split_at
from segcli.core.tokens import Gap, Tokens
from segcli.core.types import Ints
from segcli.core.windows import Read

Featurizer = Callable[[list[str]], Ints]  # a row of ids for each stretch; the first opens the text
Splitter = Callable[[str], list[int]]  # where each sentence but the last ends

LONG = 3000  # characters from which a paragraph is read in sentences
BLOCK = 2**18  # and the most that are split at once

_COLON = re.compile(r"(?:：|[:;](?=[^\S\r\n]*+[\r\n]))(?=\s*+\S)")


def paragraphs(chunks: Iterable[str], split: Splitter) -> Iterator[list[str]]:
    """With sentences in place of a long paragraph, or of the only one. An empty list is a pause."""
    return _stretches(chunks, split, _paragraph_end)


def sentences(chunks: Iterable[str], split: Splitter) -> Iterator[list[str]]:
    return _stretches(chunks, partial(_clause_ends, split), lambda text, start: None)


def _clause_ends(split: Splitter, text: str) -> list[int]:
    """A court's order follows its grounds in one sentence, after a colon."""
    return sorted({*split(text), *(found.end() for found in _COLON.finditer(text))})


def _stretches(
    chunks: Iterable[str], split: Splitter, find_end: Callable[[str, int], int | None]
) -> Iterator[list[str]]:
    text, is_alone = "", True
    for chunk in chunks:
        text += chunk
        start, found = 0, []
        while (end := find_end(text, start)) or len(text) - start > BLOCK:
            whole = text[start : end or start + BLOCK]
            parts = split_at(whole, split(whole) if len(whole) > LONG else [])
            found += (parts := parts if end else parts[:-1] or parts)
            start, is_alone = start + sum(map(len, parts)), not end
            if len(found) >= 1024:  # a text may come as one chunk
                yield found
                found = []
        text = text[start:]
        yield from [found] * bool(found) + [[]] * (not chunk)
    yield split_at(text, split(text) if is_alone or len(text) > LONG else [])


def _paragraph_end(text: str, start: int) -> int | None:
    for blank in BLANK_LINE.finditer(text, start, start + BLOCK):
        end = blank.start()
        while end > start and text[end - 1].isspace():
            end -= 1
        if end == start or blank.end() == min(len(text), start + BLOCK):
            continue
        # Double spacing and page breaks leave blank lines in mid-sentence.
        if text[end - 1] in ".:;?!" or not text[blank.end()].islower():
            return end
    return None


def described(lists: Iterable[list[str]], featurize: Featurizer) -> Iterator[Read]:
    """Each piece of the text, with a token for each stretch in it. None marks a pause."""
    offset, before = 0, list[str]()
    for texts in lists:
        if not texts:
            yield "", None
            continue
        ends = offset + np.cumsum([len(text) for text in texts])
        lengths = np.array([len(text.lstrip()) for text in texts])
        inked = [text for text, length in zip(texts, lengths, strict=True) if length]
        starts = (ends - lengths)[lengths > 0]
        sizes = np.array([len(text.strip()) for text in inked], np.int64)
        gaps = np.full(len(inked), Gap.BLANK)
        gaps[: not before] = Gap.START
        ids = featurize(before + inked or ["."])[len(before) :][: len(inked)]
        yield "".join(texts), Tokens(starts, starts + sizes, gaps, ids)
        offset, before = int(ends[-1]), inked[-1:] or before
