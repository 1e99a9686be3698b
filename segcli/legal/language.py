"""Detects the language of a law from the function words in its opening."""

from unicodedata import normalize

from segcli.legal.languages import LANGUAGES, LanguageCode

WORDS = 200  # how many words of the opening are read

_DEFAULT = next(iter(LANGUAGES))
_FUNCTION_WORDS = {
    code: frozenset(language.function_words.split()) for code, language in LANGUAGES.items()
}


def language_of(head: str) -> LanguageCode:
    """Return the language that has the most function words in the opening of a document.

    Each word counts once, so that one that is repeated cannot decide.
    """
    words = set(normalize("NFC", head.lower()).split(maxsplit=WORDS)[:WORDS])
    counts = {code: len(known & words) for code, known in _FUNCTION_WORDS.items()}
    counts[_DEFAULT] += 1  # it also wins ties, so it takes two more words to beat it
    return max(counts, key=counts.__getitem__)
