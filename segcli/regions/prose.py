"""The prose in markup. The model reads each passage alone and on one line.

So a second run changes nothing, and an edit moves no break in another paragraph.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from segcli.core.candidates import spread_rows
from segcli.core.pause import PAUSE, Pause
from segcli.core.pooling import probabilities
from segcli.core.streams import tokenize_joined
from segcli.core.text import Slice
from segcli.core.types import Floats, Ints
from segcli.document import Document, Result
from segcli.markup.languages import markup_language
from segcli.markup.left_alone import count_left_alone
from segcli.markup.line_breaks import BreakSettings, LineBreaks, OwnBreaks
from segcli.markup.rewriting import rewritten
from segcli.markup.scanning import ScannedPart, scan_parts
from segcli.models.runner import steps_of
from segcli.plan import Plan
from segcli.regions.base import Region
from segcli.regions.segments import SegmentBuilder
from segcli.segment import Reflowed


def prose_regions(document: Document, plan: Plan, balances_lines: bool) -> Iterator[Region | Pause]:
    """Yield a region for each part of a document that can be scanned apart."""
    config = plan.model.config
    settings = BreakSettings(
        threshold=plan.threshold,
        max_length=plan.options.max_length,
        abbreviations=plan.abbreviations,
        has_sembr_labels=config.labels == "sembr",
        line_lengths=config.line_lengths if balances_lines else None,
        breaks_after_wide_stops=balances_lines,
        keeps=_kept_breaks(document, plan, balances_lines),
    )
    builder = SegmentBuilder(document, plan)
    offset = 0
    for part in scan_parts(document.text, markup_language(document.markup or "text")):
        if part is PAUSE:
            yield PAUSE
        else:
            yield ProseRegion(part, offset, settings, builder)
            offset += len(part.raw)


def _kept_breaks(document: Document, plan: Plan, balances_lines: bool) -> OwnBreaks:
    """Return which of an author's breaks stay. SemBr's models lay out all, with the indents."""
    if plan.options.rewrap or plan.model.config.labels == "sembr":
        return "none"
    if balances_lines:
        return "all"
    return "sentences" if document.is_reflow else "none"


class ProseRegion(Region):
    """The passages of one scanned part, which starts at `offset` in its document."""

    def __init__(
        self, part: ScannedPart, offset: int, settings: BreakSettings, builder: SegmentBuilder
    ):
        self.plan = builder.plan
        self.part = part
        self.offset = offset
        self.settings = settings
        self.builder = builder
        prose = part.prose
        passage_starts = prose.joined_starts[prose.starts_passage]
        self.tokens, edges = tokenize_joined(prose.joined, passage_starts, self.plan.model.tokenize)
        self._steps, rows = steps_of(self.tokens, self.plan.model.config)
        self._edges = rows.searchsorted(edges)
        # A passage of one token has no place to break.
        self._is_read = (np.diff(self._edges) > 1) & ~prose.left_alone[: len(self._edges) - 1]
        self._parts: list[Floats] = []

    def sequences(self) -> Iterable[Iterable[Ints | Pause]]:
        """Return the token ids of each passage that the model reads."""
        starts = self._edges[:-1][self._is_read].tolist()
        ends = self._edges[1:][self._is_read].tolist()
        return ([self._steps.ids[start:end]] for start, end in zip(starts, ends, strict=True))

    def decode(self, rows: Floats, is_last: bool) -> Iterable[Result]:
        """Hold the rows until the last, then return the reflowed part or its segments."""
        self._parts.append(rows)
        if not is_last:
            return ()
        rows = self._all_rows()
        breaks = LineBreaks(self.settings, self.part.prose, self.tokens.starts, probabilities(rows))
        if self.builder.document.is_reflow:
            refused: set[int] = set()
            text = rewritten(self.part, breaks.edits(), refused)
            self.builder.document.left_alone.update(count_left_alone(self.part.prose, refused))
            return [Reflowed(text)]
        if self.builder.details:
            starts = self._in_document(self.tokens.starts)
            ends = self._in_document(self.tokens.ends - 1, past=1)
            self.builder.details.add(self.tokens._replace(starts=starts, ends=ends), rows)
        return self.builder.build(list(self._slices(breaks.cuts())), is_last)

    def _all_rows(self) -> Floats:
        """Return a pooled row for each token, with zero logits for those that were not read."""
        rows = np.zeros((len(self._steps.ids), self._parts[0].shape[1]), np.float32)
        rows[:, -1] = 1
        is_read = np.repeat(self._is_read, np.diff(self._edges))
        rows[self._edges[0] + np.flatnonzero(is_read)] = np.concatenate(self._parts)
        if self.plan.model.config.reads_candidates:
            return spread_rows(rows, self._steps.starts, self.tokens.starts)
        return rows

    def _in_document(self, offsets: Ints, past: int = 0) -> Ints:
        """Convert offsets in the joined passages to offsets in the document."""
        in_text = self.part.prose.text_offsets[offsets] + past
        return np.array(self.part.in_raw(in_text.tolist()), np.int64) + self.offset

    def _slices(self, cuts: dict[int, float]) -> Iterator[Slice]:
        """Yield the text from each cut to the next."""
        spans = pairwise([*self.part.in_raw(cuts), len(self.part.raw)])
        for (start, end), confidence in zip(spans, cuts.values(), strict=True):
            raw = self.part.raw[start:end].lstrip()
            if raw:
                yield Slice(self.offset + end - len(raw), raw.rstrip(), confidence, ())
