"""Tells the body of a bill from its justification and annexes.

A heading counts where it opens a segment, so the model has already ruled out a mention
inside a sentence.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cache
from itertools import islice

from segcli.core.text import Slice, collapse_spaces, outside
from segcli.errors import OptionError
from segcli.legal.grammar import article_label
from segcli.legal.languages import LANGUAGES, any_of
from segcli.legal.languages.table import LegalLanguage
from segcli.segment import Section

_LANGUAGES = [language for language in LANGUAGES.values() if language.has_bill_sections]
_MAX_FRONT_MATTER = 6  # segments from a title to its first article
_ACCENTED = {"A": "[AÁÀÃÂ]", "C": "[CÇ]"}
_LINE_END = r"[^\S\r\n\f]*(?:[\r\n\f]|\Z)"
_CAPITAL = "[A-ZÀ-Ý]"


def compile_pattern(pattern: str) -> re.Pattern[str]:
    """Compile a user's pattern for the heading of a justification, or raise OptionError."""
    try:
        return re.compile(unicodedata.normalize("NFC", pattern), re.MULTILINE)
    except (re.error, OverflowError, RecursionError) as error:
        raise OptionError(
            f"the justification pattern is not a regular expression: {error}"
        ) from None


class Sections:
    """Assigns the slices of one document to sections.

    `justification_pattern` replaces the built-in detector of justifications.
    """

    def __init__(self, justification_pattern: re.Pattern[str] | None = None):
        self.user_pattern = justification_pattern
        self.section: Section = "body"
        self.previous: Slice | None = None
        self.is_listing_annexes = False
        self.last_article: re.Match[str] | None = None  # of the body
        self.may_resume = True  # no article has come since the body was left
        self.pending: list[Slice] = []  # from a title that may open the next bill

    def feed(self, slices: list[Slice], last: bool) -> list[tuple[Slice, Section]]:
        """Return each slice with its section, split where a heading is inside it.

        A few slices may be held back until a later call, unless this one is the `last`.
        """
        placed: list[tuple[Slice, Section]] = []
        for piece in _with_annexes_split_off(slices):
            start = self._justification_start(piece)
            if start is None:
                placed += self._place(piece)
            else:
                if start > 0:
                    head, piece = piece.split(start)
                    placed += self._place(head)
                placed += self._open("justification", piece)
            self.previous = piece
        if last:
            placed += self._flush()
        return placed

    def fork(self) -> "Sections":
        """Return a copy that goes on from here, without the slices that are held back."""
        other = copy(self)
        other.pending = []
        return other

    def _justification_start(self, piece: Slice) -> int | None:
        """Return the offset in the slice at which a justification starts, if one does."""
        if self.section == "justification" and not self.pending:
            return None
        if self.user_pattern:
            return _search_normalized(self.user_pattern, piece.raw)
        patterns = _patterns()
        heading = patterns.justification.match(piece.raw)
        if heading and (heading[0].isupper() or not self._follows_colon()):
            return 0
        for found in patterns.inner_justification.finditer(piece.raw):
            if _stands_apart(found) and not _is_division(piece.raw):
                return found.start()
        return None

    def _place(self, piece: Slice) -> list[tuple[Slice, Section]]:
        """Take a slice that opens no justification, and return those whose section is known."""
        patterns = _patterns()
        names_annex = bool(patterns.annex.match(piece.raw))
        # "Integram esta lei: Anexo I - Mapa; Anexo II - Tabela." lists annexes and starts none.
        self.is_listing_annexes = (
            names_annex
            and self.section == "body"
            and (self.is_listing_annexes or self._follows_colon())
        )
        if names_annex and not self.is_listing_annexes and not piece.raw.endswith(";"):
            return self._open("annex", piece)
        article = patterns.article.match(piece.raw)
        if article and self.section != "body":
            if self._returns_to_body(int(article["number"])):
                self.section = "body"
            self.may_resume = False
        if article and self.section == "body":
            self.last_article = article
        if not self.pending and (self.section == "body" or not patterns.title.match(piece.raw)):
            return [(piece, self.section)]
        # A title may be a running header. With a first article after it, it is the next bill.
        self.pending.append(piece)
        if self.section == "body" or len(self.pending) > _MAX_FRONT_MATTER:
            return self._flush()
        return []

    def _returns_to_body(self, number: int) -> bool:
        """Return whether an article opens another bill, or is next in one that has not ended."""
        if self.pending or not self.last_article:
            return number == 1
        text = unicodedata.normalize("NFC", self.last_article.string)
        has_ended = _patterns().entry_into_force.search(text)
        is_next = number == int(self.last_article["number"]) + 1
        return self.may_resume and is_next and not has_ended

    def _follows_colon(self) -> bool:
        """Return whether the previous slice ends in a colon, noise aside."""
        if not self.previous:
            return False
        text = "".join(outside(self.previous.raw, self.previous.start, self.previous.noise))
        return text.rstrip().endswith(":")

    def _open(self, section: Section, heading: Slice) -> list[tuple[Slice, Section]]:
        """Start a section, and return the pending slices and its heading."""
        placed = self._flush()
        self.may_resume |= self.section == "body"
        self.section = section
        self.is_listing_annexes = False
        return [*placed, (heading, section)]

    def _flush(self) -> list[tuple[Slice, Section]]:
        """Assign the pending slices to the current section, and return them."""
        placed = [(piece, self.section) for piece in self.pending]
        self.pending = []
        return placed


def _with_annexes_split_off(slices: list[Slice]) -> Iterator[Slice]:
    """Yield the slices, and look for a missed heading only in those that have its word."""
    find_word = _patterns().annex_word.search
    for piece in slices:
        if find_word(piece.raw):
            yield from _split_annex_from_signatures(piece)
        else:
            yield piece


def _split_annex_from_signatures(piece: Slice) -> tuple[Slice, ...]:
    """Split a slice at an annex's heading that the model took for a line of the signatures."""
    patterns = _patterns()
    found = patterns.dateline.match(piece.raw) and patterns.annex_line.search(piece.raw)
    if not found:
        return (piece,)
    offset = found.start("heading")
    is_noise = any(start <= piece.start + offset < end for start, end in piece.noise)
    return (piece,) if is_noise else piece.split(offset)


def _is_division(raw: str) -> bool:
    """Return whether the text opens a chapter or the like, whose title may be any word."""
    return bool(_patterns().division.match(unicodedata.normalize("NFC", raw)))


def _stands_apart(found: re.Match[str]) -> bool:
    """Return whether a match follows a line break or a finished sentence, so is no part of one."""
    before = found.string[max(found.start() - 300, 0) : found.start()]
    text = before.rstrip()
    if not text or text.endswith("/"):  # a slash joins two words, even across a line break
        return False
    gap = before[len(text) :]
    return any(character in gap for character in "\r\n\f") or text[-1] in '.)”"*'


def _search_normalized(pattern: re.Pattern[str], raw: str) -> int | None:
    """Return the start of the word where `pattern` matches, whatever the spacing and accents."""
    lines = filter(None, map(collapse_spaces, raw.splitlines()))
    normalized = unicodedata.normalize("NFC", "\n".join(lines))
    found = pattern.search(normalized)
    if not found:
        return None
    start = found.end() - len(found[0].lstrip())
    word_index = len(normalized[: start + 1].split()) - 1
    return next(islice(re.finditer(r"\S+", raw), word_index, None)).start()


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


class _SectionPatterns:
    """The patterns that open and close sections. They match raw text, with its line breaks."""

    def __init__(self) -> None:
        heading = _words(lambda language: _letter_spaced(language.justification_headings))
        continuation = _words(lambda language: language.after_justification)
        self.justification = re.compile(
            rf"(?i:{heading})(?:{_LINE_END}|\s*[:._–—-](?![^\S\r\n]*[a-z])"
            rf'|\s+(?:{_CAPITAL}|[“"\d]|(?i:{continuation})))'
        )
        # In capitals and before a sentence or a line's end, it may be one that the model missed.
        self.inner_justification = re.compile(
            rf"{heading}(?:{_LINE_END}(?!\s*[a-z])|\s+{_CAPITAL}\s?[a-z])"
        )

        annex = _words(lambda language: "|".join(language.annex_section_headings))
        self.annex_word = re.compile(annex)
        self.annex = re.compile(_annex_heading())
        self.annex_line = re.compile(
            rf"[\r\n\f][ \t]*+(?P<heading>{annex} [IVX\d]+){_LINE_END}(?!\s*[a-z])"
        )

        article = _words(lambda language: language.article_words)
        paragraph = _words(lambda language: language.paragraph_words)
        within = _words(lambda language: language.within_date)
        self.article = re.compile(
            article_label(f"(?i:{article})", r"(?P<number>\d{1,4})", space=r"\s*")
        )
        self.dateline = re.compile(
            rf"(?i)(?!{article}|{paragraph})[^\W\d]{{2}}[^:;]{{0,90}},"
            rf"[^:;]{{0,30}} {within} \d{{4}}\.?\s*[\r\n]"
        )

        division = _words(lambda language: "|".join(language.divisions.values()))
        title = _words(lambda language: _letter_spaced(language.bill_titles))
        in_force = _words(lambda language: language.entry_into_force)
        self.division = re.compile(rf"(?i){division}\b")
        self.title = re.compile(f"(?i){title}")
        self.entry_into_force = re.compile(r"(?i)\b" + in_force.replace(" ", r"\s+"))


@cache
def _patterns() -> _SectionPatterns:
    """Return the patterns, compiling them on first use."""
    return _SectionPatterns()
