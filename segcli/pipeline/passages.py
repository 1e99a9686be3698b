"""Cuts the prose in markup. The model reads each passage alone and on one line.

So a second run changes nothing, and an edit moves no break in another paragraph.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from segcli.core.capping import Capper
from segcli.core.pooling import probabilities
from segcli.core.text import Slice, collapse_spaces
from segcli.errors import SegError
from segcli.markup.languages import markup_language
from segcli.markup.line_breaks import BreakSettings, LineBreaks
from segcli.markup.rewriting import rewritten
from segcli.markup.scanning import ScannedPart, scan_parts
from segcli.pipeline.choosing import Document
from segcli.pipeline.plan import PAUSE, Details, Failure, Plan, Result, Task, step
from segcli.pipeline.sheets import Sheet
from segcli.segment import Reflowed, Segment

_NO_LAW = None, None, None, None, None, ()  # the fields of a provision


@dataclass
class _Progress:
    document: Document
    offset: int = 0
    count: int = 0


def results(plan: Plan, documents: Iterable[Document | None], fail: Failure) -> Iterator[Result]:
    return plan.run(_tasks(plan, documents, fail), short=True)


def _tasks(plan: Plan, documents: Iterable[Document | None], fail: Failure) -> Iterator[Task]:
    for document in documents:
        if not document:
            yield PAUSE
            continue
        progress = _Progress(document)
        try:
            for block in scan_parts(document.chunks, markup_language(document.markup or "text")):
                yield from (
                    _Work(plan, progress, block).all_tasks()
                    if isinstance(block, ScannedPart)
                    else [PAUSE]
                )
        except SegError as error:
            fail(document.source, error)
        yield step(lambda: [None])


class _Work(Sheet):
    """A block while its windows are scored."""

    def __init__(self, plan: Plan, progress: _Progress, block: ScannedPart):
        self.progress, self.block, prose = progress, block, block.prose
        super().__init__(plan, prose.joined, prose.joined_starts[prose.starts_passage])

    def all_tasks(self) -> Iterator[Task]:
        spans = zip(self.spans, self.block.prose.left_alone, strict=False)
        yield from self.tasks(
            span for span, is_left in spans if span[1] > span[0] + 1 and not is_left
        )
        yield step(self.finish)

    def finish(self) -> Iterator[Segment | Reflowed]:
        block, progress = self.block, self.progress
        plan, config, is_line = self.plan, self.plan.model.config, self.plan.unit == "line"
        settings = BreakSettings(
            plan.threshold,
            plan.max_length,
            plan.abbreviations,
            config.labels == "sembr",
            config.line_lengths if is_line else None,
            is_line,
        )
        breaks = LineBreaks(settings, block.prose, self.tokens.starts, probabilities(self.rows))
        if progress.document.reflow:
            text = rewritten(block, breaks.edits())
            yield Reflowed(progress.document.source, block.raw, text, block.last)
        else:
            yield from self._segments(breaks.cuts())
        progress.offset += len(block.raw)

    def _segments(self, cuts: dict[int, float]) -> Iterator[Segment]:
        block, progress, details = self.block, self.progress, Details(self.plan)
        if details.wanted:
            origin, tokens = block.prose.text_offsets, self.tokens
            sides = origin[tokens.starts], origin[tokens.ends - 1] + 1
            starts, ends = (
                np.array(block.in_raw(side.tolist())) + progress.offset for side in sides
            )
            details.add(starts, ends, self.rows)
        document, cap = progress.document, self.plan.max_length
        capper = Capper(cap, self.plan.abbreviations) if cap else None  # for code and long words
        edges = pairwise([*block.in_raw(cuts), len(block.raw)])
        for (start, end), confidence in zip(edges, cuts.values(), strict=True):
            if not (raw := block.raw[start:end].lstrip()):
                continue
            whole = Slice(progress.offset + end - len(raw), raw.rstrip(), confidence, ())
            for start, raw, confidence, _ in capper.split(whole) if capper else [whole]:
                place = document.source, progress.count, start, start + len(raw)
                more: tuple[Any, ...] = *_NO_LAW, *details.until(start + len(raw))
                yield Segment(*place, collapse_spaces(raw), confidence, document.id, *more)
                progress.count += 1
