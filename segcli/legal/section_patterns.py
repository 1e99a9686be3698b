"""The patterns of the headings that open a justification or an annex."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from segcli.legal.grammar import article_label
from segcli.legal.languages import LANGUAGES, LanguageCode, any_of
from segcli.legal.languages.table import LegalLanguage

_LANGUAGES = [language for language in LANGUAGES.values() if language.has_bill_sections]
_OTHER_LANGUAGES = [language for language in LANGUAGES.values() if language not in _LANGUAGES]
_ACCENTED = {"A": "[AÁÀÃÂÄ]", "C": "[CÇ]", "E": "[EÉ]", "O": "[OÓ]", "U": "[UÜ]"}
_LINE_END = r"[^\S\r\n\f]*(?:[\r\n\f]|\Z)"
_CAPITAL = "[A-ZÀ-Ý]"
_LABEL = r"(?:[IVX]{1,4}|\d\d?|[A-Z])\s?[-–—.)]\s*+"  # as in "II - JUSTIFICATIVA"


def article_opening(language: LanguageCode) -> re.Pattern[str]:
    """Return the pattern of the label that opens an article, in raw text."""
    patterns = section_patterns()
    if LANGUAGES[language].sections_are_articles:
        return patterns.article_or_section
    return patterns.article


def article_number(label: re.Match[str]) -> int:
    """Return the number in a match of `article_opening`. A word stands for the first."""
    return int(label["number"] or 1)


def _words(field: Callable[[LegalLanguage], str]) -> str:
    """Return a regular expression for one field of the languages whose bills have sections."""
    return any_of(field, _LANGUAGES)


def _letter_spaced(headings: Iterable[str]) -> str:
    """Return a regular expression for headings with any spacing, and any accents or none."""
    alternatives = []
    for heading in headings:
        letters = [_ACCENTED.get(letter, letter) for letter in heading.replace(" ", "")]
        alternatives.append(r"\W*+".join(letters))  # passes over decomposed accents too
    return "|".join(alternatives)


def _headings(languages: Iterable[LegalLanguage]) -> str:
    """Return a regular expression for the headings of justifications in some languages."""
    return any_of(lambda language: _letter_spaced(language.justification_headings), languages)


def _other_annex_heading() -> str:
    """Return the regular expression of a heading such as "SCHEDULE 2" or "Anlage 1 (zu § 3)"."""
    word = any_of(lambda language: language.numbered_annex_headings)
    number = r"(?:[ \xa0]+(?:[nN][.º°o]\s*)?(?:[IVXL]+|\d+[a-zA-Z]?|[A-Z])\b)"
    ending = rf"{_LINE_END}|\s*[:(–—-]|\s+[A-Z]{{3}}"
    return rf"(?i:{word}s?)(?:{number}?+(?:{ending})|{number}\s+{_CAPITAL})"


def _annex_heading() -> str:
    """Return the regular expression of a heading that opens an annex."""
    word = _words(lambda language: _letter_spaced(language.annex_section_headings))
    worded = _words(lambda language: language.annex_numbers)
    number = rf"\s+(?:n[.º°o]*\s*)?(?:[IVXL]+|\d[\d.]*\b|[A-Z]|{worded})(?:\s?-\s?[A-Z])?\b"
    citation = rf"[,;]|\.\w|{_words(lambda language: language.demonstratives)}\b"
    # An annex is also a wing of a building. In an address, a room or a floor follows it.
    room = _words(lambda language: language.rooms)
    floor = _words(lambda language: language.floors)
    address = rf".{{0,12}}(?:{room}\W*(?:n\S*\s*)?\d|{floor}\b)"
    continuation = _words(lambda language: language.after_annex)
    return (
        rf"(?i:{word}(?:{number})?+)(?!\s*(?i:{citation}|{address}))"
        rf"(?:{_LINE_END}|\s*[:.(–—-]|\s+(?:{_CAPITAL}|{continuation}))"
    )


class SectionPatterns:
    """The patterns that open and close sections. They match raw text, with its line breaks."""

    def __init__(self) -> None:
        heading = _headings(_LANGUAGES)
        other = _headings(_OTHER_LANGUAGES)
        continuation = _words(lambda language: language.after_justification)
        self.justification = re.compile(
            rf"(?i:{heading})(?:{_LINE_END}|\s*[:._–—-](?![^\S\r\n]*[a-z])"
            rf'|\s+(?:{_CAPITAL}|[“"\d]|(?i:{continuation})))'
            rf"|(?={_CAPITAL})(?i:{other})\u0301?[.:]?{_LINE_END}(?!\s*[a-z])"
            rf"|{other}\s+{_CAPITAL}\s?[a-z.']"
        )
        lead = _words(lambda language: language.before_justification)
        prefix = rf"(?:{_LABEL}(?i:{lead}\s+)?|(?i:{lead})\s+)"
        self.prefix = re.compile(rf"[\r\n\f][ \t]*+(?P<prefix>{prefix})\Z")
        self.prefixed_justification = re.compile(
            rf"{prefix}(?={_CAPITAL})(?:(?i:{heading}|{other}):?{_LINE_END}(?!\s*[a-z])"
            rf"|(?:{heading}|{other}):?\s+{_CAPITAL}\s?[a-z])"
        )
        # In capitals and before a sentence or a line's end, it may be one that the model missed.
        self.inner_justification = re.compile(
            rf"{heading}(?:{_LINE_END}(?!\s*[a-z])|\s+{_CAPITAL}\s?[a-z])"
        )

        annex = _words(lambda language: "|".join(language.annex_section_headings))
        self.annex_word = re.compile(annex)
        self.other_annex = re.compile(_other_annex_heading())
        self.annex = re.compile(_annex_heading())
        self.annex_line = re.compile(
            rf"[\r\n\f][ \t]*+(?P<heading>{annex} [IVX\d]+){_LINE_END}(?!\s*[a-z])"
        )

        article = _words(lambda language: language.article_words)
        paragraph = _words(lambda language: language.paragraph_words)
        within = _words(lambda language: language.within_date)
        any_article = any_of(lambda language: language.article_words)
        section = any_of(lambda language: language.section_words)
        first = any_of(lambda language: language.first_ordinals)
        number = rf"(?P<number>\d{{1,4}})|(?i:{first})"
        self.article = re.compile(article_label(f"(?i:{any_article})", number, space=r"\s*"))
        self.article_or_section = re.compile(
            article_label(f"(?i:{any_article}|{section})", number, space=r"\s*")
        )
        self.sentence_goes_on = re.compile(r"(?:er)?[ ,]+[a-z]")
        self.dateline = re.compile(
            rf"(?i)(?!{article}|{paragraph})[^\W\d]{{2}}[^:;]{{0,90}},"
            rf"[^:;]{{0,30}} {within} \d{{4}}\.?\s*[\r\n]"
        )

        division = any_of(lambda language: "|".join(language.divisions.values()))
        title = any_of(lambda language: _letter_spaced(language.bill_titles))
        in_force = any_of(lambda language: language.entry_into_force)
        self.division = re.compile(rf"(?i){division}\b")
        self.title = re.compile(f"(?i){title}")
        self.entry_into_force = re.compile(r"(?i)\b" + in_force.replace(" ", r"\s+"))

        # Few slices pass this one test, and only those are tried for each kind of heading.
        words = any_of(lambda language: language.numbered_annex_headings)
        spaced = _words(lambda language: _letter_spaced(language.annex_section_headings))
        self.any_heading = re.compile(rf"{prefix}?(?i:{heading}|{other}|{spaced}|{words})")


@cache
def section_patterns() -> SectionPatterns:
    """Return the patterns, compiling them on first use."""
    return SectionPatterns()
