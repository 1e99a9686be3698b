"""Parses the label that opens a provision or a heading."""

import re
from functools import lru_cache
from typing import NamedTuple

from segcli.legal import grammar
from segcli.legal.languages import LANGUAGES, LanguageCode
from segcli.legal.languages.table import DIVISIONS, LegalLanguage

# The ranks of provisions, from the outermost in.
ARTICLE, PARAGRAPH, INCISO, ALINEA, ITEM = range(5)

_BULLET = re.compile(r"[-–—•●▪■◦·*➢►\uf0b7\uf0a7](?= |[^\W\d])")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


class Marker(NamedTuple):
    """One interpretation of a provision's label."""

    style: str  # shared by the labels of one list: "article", "§", "a)", "I.", "1()0" ...
    rank: int  # the outermost that it can have
    number: int  # its position in the list, or 0 if it has none
    name: str  # as written, without closing punctuation
    end: int  # the offset after it
    suffix: str = ""  # what follows the number in its id: "-2" for "7º-B", "u" for "único"


def division_rank(text: str) -> int | None:
    """Return the index in DIVISIONS of the heading that opens the text, if one does."""
    found = grammar.division_pattern().match(text)
    if found and found.lastgroup:
        return DIVISIONS.index(found.lastgroup)
    return None


def parse_markers(text: str, code: LanguageCode) -> tuple[Marker, ...]:
    """Return the interpretations of the label that opens the text, the likeliest first.

    There may be two: "(i)" is a letter or a Roman numeral.
    """
    language = LANGUAGES[code]
    if found := grammar.article_pattern().match(text):
        return _article_markers("article", found, language)
    if language.sections_are_articles and (found := grammar.section_pattern().match(text)):
        return _article_markers("section", found, language)
    if found := grammar.paragraph_pattern().match(text):
        return (_numbered_marker("§", PARAGRAPH, found),)
    if found := grammar.enumerator_pattern().match(text):
        punctuation = _punctuation(found)
        if punctuation or _is_bare_enumerator(found, language):
            counter, name = found.group("counter", "name")
            return _list_markers(counter, name, punctuation, found.end(), language)
    if _BULLET.match(text):
        return (Marker(style=text[0], rank=ITEM, number=0, name=text[0], end=1),)
    return ()


def _article_markers(
    style: str, found: re.Match[str], language: LegalLanguage
) -> tuple[Marker, ...]:
    """Return the marker of an article, or none if the sentence only cites the article."""
    is_cited = grammar.citation_pattern().match(found.string, found.end())
    if is_cited and language.citations_open_sentences:
        return ()
    return (_numbered_marker(style, ARTICLE, found),)


def _numbered_marker(style: str, rank: int, found: re.Match[str]) -> Marker:
    """Return the marker for the matched label of an article or a paragraph."""
    digits = found["number"]
    number = int(digits.replace(".", "")) if digits else 0
    name = found[0].rstrip(" .")
    if not digits and name.lower().endswith("nico"):
        return Marker(style, rank, 1, name, found.end(), "u")
    letter = re.search(r"[-–] ?([A-Z])$", name)
    suffix = f"-{ord(letter[1]) - ord('A') + 1}" if letter else ""
    return Marker(style, rank, number, name, found.end(), suffix)


def _punctuation(enumerator: re.Match[str]) -> str:
    """Return what sets an enumerator off: "°", "()", one closing character, or nothing."""
    if enumerator["degree"] or "°" in enumerator["name"]:
        return "°"
    if enumerator["open"]:
        return "()"
    return enumerator["punctuation"][-1:]


def _is_bare_enumerator(enumerator: re.Match[str], language: LegalLanguage) -> bool:
    """Return whether a counter with no punctuation is a label, not a sentence's first word."""
    first = enumerator["counter"][0]
    if language.has_loose_punctuation:
        return first.isdigit() or first in "IVX"
    following = enumerator.string[enumerator.end() + 1 : enumerator.end() + 2]
    return first.isdigit() and not following.islower()


@lru_cache(maxsize=4096)
def _list_markers(
    counter: str, name: str, punctuation: str, end: int, language: LegalLanguage
) -> tuple[Marker, ...]:
    """Interpret a list item's counter as a number, or as a letter, a Roman numeral or both."""
    suffix = _style_suffix(punctuation, language)
    if counter[0].isdigit():
        *outer, last = counter.split(".")
        rank = _number_rank(punctuation, language)
        return (Marker(f"1{suffix}{len(outer)}", rank, int(last), name, end),)
    markers = []
    if len(set(counter)) == 1 and len(counter) < 3 and punctuation:
        letter = "A" if counter.isupper() else "a"
        rank = _letter_rank(counter, punctuation, language)
        number = ord(counter[0].lower()) - ord("a") + 1
        markers.append(Marker(letter * len(counter) + suffix, rank, number, name, end))
    if set(counter.upper()) <= _ROMAN_VALUES.keys():
        numeral = "I" if counter.isupper() else "i"
        rank = _roman_rank(counter, punctuation, language)
        roman = Marker(numeral + suffix, rank, _roman_value(counter.upper()), name, end)
        is_likelier = len(counter) > 1 or (rank != ITEM and counter != "C")
        markers.insert(0 if is_likelier else 1, roman)
    return tuple(markers)


def _style_suffix(punctuation: str, language: LegalLanguage) -> str:
    """Return the part of a style that tells two lists with the same counters apart."""
    if language.has_loose_punctuation:
        return ""
    return punctuation if punctuation in ("()", ")", "°", "") else "."


def _number_rank(punctuation: str, language: LegalLanguage) -> int:
    """Return the rank of a label such as "1.", "1°" or "(1)"."""
    if language.has_fixed_hierarchy:
        return ITEM
    if punctuation == "°" or (language.has_parenthesized_hierarchy and punctuation == "()"):
        return INCISO
    return PARAGRAPH


def _letter_rank(counter: str, punctuation: str, language: LegalLanguage) -> int:
    """Return the rank of a label such as "a)", "(a)" or "aa)"."""
    if len(counter) > 1:
        return ITEM
    if language.has_parenthesized_hierarchy and punctuation == "()" and counter.islower():
        return PARAGRAPH
    return ALINEA


def _roman_rank(counter: str, punctuation: str, language: LegalLanguage) -> int:
    """Return the rank of a label such as "IV -" or "(iv)"."""
    if language.has_fixed_hierarchy and (counter.isupper() or punctuation in ("", "-", "–", "—")):
        return INCISO
    return PARAGRAPH if counter.isupper() and punctuation != "()" else ITEM


def _roman_value(numeral: str) -> int:
    """Return the value of a Roman numeral in capitals."""
    values = [_ROMAN_VALUES[letter] for letter in numeral]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return sum(-value if value < following else value for value, following in pairs)
