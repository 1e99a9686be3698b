"""Removes noise, such as page headers and line numbers, from the text of a provision."""

from itertools import pairwise

from segcli.core.text import Slice, collapse_spaces
from segcli.core.types import Span


def text_and_noise(piece: Slice, longest_removed: int) -> tuple[str, tuple[Span, ...]]:
    """Return the text with its spaces collapsed, and the spans in it of the noise that stays.

    Noise is removed if it has at most `longest_removed` characters, white space aside.
    """
    noise_edges = [edge - piece.start for span in piece.noise for edge in span]
    parts = []
    kept_noise = []
    length = 0
    needs_space = False
    for index, (start, end) in enumerate(pairwise([0, *noise_edges, len(piece.raw)])):
        raw = piece.raw[start:end]
        is_noise = index % 2 == 1  # text and noise alternate
        text = collapse_spaces(raw)
        if not text or (is_noise and len(text) - text.count(" ") <= longest_removed):
            needs_space |= bool(raw)
            continue
        if length and (needs_space or raw[0].isspace()):
            parts.append(" ")
            length += 1
        if is_noise:
            kept_noise.append((length, length + len(text)))
        parts.append(text)
        length += len(text)
        needs_space = raw[-1].isspace()
    return "".join(parts), tuple(kept_noise)
