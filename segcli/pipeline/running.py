"""Cuts running text. The model reads it as it is laid out, line breaks and all."""

import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from segcli.core.blocks import described, sentences
from segcli.core.capping import Capper
from segcli.core.cuts import Cut, Cutter, Slicer
from segcli.core.pooling import Pool, probabilities
from segcli.core.roles import Roles
from segcli.core.text import Slice, collapse_spaces
from segcli.core.tokens import Tokens, concatenate
from segcli.core.types import Floats, Span
from segcli.core.windows import Read, tokenized, windows
from segcli.errors import SegError
from segcli.legal.noise import text_and_noise
from segcli.legal.sections import Sections
from segcli.pipeline import topics
from segcli.pipeline.choosing import Document, handfuls
from segcli.pipeline.plan import PAUSE, Details, Failure, Plan, Result, Scored, Task, step
from segcli.pipeline.sheets import Sheet
from segcli.segment import Section, Segment


def results(plan: Plan, documents: Iterable[Document | None], fail: Failure) -> Iterator[Result]:
    groups = handfuls(documents)
    first = next(groups, [])
    tasks = chain.from_iterable(_tasks(plan, group, fail) for group in chain([first], groups))
    return plan.run(tasks, short=len(first) > 64)


def _tasks(plan: Plan, documents: list[Document | None], fail: Failure) -> Iterator[Task]:
    """Another project's tokenizer may read a text differently beside others."""
    can_pack = plan.model.config.has_own_tokens and not plan.model.config.reads_blocks
    packed = [d for d in documents if d and d.short is not None and can_pack]
    if len(packed) > 1:
        yield from _packed(plan, packed)
    for document in documents[len(packed) if len(packed) > 1 else 0 :]:
        if not document:
            yield PAUSE
            continue
        reading = _Reading(plan, document)
        owner = partial(_feed, reading, _cutter(plan), plan.pool())
        try:
            yield from ((owner, w) for w in windows(reading.tokens(), plan.window, plan.shift))
        except SegError as error:
            fail(document.source, error)
            yield step(lambda: [None])


def _cutter(plan: Plan) -> Cutter:
    return Cutter(plan.threshold, plan.model.config.noise, plan.unit == "provision")


def _feed(reading: "_Reading", cutter: Cutter, pool: Pool, scored: Scored) -> Iterator[Result]:
    last = scored[-1][0].last
    rows = np.concatenate([pool.add(logits, window.last) for window, logits in scored])
    tokens, probs = concatenate([w.settled for w, _ in scored]), probabilities(rows)
    if reading.roles:
        (cuts, probs), noise = reading.roles.feed(tokens, probs), list[Span]()
    else:
        cuts, noise = cutter.feed(tokens, probs, last)
    reading.note(tokens, rows, probs)
    return reading.results("".join([window.text for window, _ in scored]), cuts, noise, last)


def _packed(plan: Plan, documents: list[Document]) -> Iterator[Task]:
    texts = [document.short or "" for document in documents]
    offsets = np.cumsum([1, *(len(text) + 1 for text in texts)])
    sheet = Sheet(plan, "\n".join(["", *texts]), offsets)

    def finish() -> Iterator[Result]:
        probs, edges = probabilities(sheet.rows), offsets.tolist()
        cuts, noise = _cutter(plan).feed(sheet.tokens, probs, last=True)
        for n, (document, text) in enumerate(zip(documents, texts, strict=True)):
            reading, origin, end = _Reading(plan, document), edges[n], edges[n + 1]
            if reading.capper or reading.details.wanted:
                rows = slice(*sheet.spans[n])
                starts, ends, *rest = sheet.tokens.take(rows)
                tokens = Tokens(starts - origin, ends - origin, *rest)
                reading.note(tokens, sheet.rows[rows], probs[:, rows])
            own = cuts[bisect_left(cuts, (origin,)) : bisect_left(cuts, (end,))]
            spans = noise[bisect_left(noise, (origin,)) : bisect_left(noise, (end,))]
            yield from reading.results(
                text,
                [(at - origin, confidence, hinted) for at, confidence, hinted in own],
                [(first - origin, last - origin) for first, last in spans],
                last=True,
            )

    yield from sheet.tasks(sheet.spans)
    yield step(finish)


class _Reading:
    """What must be remembered of one document between batches."""

    def __init__(self, plan: Plan, document: Document):
        self.plan, self.document, self.count = plan, document, 0
        self.slicer, self.details = Slicer(plan.abbreviations), Details(plan)
        self.sections = Sections(plan.justification) if plan.unit == "provision" else None
        self.outline = plan.outline(document.language) if plan.outline else None
        self.capper = Capper(plan.max_length, plan.abbreviations) if plan.max_length else None
        self.roles = Roles() if plan.unit == "role" else None
        self.separating = topics.Separating(document) if document.reflow else None

    def tokens(self) -> Iterator[Read]:
        model, chunks = self.plan.model, self.document.chunks
        if not model.config.reads_blocks:
            return tokenized(chunks, model.tokenize, model.config.document_frame)
        if self.roles:
            return described(sentences(chunks, self.plan.split), model.featurize)
        chunks = self.separating.without(chunks) if self.separating else chunks
        return described(topics.paragraphs(self.plan, self.document, chunks), model.featurize)

    def note(self, tokens: Tokens, rows: Floats, probs: Floats) -> None:
        if self.details.wanted:
            self.details.add(tokens.starts, tokens.ends, rows)
        if self.capper:
            self.capper.feed(tokens, probs)

    def results(
        self, text: str, cuts: list[Cut], noise: list[Span], last: bool
    ) -> Iterator[Result]:
        plan, capper, source, id = self.plan, self.capper, self.document.source, self.document.id
        slices = self.slicer.feed(text, cuts, noise, last)
        if self.separating:
            capped = (
                [part for whole in slices for part in capper.split(whole)] if capper else slices
            )
            yield from self.separating.results(text, capped, last)
            slices = []
        pieces: Iterable[tuple[Slice, Section | None]] = (
            self.sections.feed(slices, last) if self.sections else ((s, None) for s in slices)
        )
        kind = path = headings = None
        for whole, section in pieces:
            plain = "" if whole.noise else collapse_spaces(whole.raw)
            if self.outline and section:
                words = plain or text_and_noise(whole, sys.maxsize)[0]
                kind, path, headings = self.outline.place(words, section)
            for piece in capper.split(whole) if capper else (whole,):
                start, raw, confidence, spans = piece
                details = self.details.until(end := start + len(raw), spans)
                if section and section not in plan.sections:
                    continue
                is_plain = plain and piece is whole
                text, kept = (plain, ()) if is_plain else text_and_noise(piece, plan.removed_noise)
                if text:
                    own = source, self.count, start, end, text, confidence, id
                    role: list[Any] = [self.roles.at(start)] if self.roles else []
                    law: tuple[Any, ...] = section, kind, path, headings, section and spans, kept
                    yield Segment(*own, *law, *details, *role)
                    self.count += 1
        if last:
            yield None
