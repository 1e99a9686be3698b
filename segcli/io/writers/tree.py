"""A law's outline, drawn as a tree."""

import shutil
from collections.abc import Iterable
from io import StringIO
from unicodedata import normalize

from rich.console import Console
from rich.text import Text
from rich.tree import Tree

from segcli.io.escaping import display_name, escape_controls
from segcli.io.writers.base import Style, Writer
from segcli.legal.outline import LONGEST_HEADING
from segcli.segment import Segment

STYLES = {"title": "bold", "heading": "bold", "text": "dim", "closing": "dim"}

Address = tuple[str, ...]  # a segment's headings, and then its path


class TreeWriter(Writer):
    """Holds each document's segments, and draws them at its end."""

    shows_outline = True
    holds_text = False
    unit = "provision"

    def __init__(self, style: Style):
        super().__init__(style)
        self._segments: list[Segment] = []

    def write(self, result: Segment) -> str:
        """Hold a segment until its document ends, and return no text."""
        self._segments.append(result)
        return ""

    def end_document(self) -> str:
        """Return the segments that are held, drawn as a tree."""
        segments = self._segments
        self._segments = []
        if not segments:
            return ""
        width = shutil.get_terminal_size((100, 0)).columns
        tree = _tree(display_name(segments[0].source, segments[0].id), segments, width)
        drawn = StringIO()
        Console(file=drawn, width=width, force_terminal=self.style.has_colour).print(tree)
        return drawn.getvalue()


def _tree(name: str, segments: Iterable[Segment], width: int) -> Tree:
    """Build a tree with a node for each segment of one document."""
    root = Tree(Text(escape_controls(name), "bold"))
    ancestors: list[tuple[Address, Tree]] = [((), root)]  # with what their children start with
    for segment in segments:
        address = (*(segment.headings or ()), *(segment.path or ()))
        is_labelled = segment.kind not in ("heading", "text") and bool(segment.path)
        parent = address[:-1] if is_labelled else address
        while parent[: len(ancestors[-1][0])] != ancestors[-1][0]:
            ancestors.pop()
        text = escape_controls(segment.text[:width])
        line = Text(text, STYLES.get(segment.kind or "", ""), no_wrap=True, overflow="ellipsis")
        if is_labelled:
            line.highlight_words([address[-1]], "bold")
        node = ancestors[-1][1].add(line)
        if len(parent) > len(ancestors[-1][0]):  # "(c)(1)" also stands for "(c)"
            ancestors.append((parent, node))
        if segment.kind == "heading" and not segment.path:
            ancestors.append(((*address, normalize("NFC", segment.text)[:LONGEST_HEADING]), node))
        elif is_labelled:
            ancestors.append((address, node))
    return root


WRITER = TreeWriter
