"""The text of a provision, with its page furniture or without."""

from segcli.core.cuts import Slice
from segcli.core.noise import Span
from segcli.core.segment import outside, squeeze

# In characters other than white space. docs/legislation.md says where it comes from.
MAX_NOISE_LENGTH = 600


def text_and_noise(piece: Slice, longest_removed: int) -> tuple[str, tuple[Span, ...]]:
    """The text to print, and where in it the noise that stays is."""
    first, *others = map(squeeze, outside(piece.raw, piece.start, piece.noise))
    stretches, kept = [first], []
    position = len(first) + bool(first)
    for (start, end), after in zip(piece.noise, others, strict=True):
        noise = squeeze(piece.raw[start - piece.start : end - piece.start])
        if len(noise) - noise.count(" ") > longest_removed:
            stretches.append(noise)
            kept.append((position, position + len(noise)))
            position += len(noise) + 1
        stretches.append(after)
        position += len(after) + bool(after)
    return " ".join(filter(None, stretches)), tuple(kept)
