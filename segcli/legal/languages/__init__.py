"""The table of each language, and the union of their words.

To add a language, write a module like `it.py` and add its name to `LanguageCode`.
"""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Literal, get_args

from segcli.legal.languages.table import LegalLanguage

# The first is the default, and the order breaks ties in language detection.
LanguageCode = Literal["pt", "en", "fr", "de", "es", "it"]

LANGUAGES: dict[LanguageCode, LegalLanguage] = {
    code: import_module(f"{__name__}.{code}").LANGUAGE for code in get_args(LanguageCode)
}


def any_of(
    field: Callable[[LegalLanguage], str], languages: Iterable[LegalLanguage] = LANGUAGES.values()
) -> str:
    """Return a regular expression that matches one field of any of the languages.

    Most patterns take the words of every language, since a short law may be given the wrong one.
    """
    alternatives = dict.fromkeys(filter(None, map(field, languages)))
    if not alternatives:
        return "(?!)"  # matches nothing
    return f"(?:{'|'.join(alternatives)})"
