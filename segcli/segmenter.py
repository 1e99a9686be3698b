"""The pipeline, end to end: text, tokens, windows, scores, pooled scores, cuts, segments."""

import os
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, get_args

import numpy as np

from segcli.core.cuts import Cutter, Slice
from segcli.core.noise import Span
from segcli.core.pooling import Floats, Pool, Pooling, probabilities
from segcli.core.scoring import score
from segcli.core.segment import Section, Segment, squeeze, token_labels
from segcli.core.tokens import concatenate
from segcli.core.windows import Window, shift_in_tokens, windows
from segcli.errors import OptionError, within
from segcli.legal.noise import text_and_noise
from segcli.legal.sections import Sections, compile_pattern
from segcli.models.devices import Device
from segcli.models.finding import load
from segcli.models.folder import Unit
from segcli.models.runner import Model

MAX_WINDOW, MAX_BATCH_SIZE, MAX_JOBS = 8192, 1024, 1024


@dataclass
class Segmenter:
    """Cuts text into segments. The options are those of `seg segment`; None is the model's own.

    >>> [s.text for s in Segmenter()("Art. 1º Fica criada a horta. Art. 2º Revoga-se a Lei 7.")]
    ['Art. 1º Fica criada a horta.', 'Art. 2º Revoga-se a Lei 7.']
    """

    unit: Unit = "provision"
    model: str | Path | Model | None = None
    _: KW_ONLY
    threshold: float | None = None
    remove_noise: bool = False
    max_noise_length: int | None = None
    sections: Collection[Section] | None = None
    justification_pattern: str | None = None
    labels: bool = False
    logits: bool = False
    tokenizer: str | Path | None = None
    device: Device = "auto"
    window: int | None = None
    shift: int | float | None = None
    pooling: Pooling | None = None
    batch_size: int | None = None
    jobs: int | None = None

    def __post_init__(self) -> None:
        _choose("unit", self.unit, Unit)
        device, model = _choose("device", self.device, Device), self.model or self.unit
        self._model = model if isinstance(model, Model) else load(model, self.tokenizer, device)
        own = self._model.config
        self._threshold = within("threshold", _or(self.threshold, own.threshold), 0, 1)
        window = within("window", _or(self.window, own.window), 1, MAX_WINDOW)
        self._window = min(window, own.max_window or window)
        self._shift = shift_in_tokens(_or(self.shift, own.shift), self._window)
        self._pooling = _choose("pooling", self.pooling or own.pooling, Pooling)
        self._jobs = within("jobs", _or(self.jobs, _cores()), 1, MAX_JOBS)
        batch_size = _or(self.batch_size, self._model.batch_size)
        self._batch_size = within("batch size", batch_size, 1, MAX_BATCH_SIZE)
        longest = _or(self.max_noise_length, own.max_noise_length)
        self._removed = within("max noise length", longest, 0, float("inf")) * self.remove_noise
        sections = [self.sections] if isinstance(self.sections, str) else self.sections
        self._sections = {_choose("section", s, Section) for s in sections or get_args(Section)}
        pattern = self.justification_pattern
        self._pattern = compile_pattern(pattern) if pattern else None

    def __call__(self, text: str) -> list[Segment]:
        if not isinstance(text, str):
            raise TypeError(f"expected a str, not {type(text).__name__}")
        return list(self.stream([("-", [text])]))

    def stream(self, documents: Iterable[tuple[str, Iterable[str]]]) -> Iterator[Segment]:
        """The segments of each (source, chunks of text), as they are read, in flat memory.

        An empty chunk says that the input has paused, and brings out what is ready.
        """
        network = partial(self._model.score, size=self._window)
        pace = self._batch_size, self._model.handful, self._jobs
        for batch in score(self._windows(documents), network, *pace):
            for reading, scored in groupby(batch, lambda entry: entry[0]):
                yield from reading.feed([entry[1:] for entry in scored])

    def _windows(
        self, documents: Iterable[tuple[str, Iterable[str]]]
    ) -> Iterator[tuple["_Reading", Window | None]]:
        tokenize, frame = self._model.tokenize, self._model.config.document_frame
        for source, chunks in documents:
            reading = _Reading(self, source)
            for window in windows(chunks, tokenize, self._window, self._shift, frame):
                yield reading, window


class _Reading:
    """What must be remembered of one document between batches."""

    def __init__(self, options: Segmenter, source: str):
        self.options, self.source, self.count = options, source, 0
        self.pool = Pool(options._pooling, options._window, options._shift)
        self.cutter = Cutter(options._threshold, options._model.config.noise)
        self.sections = Sections(options._pattern)
        self.detailed = options.labels or options.logits
        self.tokens: deque[tuple[int, int, list[float]]] = deque()

    def feed(self, scored: list[tuple[Window, Floats]]) -> Iterator[Segment]:
        options, last = self.options, scored[-1][0].last
        rows = np.concatenate([self.pool.add(logits, window.last) for window, logits in scored])
        tokens = concatenate([window.settled for window, _ in scored])
        if self.detailed:
            columns = tokens.starts.tolist(), tokens.ends.tolist(), rows[:, :-1].tolist()
            self.tokens.extend(row for row in zip(*columns, strict=True) if row[0] < row[1])
        read = "".join([window.text for window, _ in scored])
        slices = self.cutter.feed(read, tokens, probabilities(rows), last)

        for piece, section in self.sections.feed(slices, last):
            start, raw, confidence, noise = piece
            details = self._details(piece) if self.detailed else ()
            if section not in options._sections:
                continue
            text, kept = text_and_noise(piece, options._removed) if noise else (squeeze(raw), ())
            if text:
                place = self.source, self.count, start, start + len(raw)
                yield Segment(*place, text, confidence, section, noise, kept, *details)
                self.count += 1

    def _details(self, piece: Slice) -> tuple[Any, ...]:
        spans: list[Span] = []
        logits = []
        while self.tokens and self.tokens[0][0] < piece.start + len(piece.raw):
            start, end, row = self.tokens.popleft()
            spans.append((start, end))
            logits.append(tuple(row))
        return (
            tuple(spans),
            token_labels(spans, piece.noise) if self.options.labels else None,
            tuple(logits) if self.options.logits else None,
        )


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _or(value: Any, default: Any) -> Any:
    return default if value is None else value


def _choose(name: str, value: Any, choices: Any) -> Any:
    if value not in get_args(choices):
        raise OptionError(f"{name} must be one of {', '.join(get_args(choices))}, not {value!r}")
    return value
