"""Labels the tokens of a segment, for --labels."""

from collections.abc import Iterable

from segcli.core.labels import Label
from segcli.core.types import Span


def token_labels(tokens: Iterable[Span], noise: tuple[Span, ...]) -> tuple[Label, ...]:
    """Return Ulysses's labels for one segment: each is on the first token of what starts there."""
    noise_starts = {start for start, _ in noise}
    noise_ends = {end for _, end in noise}
    labels: list[Label] = []
    previous_end = None
    for start, end in tokens:
        if not labels:
            labels.append(Label.SEGMENT)
        elif start in noise_starts:
            labels.append(Label.NOISE_START)
        elif previous_end in noise_ends:
            labels.append(Label.NOISE_END)
        else:
            labels.append(Label.NO_OP)
        previous_end = end
    return tuple(labels)
