"""Recognizes the title of an act."""

import re
import unicodedata
from functools import cache

from segcli.legal.languages import any_of

_ACCENTS = re.compile(r"[\u0300-\u036f]")


def is_title(text: str) -> bool:
    """Return whether the text starts with a type of act, as in "Decreto nº 5"."""
    return bool(_title().match(_strip_accents(text[:60]).lower()))


def _strip_accents(text: str) -> str:
    """Return the text with no accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


@cache
def _title() -> re.Pattern[str]:
    """Return the pattern of a title's first words, in lower case and with no accents."""
    qualifier = any_of(lambda language: language.act_qualifiers)
    simple = any_of(lambda language: language.act_types)
    compound = any_of(lambda language: language.compound_act_types)
    other = any_of(lambda language: language.act_openings)
    pattern = rf"\W*(?:(?:{qualifier} )?{simple}\b|\w*{compound}\b|{other})"
    return re.compile(_strip_accents(pattern))
