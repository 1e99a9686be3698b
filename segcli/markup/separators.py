"""The line that a reflow puts between two topics. In markup it is a comment."""

import re

from segcli.markup.languages import all_markups
from segcli.markup.patterns import lazy_compile

SEPARATORS = {
    name: markup.comments.template.format("---- topic ----")
    for name, markup in all_markups().items()
}
NEWLINE = r"(?:\r\n?+|\n)"
# The separator of any language, with the line ends around it.
SEPARATOR = lazy_compile(f"{NEWLINE}(?:{'|'.join(map(re.escape, SEPARATORS.values()))}){NEWLINE}")
LONGEST_SEPARATOR = max(map(len, SEPARATORS.values())) + 2 * len("\r\n")
