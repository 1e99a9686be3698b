"""The event that a stream of text has paused, as when a pipe waits for its writer."""

from collections.abc import Iterable
from enum import Enum
from typing import Final


class Pause(Enum):
    """Each stage passes it on, after all the output that it has ready."""

    PAUSE = "pause"


PAUSE: Final = Pause.PAUSE
Chunks = Iterable[str | Pause]
