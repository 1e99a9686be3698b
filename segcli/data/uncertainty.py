"""The passages that a model is least sure of, which teach it most once corrected."""

import heapq
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from segcli.data.example import Line
from segcli.models.runner import Model
from segcli.segmenter import Segmenter

AROUND = 2  # segments on each side of the doubtful one


def least_sure(model: Model | None, texts: Iterable[str], count: int) -> list[list[Line]]:
    """The most doubtful first. Passages do not overlap."""
    unit = model.config.unit if model else "provision"
    usual, eager = Segmenter(unit, model), Segmenter(unit, model, threshold=1e-3)
    passages = (found for text in texts for found in _passages(text, usual, eager))
    return [lines for _, lines in heapq.nlargest(count, passages, key=lambda found: found[0])]


def _passages(text: str, usual: Segmenter, eager: Segmenter) -> Iterator[tuple[float, list[Line]]]:
    segments = usual(text)
    starts, doubts = [segment.start for segment in segments], [0.0] * len(segments)
    # The eager one also shows the cuts that were nearly made.
    for cut in eager(text):
        at = bisect_right(starts, cut.start) - 1
        doubts[at] = max(doubts[at], min(cut.confidence, 1 - cut.confidence))

    free = set(range(len(segments)))
    for at in sorted(free, key=lambda at: -doubts[at]):
        if at in free:
            near = [n for n in range(at - AROUND, at + AROUND + 1) if n in free]
            free.difference_update(near)
            yield doubts[at], [(segments[n].text, segments[n].text_noise) for n in near]
