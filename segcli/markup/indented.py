"""Finds paragraphs and list items that only blank lines, markers and indents set apart."""

import re
from collections.abc import Callable

from segcli.markup.base import MARGIN, PROSE, ScannedText


def mark_paragraphs(
    scanned: ScannedText,
    margin: re.Pattern[str],
    is_fixed: Callable[[str], object],
    first_line_indents: bool,
) -> None:
    """Mark each line's words as prose, and the margins that continue a paragraph as such.

    `margin` has the groups `indent` and `marker`. A line that `is_fixed` is left alone.
    With `first_line_indents`, a paragraph's first line may be indented more than the others.
    """
    first: re.Match[str] | None = None  # the margin that opened this paragraph
    later_indent = None  # that of its later lines
    end = -1
    for line in scanned.text.split("\n"):
        start = end + 1
        end = start + len(line)
        opening = margin.match(line)
        words = line[opening.end() :].strip() if opening else ""
        if not opening or not words or is_fixed(words):
            first = None
            continue
        indent = opening["indent"]
        if first and later_indent is None and _may_follow(first, indent, first_line_indents):
            later_indent = indent
        if first and indent == later_indent and not opening["marker"]:
            scanned.mark(start - 1, start + opening.end(), MARGIN)
        else:
            first = opening
            later_indent = None
        scanned.mark(start + opening.end(), end, PROSE)


def _may_follow(first: re.Match[str], indent: str, first_line_indents: bool) -> bool:
    """Return whether a line with this indent can continue the paragraph that `first` opens."""
    above = first["indent"]
    if above.count(">") != indent.count(">"):
        return False
    if first["marker"]:
        outer_markers = first["marker"].rstrip().rfind(" ") + 1  # the width of all but the last
        return len(indent) > len(above) + outer_markers
    return indent == above or (first_line_indents and len(indent) < len(above))
