"""A law's outline, drawn as a tree."""

from collections.abc import Iterable
from io import StringIO
from unicodedata import normalize

from rich.console import Console
from rich.text import Text
from rich.tree import Tree

from segcli.io.writing import escape_controls
from segcli.legal.outline import LONGEST_HEADING
from segcli.segment import Segment

STYLES = {"title": "bold", "heading": "bold", "text": "dim", "closing": "dim"}


def as_tree(name: str, segments: Iterable[Segment], width: int, is_styled: bool) -> str:
    """A line for each segment of one document, cut short at `width`."""
    root = Tree(Text(escape_controls(name), "bold"))
    above: list[tuple[tuple[str, ...], Tree]] = [((), root)]  # with what their children start with
    for segment in segments:
        place = own = (*(segment.headings or ()), *(segment.path or ()))
        is_heading = segment.kind == "heading"
        is_labelled = not is_heading and segment.kind != "text" and bool(segment.path)
        parent = place[:-1] if is_labelled else place
        while parent[: len(above[-1][0])] != above[-1][0]:
            above.pop()
        text = escape_controls(segment.text[:width])
        line = Text(text, STYLES.get(segment.kind or "", ""), no_wrap=True, overflow="ellipsis")
        if is_labelled:
            line.highlight_words([place[-1]], "bold")
        node = above[-1][1].add(line)
        if len(parent) > len(above[-1][0]):  # "(c)(1)" also stands for "(c)"
            above.append((parent, node))
        if is_heading and not segment.path:
            own = (*place, normalize("NFC", segment.text)[:LONGEST_HEADING])
        if is_labelled or own != place:
            above.append((own, node))
    console = Console(file=(drawn := StringIO()), width=width, force_terminal=is_styled)
    console.print(root)
    return drawn.getvalue()
