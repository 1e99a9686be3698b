"""A model, with every option settled."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from segcli.core import scoring
from segcli.core.blocks import Splitter
from segcli.core.breaks import Abbreviations
from segcli.core.pooling import Pool, Pooling
from segcli.core.tokens import tokenize
from segcli.core.types import Floats, Ints, Span
from segcli.core.windows import Window
from segcli.errors import SegError
from segcli.models.folder import UnitName
from segcli.models.runner import Model
from segcli.segment import Reflowed, Section, Segment, token_labels

if TYPE_CHECKING:
    from segcli.legal.outline import Outline

Result = Segment | Reflowed | None  # None ends a document
Scored = list[tuple[Window, Floats]]
Owner = Callable[[Scored], Iterable[Result]]  # takes its windows, in order, with their logits
Task = tuple[Owner, Window | None]  # with no window, a pause in the input
Failure = Callable[[str, SegError], None]  # hears of a document that cannot be done

PAUSE: Task = lambda _: (), None
NO_TOKENS = tokenize("")


def step(action: Callable[[], Iterable[Result]]) -> Task:
    """A task that acts once all those before it are scored."""
    return lambda _: action(), Window(NO_TOKENS.ids, NO_TOKENS, "", True)


@dataclass(frozen=True, eq=False)
class Plan:
    unit: UnitName
    model: Model
    window: int
    shift: int
    pooling: Pooling
    batch_size: int | None
    jobs: int
    threshold: float | None
    max_length: int | None
    abbreviations: Abbreviations
    removed_noise: int  # the length up to which noise is removed
    sections: frozenset[Section]
    justification: re.Pattern[str] | None
    outline: "type[Outline] | None"
    split: Splitter  # into sentences, for a model that reads stretches
    labels: bool
    logits: bool

    def run(self, tasks: Iterable[Task], short: bool) -> Iterator[Result]:
        """It takes more `short` windows to make a batch."""
        model, more = self.model, 4 if short else 1
        pace = self.batch_size or model.batch_size * more, model.handful * more, self.jobs
        for batch in scoring.score(tasks, partial(model.score, size=self.window), *pace):
            for owner, scored in groupby(batch, itemgetter(0)):
                yield from owner([entry[1:] for entry in scored])

    def pool(self) -> Pool:
        return Pool(self.pooling, self.window, self.shift, self.model.config.labels == "sat")


class Details:
    """The tokens, labels and logits of each segment, for a plan that asks for them."""

    def __init__(self, plan: Plan):
        self.plan, self.wanted = plan, plan.labels or plan.logits
        self.tokens: deque[tuple[int, int, list[float]]] = deque()

    def add(self, starts: Ints, ends: Ints, rows: Floats) -> None:
        columns = starts.tolist(), ends.tolist(), rows[:, :-1].tolist()
        self.tokens.extend(row for row in zip(*columns, strict=True) if row[0] < row[1])

    def until(self, end: int, noise: tuple[Span, ...] = ()) -> tuple[Any, ...]:
        if not self.wanted:
            return None, None, None
        spans, logits = [], []
        while self.tokens and self.tokens[0][0] < end:
            first, last, row = self.tokens.popleft()
            spans.append((first, last))
            logits.append(tuple(row))
        return (
            tuple(spans),
            token_labels(spans, noise) if self.plan.labels else None,
            tuple(logits) if self.plan.logits else None,
        )
