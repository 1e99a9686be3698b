"""Rebuilds the tree of an article from the paths of its segments."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from segcli.legal.outline import KINDS
from segcli.legal.quoting import split_opening_mark
from segcli.segment import Segment

MOST_NESTED = 32  # XML parsers refuse a document that is much deeper


@dataclass
class Branch:
    """A segment, with those that lie inside it."""

    segment: Segment
    quotations: int  # how many it lies in
    children: list["Branch"] = field(default_factory=list)


def is_provision(segment: Segment) -> bool:
    """Tell whether a segment opens with a label, which is then the last of its path."""
    return segment.kind in KINDS and bool(segment.path)


def quotation_depth(segment: Segment) -> int:
    """Return the number of quotations that a provision lies in, as its id shows."""
    return (segment.ref or "").count("alt")


def nest(segments: Iterable[Segment]) -> list[Branch]:
    """Return the outermost segments, each with its descendants, all in their order."""
    roots: list[Branch] = []
    ancestors: list[Branch] = []
    for segment in segments:
        while ancestors and not _contains(ancestors[-1].segment, segment):
            ancestors.pop()
        if ancestors:
            branch = Branch(segment, _quotations(segment, ancestors[-1]))
            ancestors[-1].children.append(branch)
        else:
            branch = Branch(segment, quotation_depth(segment))
            roots.append(branch)
        if is_provision(segment) and len(ancestors) < MOST_NESTED:
            ancestors.append(branch)
    return roots


def _contains(provision: Segment, segment: Segment) -> bool:
    """Tell whether a segment lies inside a provision."""
    outer = provision.path or ()
    path = segment.path or ()
    if is_provision(segment):
        path = path[:-1]
    return path[: len(outer)] == outer


def _quotations(segment: Segment, parent: Branch) -> int:
    """Return the number of quotations that a child lies in."""
    if is_provision(segment):
        least = parent.quotations + (segment.kind == "article")
        return max(quotation_depth(segment), least)
    if segment.kind == "heading":  # only a quoted one has a path
        return parent.quotations + 1
    before = parent.children[-1] if parent.children else parent
    if segment.kind == "note":
        return before.quotations
    is_expected = before.quotations > parent.quotations or before.segment.text.endswith(":")
    mark, _ = split_opening_mark(segment.text)
    return parent.quotations + bool(mark and is_expected)
