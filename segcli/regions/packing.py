"""Packs short documents into one region, since numpy's cost for each call outweighs their text."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from segcli.core.decoders import Cuts
from segcli.core.pause import Pause
from segcli.core.pooling import probabilities
from segcli.core.streams import shifted, tokenize_joined
from segcli.core.types import Floats, Ints
from segcli.document import Result
from segcli.models.runner import steps_of
from segcli.plan import Plan
from segcli.regions.base import Region
from segcli.regions.text import TextRegion


def pack(regions: Iterable[TextRegion]) -> tuple[list[Region], dict[Region, Region]]:
    """Pack the short regions of each model.

    Return the packs, which must run first, and a stand-in for each region that was packed.
    """
    by_plan: dict[Plan, dict[TextRegion, str]] = defaultdict(dict)
    for region in regions:
        config = region.plan.model.config
        text = region.builder.document.text.short_text()
        # Another project's tokenizer may read a text differently beside others.
        if text is not None and config.has_own_tokens and not config.reads_blocks:
            by_plan[region.plan][region] = text
    packs = [
        Pack(list(texts), list(texts.values())) for texts in by_plan.values() if len(texts) > 1
    ]
    stand_ins: dict[Region, Region] = {
        region: _Member(whole, number)
        for whole in packs
        for number, region in enumerate(whole.members)
    }
    return [*packs], stand_ins


class Pack(Region):
    """Short texts end to end. The network still reads each alone."""

    def __init__(self, members: list[TextRegion], texts: list[str]):
        self.plan = members[0].plan
        self.members = members
        self.texts = texts
        offsets = np.cumsum([1, *(len(text) + 1 for text in texts)])
        joined = "\n".join(["", *texts])
        tokens, edges = tokenize_joined(joined, offsets, self.plan.model.tokenize)
        self.tokens, rows = steps_of(tokens, self.plan.model.config)
        self.offsets = offsets.tolist()
        self.edges = rows.searchsorted(edges).tolist()
        self._parts: list[Floats] = []

    def sequences(self) -> Iterable[Iterable[Ints | Pause]]:
        """Return the token ids of each packed document as a sequence of its own."""
        return ([self.tokens.ids[start:end]] for start, end in pairwise(self.edges))

    def decode(self, rows: Floats, is_last: bool) -> Iterable[Result]:
        """Decode all the texts at once, and keep the boundaries for `results`."""
        self._parts.append(rows)
        if is_last:
            self.rows = np.concatenate(self._parts)
            decoder = self.members[0].decoder
            self.boundaries = decoder.decode(self.tokens, probabilities(self.rows), is_last)
        return ()

    def results(self, number: int) -> Iterable[Result]:
        """Return the results of one of the texts."""
        builder = self.members[number].builder
        start, end = self.offsets[number : number + 2]
        cuts, noise, cut_probs, _ = self.boundaries
        if builder.needs_scores:
            rows = slice(*self.edges[number : number + 2])
            tokens = shifted(self.tokens.take(rows), -start)
            builder.add_scores(tokens, self.rows[rows], cut_probs[rows])
        own = slice(bisect_left(cuts.offsets, start), bisect_left(cuts.offsets, end))
        offsets = [offset - start for offset in cuts.offsets[own]]
        own_cuts = Cuts(offsets, cuts.confidences[own], cuts.are_hinted[own])
        spans = noise[bisect_left(noise, (start,)) : bisect_left(noise, (end,))]
        own_noise = [(first - start, last - start) for first, last in spans]
        return builder.add_text(self.texts[number], own_cuts, own_noise, is_last=True)


class _Member(Region):
    """Stands in for a region whose text a pack has scored."""

    def __init__(self, whole: Pack, number: int):
        self.plan = whole.plan
        self.whole = whole
        self.number = number

    def sequences(self) -> Iterable[Iterable[Ints | Pause]]:
        """Return no sequences, as the pack has this document's tokens."""
        return ()

    def decode(self, rows: Floats, is_last: bool) -> Iterable[Result]:
        """Return this document's share of the pack's results."""
        return self.whole.results(self.number)
