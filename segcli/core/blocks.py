"""Splits a text into blocks: the paragraphs or sentences that topics and roles take as tokens.

A block starts with the white space before it, so that the blocks add up to the text.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np

from segcli.core.pause import PAUSE, Chunks, Pause
from segcli.core.streams import TokenizedText
from segcli.core.text import BLANK_LINE, split_at
from segcli.core.tokens import Gap, Tokens
from segcli.core.types import Ints

Featurizer = Callable[[list[str]], Ints]  # gives a row of ids for each block
SentenceEnds = Callable[[str], list[int]]  # gives the end offset of each sentence except the last
Blocks = Iterable[list[str] | Pause]

LONG = 3000  # characters from which a paragraph is read in sentences
MOST_AT_ONCE = 2**18  # characters that are split in one call
MOST_BLOCKS = 1024  # in one list, as a whole text may come as one chunk

_COLON = re.compile(r"(?:：|[:;](?=[^\S\r\n]*+[\r\n]))(?=\s*+\S)")
# Some courts' databases drop line breaks, as in "É o relatório.Decido."
_GLUED_PERIOD = re.compile(r"\.(?<=[a-zà-ú\u0300-\u036f][a-z]\.|\d\)\.)(?=[A-ZÀ-Ú])")


def paragraphs(chunks: Chunks, sentence_ends: SentenceEnds) -> Blocks:
    """Split a text into paragraphs, with sentences in place of a long one or of the only one."""
    return _split(chunks, sentence_ends, _paragraph_end)


def sentences(chunks: Chunks, sentence_ends: SentenceEnds) -> Blocks:
    """Split a text into sentences, and also after a colon or semicolon that ends a line."""
    return _split(chunks, partial(_clause_ends, sentence_ends), lambda text, start: None)


def tokenize_blocks(blocks: Blocks, featurize: Featurizer) -> Iterator[TokenizedText | Pause]:
    """Yield each piece of the text with a token for each block in it that is not blank."""
    offset = 0
    previous: list[str] = []  # the block before, which a pair classifier reads with the first
    for texts in blocks:
        if texts is PAUSE:
            yield PAUSE
            continue
        ends = offset + np.cumsum([len(text) for text in texts])
        lengths = np.array([len(text.lstrip()) for text in texts])
        filled = [text for text, length in zip(texts, lengths, strict=True) if length]
        starts = (ends - lengths)[lengths > 0]
        sizes = np.array([len(text.strip()) for text in filled], np.int64)
        gaps = np.full(len(filled), Gap.BLANK)
        if not previous:
            gaps[:1] = Gap.START
        rows = featurize(previous + filled or ["."])  # even no rows must have the right width
        ids = rows[len(previous) : len(previous) + len(filled)]
        yield TokenizedText("".join(texts), Tokens(starts, starts + sizes, gaps, ids))
        offset = int(ends[-1])
        previous = filled[-1:] or previous


def _clause_ends(sentence_ends: SentenceEnds, text: str) -> list[int]:
    """Add glued periods to the sentence ends, and colons, as a court's order follows one."""
    marks = [*_COLON.finditer(text), *_GLUED_PERIOD.finditer(text)]
    return sorted({*sentence_ends(text), *(found.end() for found in marks)})


def _split(
    chunks: Chunks, sentence_ends: SentenceEnds, find_end: Callable[[str, int], int | None]
) -> Blocks:
    """Split a text wherever `find_end` says, and split what is long into sentences."""
    text = ""
    is_unbroken = True  # no end was found in the text that is held
    for chunk in chunks:
        if chunk is PAUSE:
            yield PAUSE
            continue
        text += chunk
        start = 0
        found: list[str] = []
        while (end := find_end(text, start)) or len(text) - start > MOST_AT_ONCE:
            whole = text[start : end or start + MOST_AT_ONCE]
            parts = split_at(whole, sentence_ends(whole)) if len(whole) > LONG else [whole]
            is_unbroken = not end
            if is_unbroken and len(parts) > 1:
                parts.pop()  # the last sentence may go on
            found += parts
            start += sum(map(len, parts))
            if len(found) >= MOST_BLOCKS:
                yield found
                found = []
        text = text[start:]
        if found:
            yield found
    yield split_at(text, sentence_ends(text)) if is_unbroken or len(text) > LONG else [text]


def _paragraph_end(text: str, start: int) -> int | None:
    """Return where the paragraph at `start` ends, if the text shows that yet."""
    limit = min(len(text), start + MOST_AT_ONCE)
    for blank in BLANK_LINE.finditer(text, start, limit):
        end = blank.start()
        while end > start and text[end - 1].isspace():
            end -= 1
        if end == start or blank.end() == limit:
            continue
        # Double spacing and page breaks leave blank lines in mid-sentence.
        if text[end - 1] in ".:;?!" or not text[blank.end()].islower():
            return end
    return None
