"""The text as it was read, uncut, which is what a segment's offsets index."""

from segcli.io.escaping import escape_controls_in_lines
from segcli.io.writers.base import Writer
from segcli.segment import Reflowed


class TextWriter(Writer):
    """Prints each document's text unchanged."""

    is_uncut = True
    holds_text = False  # it is UTF-8 whatever the input was

    def write(self, result: Reflowed) -> str:
        """Return a part of the text, with control characters escaped on a terminal."""
        return escape_controls_in_lines(result.text) if self.style.is_terminal else result.text


WRITER = TextWriter
