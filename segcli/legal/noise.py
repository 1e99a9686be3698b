"""The text of a provision, with its page furniture or without."""

from itertools import pairwise

from segcli.core.text import Slice, collapse_spaces
from segcli.core.types import Span


def text_and_noise(piece: Slice, longest_removed: int) -> tuple[str, tuple[Span, ...]]:
    """The text to print, and where in it the noise that stays is.

    Noise goes if it has at most `longest_removed` characters, white space aside.
    """
    edges = [0, *(edge - piece.start for span in piece.noise for edge in span), len(piece.raw)]
    stretches, kept, length, apart = [], [], 0, False
    for at, (start, end) in enumerate(pairwise(edges)):
        raw, is_noise = piece.raw[start:end], at % 2
        text = collapse_spaces(raw)
        if not text or (is_noise and len(text) - text.count(" ") <= longest_removed):
            apart |= bool(raw)
            continue
        stretches.append(" " + text if length and (apart or raw[0].isspace()) else text)
        length, apart = length + len(stretches[-1]), raw[-1].isspace()
        if is_noise:
            kept.append((length - len(text), length))
    return "".join(stretches), tuple(kept)
