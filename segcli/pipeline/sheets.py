"""Many short texts at once, which is many times faster than one at a time."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from segcli.core.pooling import Pool
from segcli.core.tokens import Gap
from segcli.core.types import Ints
from segcli.core.windows import Window, all_tokens, framed
from segcli.pipeline.plan import NO_TOKENS, Plan, Scored, Task


class Sheet:
    """Their tokens end to end, and a row for each. The network still reads each text alone."""

    def __init__(self, plan: Plan, joined: str, offsets: Ints):
        """`joined` has white space before each text. `offsets` has their starts, and the end."""
        self.plan = plan
        self.tokens = tokens = all_tokens(joined, plan.model.tokenize)
        edges = tokens.starts.searchsorted(offsets)
        self.spans = list(pairwise(edges.tolist()))  # of each text's tokens
        firsts = np.unique(edges[edges < len(tokens.ids)])
        tokens.ids[firsts, -1] += Gap.START - tokens.gaps[firsts]
        tokens.gaps[firsts] = Gap.START
        self.rows = np.zeros((len(tokens.ids), plan.model.config.label_count + 1), np.float32)
        self.rows[:, -1] = 1

    def tasks(self, spans: Iterable[tuple[int, int]]) -> Iterator[Task]:
        """Those that fill the rows of these texts."""
        plan, ids = self.plan, self.tokens.ids
        config, size, shift = plan.model.config, plan.window, plan.shift
        lead = len(config.document_frame[0])
        # Those of like length share a batch, which then needs little padding.
        for start, end in sorted(spans, key=lambda span: span[1] - span[0]):
            own = framed(ids[start:end], config.document_frame)
            pool = plan.pool() if len(own) > size or config.labels == "sat" else None
            for at in range(0, max(len(own) - size, 0) + shift, shift):
                store = partial(
                    self._store, start + max(at - lead, 0), end, max(lead - at, 0), pool
                )
                yield store, Window(own[at : at + size], NO_TOKENS, "", at + size >= len(own))

    def _store(self, row: int, end: int, lead: int, pool: Pool | None, scored: Scored) -> tuple[()]:
        """`lead` special tokens come before the one at `row`."""
        [(window, logits)] = scored
        rows = (pool.add(logits, window.last) if pool else logits)[lead : lead + max(end - row, 0)]
        self.rows[row : row + len(rows), : rows.shape[1]] = rows
        return ()
