"""What the pipeline needs of a region."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from segcli.core.pause import Pause
from segcli.core.types import Floats, Ints
from segcli.document import Result
from segcli.plan import Plan


class Region(ABC):
    """A part of a document that is tokenized and decoded as one."""

    plan: Plan

    @abstractmethod
    def sequences(self) -> Iterable[Iterable[Ints | Pause]]:
        """Yield each sequence of ids that the network reads apart from the others, in pieces."""

    @abstractmethod
    def decode(self, rows: Floats, is_last: bool) -> Iterable[Result]:
        """Take the pooled logits of the next tokens, and return the results that they complete."""

    def pause(self) -> Iterable[Result]:
        """Return the results that need not wait, now that the input has paused."""
        return ()
