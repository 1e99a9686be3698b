"""A small grammar of what laws say around their provisions.

A grammar file, such as phrases.txt, lists the phrases of each slot, with "; " between them.
`<slot>` is one of the slot's phrases, `[a|b]` one of the choices, `#` a digit,
`%` a letter or digit, and `¶` a line break. The caller adds `person`, `place` and `word`.
"""

import re
from pathlib import Path
from random import Random

BRAZILIAN = Path(__file__).with_name("phrases.txt")

_CHOICE = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")
_SLOT = re.compile(r"<(\w+)>")
_FILLERS = {"#": "1112234567890", "%": "ABCDEF0123456789"}
_WILD = re.compile(r"[#%]")


class Phrases:
    """Expands templates at random, with the slots of a grammar file and any given by keyword."""

    def __init__(self, grammar: Path = BRAZILIAN, /, **slots: list[str]):
        self.slots = slots
        for line in filter(None, grammar.read_text("utf-8").splitlines()):
            slot, phrases = line.split(": ", 1)
            self.slots.setdefault(slot, []).extend(phrases.split("; "))

    def expand(self, template: str, rng: Random) -> str:
        """Return the template with each choice, slot and wildcard filled in."""
        text = _CHOICE.sub(lambda found: rng.choice(found[1].split("|")), template)
        text = _SLOT.sub(lambda found: self.expand(rng.choice(self.slots[found[1]]), rng), text)
        return _WILD.sub(lambda found: rng.choice(_FILLERS[found[0]]), text)

    def lines(self, template: str, rng: Random) -> list[str]:
        """Expand the template and return its lines, without the empty ones."""
        lines = (line.strip() for line in self.expand(template, rng).split("¶"))
        return [line for line in lines if line]
