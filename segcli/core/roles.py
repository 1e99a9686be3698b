"""Cuts a judgment where the likeliest role of its sentences changes."""

from collections import deque

import numpy as np

from segcli.core.cuts import Cut
from segcli.core.labels import ROLES, Role
from segcli.core.tokens import Tokens
from segcli.core.types import Floats


class Roles:
    """Follows one document."""

    def __init__(self) -> None:
        self.before: Floats | None = None  # the chances of the last sentence
        self.changes: deque[tuple[int, Role]] = deque()

    def feed(self, tokens: Tokens, probs: Floats) -> tuple[list[Cut], Floats]:
        """The cuts, and each sentence's chances of no cut and of one."""
        first = probs[:, :1] if self.before is None else self.before
        previous, roles = np.hstack([first, probs])[:, :-1], probs.argmax(axis=0)
        change = 1 - (previous * probs).sum(axis=0)
        rows = np.flatnonzero(roles != previous.argmax(axis=0))
        if len(roles):
            self.before = probs[:, -1:]
            self.changes += [(0, ROLES[roles[0]])] * (not self.changes)
        self.changes += ((int(tokens.starts[row]), ROLES[roles[row]]) for row in rows)
        cuts = [(int(tokens.starts[row]), float(change[row]), False) for row in rows]
        return cuts, np.stack([1 - change, change])

    def at(self, offset: int) -> Role:
        """Offsets come in order."""
        while len(self.changes) > 1 and self.changes[1][0] <= offset:
            self.changes.popleft()
        return self.changes[0][1]
