"""What an output format says about itself."""

from typing import Any, NamedTuple

from segcli import registry


class Style(NamedTuple):
    """Where the output goes, and how each record of it ends."""

    is_terminal: bool = False
    has_colour: bool = False
    end: str = "\n"


class Writer:
    """Turns results into text, a document after another."""

    is_reflow = False  # whether it takes the parts of a reflow, in place of segments
    is_uncut = False  # whether it takes the text as it is read, with no model
    shows_outline = False  # whether it needs each provision's kind, path and headings
    shows_tokens = False  # whether it can show --labels and --logits
    lists_noise = False  # whether it takes the stretches of noise, in place of segments
    takes_null = False  # whether its records can end in NUL
    holds_text = True  # whether it has all the words, and so may replace its input
    unit: str | None = None  # the only one that it can show

    def __init__(self, style: Style):
        self.style = style

    def start_document(self) -> str:
        """Return the text to print before a document."""
        return ""

    def write(self, result: Any) -> str:
        """Return the text to print for a `Segment`, or for a `Reflowed`."""
        raise NotImplementedError

    def end_document(self) -> str:
        """Return the text to print after a document."""
        return ""


def get_writer(name: str) -> type[Writer]:
    """Return the writer of a format in the registry."""
    return registry.entry(registry.WRITERS, name, "WRITER")
