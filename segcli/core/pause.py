"""The event that a stream of text has paused, as when a pipe waits for its writer."""

from collections.abc import Iterable
from enum import Enum
from typing import Final


class Pause(Enum):
    """Each stage passes it on, after all the output that it has ready."""

    PAUSE = "pause"


PAUSE: Final = Pause.PAUSE
Chunks = Iterable[str | Pause]


def joined(chunks: Chunks) -> str:
    """Wait for all the chunks of a text, and return it whole."""
    return "".join(chunk for chunk in chunks if chunk is not PAUSE)
