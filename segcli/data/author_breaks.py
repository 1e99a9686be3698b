"""A writer's own file as examples: its prose, with a cut where each of its lines starts."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from segcli.core.pause import PAUSE
from segcli.data.example import Example
from segcli.markup.languages import Markup, language
from segcli.markup.scanning import scan_parts

# Several sentences on a long line: a paragraph that its writer has not broken yet.
_UNBROKEN = re.compile(r"(?=.{120}).*[a-z]{3}[.?!] [A-Z]")


def examples(text: str, markup: Markup, source: str) -> Iterator[Example]:
    """One for each passage."""
    line = 1
    for block in scan_parts([text], language(markup)):
        if block is PAUSE:
            continue
        prose = block.prose
        edges = np.flatnonzero(prose.opens).tolist()
        for (first, last), is_left in zip(pairwise(edges), prose.left_alone, strict=False):
            origin, words = int(prose.places[first]), np.arange(first + 1, last)
            passage = prose.joined[origin : prose.places[last] - 1]
            heads = [first, *words[prose.broken[words] & prose.spaced[words]]]
            if not is_left and len(words) and (len(heads) > 1 or not _UNBROKEN.match(passage)):
                numbers = line + prose.newlines.searchsorted(prose.starts[heads])
                places = tuple(f"{source}:{number}" for number in numbers)
                yield Example(passage, (prose.places[heads] - origin).tolist(), places=places)
        line += len(prose.newlines)
