"""Regroups a stream of text into pieces that tokenize the same apart as together."""

import re
from collections.abc import Iterable, Iterator

LONGEST = 2**16 - 4  # with the tokenizer's margins, just under a power of two
_TO_LAST_WORD_END = re.compile(r".*[\w.,;:](?=\s)", re.DOTALL)


def pieces(chunks: Iterable[str], longest: int = LONGEST) -> Iterator[str]:
    """Pieces end where a word does, or at `longest` if none ends before it.

    An empty chunk says that the input has paused. It is passed on, after all that is ready.
    """
    text = ""
    for chunk in chunks:
        text += chunk
        start = 0
        while len(text) - start > longest:
            found = _TO_LAST_WORD_END.match(text, start, start + longest + 1)
            end = found.end() if found else start + longest
            yield text[start:end]
            start = end
        if not chunk:
            if found := _TO_LAST_WORD_END.match(text):
                yield found[0]
                start = found.end()
            yield ""
        text = text[start:]
    if text:
        yield text
