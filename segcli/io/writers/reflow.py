"""The document itself, with a line break at each cut."""

import re

from segcli.io.escaping import escape_controls, escape_controls_in_lines
from segcli.io.writers.base import Writer
from segcli.segment import Reflowed

_NO_NEWLINE = "\n\\ No newline at end of file\n"


class ReflowWriter(Writer):
    """Prints each part of a reflow as it is."""

    is_reflow = True

    def write(self, result: Reflowed) -> str:
        """Return the reflowed text, with control characters escaped on a terminal."""
        return escape_controls_in_lines(result.text) if self.style.is_terminal else result.text


def as_diff(name: str, before: str, after: str) -> str:
    """Return a unified diff that `patch` takes."""
    from difflib import unified_diff

    old, new = (re.findall(r".*\n|.+", text) for text in (before, after))
    name = escape_controls(name)
    if " " in name:
        name += "\t"  # which says where it ends
    lines = unified_diff(old, new, name, name)
    return "".join(line if line.endswith("\n") else line + _NO_NEWLINE for line in lines)


WRITER = ReflowWriter
