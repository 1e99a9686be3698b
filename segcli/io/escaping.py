"""Spells out control characters, so that a document cannot drive a terminal."""

import re

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def escape_controls(text: str) -> str:
    """Spell out every control character, line breaks too."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def escape_controls_in_lines(text: str) -> str:
    """Spell out control characters, but keep tabs and line breaks."""
    return re.sub(r"[^\t\r\n]+|\r(?!\n)", lambda found: escape_controls(found[0]), text)


def display_name(source: str, id: object = None) -> str:
    """Return the name by which a message calls a file, or a record in it."""
    name = "stdin" if source == "-" else source
    return name if id is None else f"{name}: {id}"
