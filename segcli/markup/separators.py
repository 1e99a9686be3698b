"""The line that a reflow puts between two topics."""

import re

from segcli.markup.languages import Markup

_LINE = "---- topic ----"
# In markup it is a comment. Markdown's is an unused link, which unlike HTML's leaves no trace.
SEPARATORS: dict[Markup, str] = {
    "text": _LINE,
    "verbatim": _LINE,
    "markdown": f"[//]: # ({_LINE})",
    "latex": f"% {_LINE}",
    "typst": f"// {_LINE}",
    "rst": f".. {_LINE}",
}
NEWLINE = r"(?:\r\n?+|\n)"
SEPARATOR = re.compile(f"{NEWLINE}(?:{'|'.join(map(re.escape, SEPARATORS.values()))}){NEWLINE}")
LONGEST_SEPARATOR = max(map(len, SEPARATORS.values())) + 4
