"""Regular expressions that cost nothing until they are used."""

import re
from typing import Any, cast


class _LazyPattern:
    """A stand-in for a compiled pattern."""

    def __init__(self, pattern: str, flags: int):
        self._pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        """Compile the pattern, and keep its attribute so that later uses do not come here."""
        attribute = getattr(re.compile(self._pattern, self._flags), name)
        setattr(self, name, attribute)
        return attribute


def lazy_compile(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Return a pattern that is compiled when one of its methods is first called."""
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))


def at_line_start(pattern: str) -> re.Pattern[str]:
    """Return a pattern that finds `pattern` after each newline, as group 1."""
    return lazy_compile(rf"\n(?=({pattern}))")


def count_matches(pattern: str, text: str) -> int:
    """Count the matches of a pattern whose anchors are those of lines."""
    return len(re.findall(pattern, text, re.MULTILINE))


NEVER = lazy_compile(r"(?!)")
CHINESE_STOP = r"[。？！][。？！”’」）]{0,20}+"
# It ends between two sentences of Chinese or Japanese.
BETWEEN_CHINESE_SENTENCES = lazy_compile(rf"{CHINESE_STOP}(?=\w|[“「（])")
