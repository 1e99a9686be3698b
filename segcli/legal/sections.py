"""Tells the body of a bill from its justification and annexes.

A heading counts where it opens a segment, so the model has already ruled out a mention
inside a sentence.
"""

import re
import unicodedata
from itertools import islice

from segcli.core.text import Slice, collapse_spaces, outside
from segcli.errors import OptionError
from segcli.segment import Section

_ACCENTED = {"A": "[AÁÀÃÂ]", "C": "[CÇ]"}
_LINE_END = r"[^\S\r\n\f]*(?:[\r\n\f]|\Z)"
_CAPITAL = "[A-ZÀ-Ý]"


def _loosely(*headings: str) -> str:
    """A pattern for headings that may be letter-spaced, and have any accents or none."""
    # \W passes over white space and decomposed accents alike.
    spelled = (
        r"\W*+".join(_ACCENTED.get(c, c) for c in heading.replace(" ", "")) for heading in headings
    )
    return f"(?:{'|'.join(spelled)})"


_REASONS = _loosely("JUSTIFICATIVAS", "JUSTIFICATIVA", "JUSTIFICACAO", "EXPOSICAO DE MOTIVOS")
_JUSTIFICATION = re.compile(
    rf"""(?i:{_REASONS}) (?: {_LINE_END} | \s*[:._–—-](?![^\S\r\n]*[a-z])
    | \s+(?:{_CAPITAL}|[“"\d])
    | \s+(?i:(?:d[oa]|ao|à)\s+(?:projeto|propos|emenda)) )""",
    re.VERBOSE,
)
# In capitals and before a sentence or a line's end, it may be a heading that the model missed.
_STRAY = re.compile(rf"{_REASONS}(?:{_LINE_END}(?!\s*[a-z])|\s+{_CAPITAL}\s?[a-z])")
_ANNEX = re.compile(
    rf"""(?i:{_loosely("ANEXOS", "ANEXO")}
      (?:\s+(?:n[.º°o]*\s*)?(?:[IVXL]+|\d[\d.]*\b|[A-Z]|[uú]\u0301?nico)(?:\s?-\s?[A-Z])?\b)?+)
    (?!\s*(?i:,|;|\.\w|d?est[ae]\b
      | .{{0,12}}(?:gabinete\W*(?:n\S*\s*)?\d|andar\b)))
    (?: {_LINE_END} | \s*[:.(–—-]
      | \s+(?:{_CAPITAL}|(?:à|ao?)\s|d[oa]\s+(?:Projeto|Lei|Decreto)) )""",
    re.VERBOSE,
)
_DATED = re.compile(r"(?i)(?!art|par[aá]g)[^\W\d]{2}[^:;]{0,90},[^:;]{0,30} de \d{4}\.?\s*[\r\n]")
_ALONE = re.compile(rf"[\r\n\f][ \t]*+(ANEXO [IVX\d]+){_LINE_END}(?!\s*[a-z])")
_DIVISION = re.compile(r"(?i)(?:cap|t)\S+tulo\b|(?:sub)?se\S+o\s")
_TITLE = re.compile(
    rf"(?i:{_loosely('PROJETO DE', 'PROPOSTA DE EMENDA', 'ANTEPROJETO', 'MINUTA DE')})"
)
_ARTICLE = re.compile(r"(?i)art(?:igo)?\s*\.?\s*(\d{1,4})")
_IN_FORCE = re.compile(r"(?i)\bentr\S+\s+em\s+vigor")
_LONGEST_HEAD = 6  # segments from a title to its first article
_WORD = re.compile(r"\S+")


def compile_pattern(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(unicodedata.normalize("NFC", pattern), re.MULTILINE)
    except (re.error, OverflowError, RecursionError) as error:
        raise OptionError(
            f"the justification pattern is not a regular expression: {error}"
        ) from None


class Sections:
    """Follows one document. `pattern` replaces the detector of justifications."""

    def __init__(self, pattern: re.Pattern[str] | None = None):
        self.pattern = pattern
        self.section: Section = "body"
        self.before: Slice | None = None
        self.listing = False
        self.article: re.Match[str] | None = None  # the last of the body
        self.may_resume = True
        self.held: list[Slice] = []

    def feed(self, slices: list[Slice], last: bool) -> list[tuple[Slice, Section]]:
        placed: list[tuple[Slice, Section]] = []
        for piece in (part for whole in slices for part in _at_signed_annex(whole)):
            at = None if self.section == "justification" and not self.held else self._find(piece)
            if at:
                head, piece = piece.split(at)
                placed += self._place(head)
            placed += self._place(piece) if at is None else self._open("justification", piece)
            self.before = piece
        return placed + self._release() if last else placed

    def _find(self, piece: Slice) -> int | None:
        """Where a justification starts in this slice."""
        if self.pattern:
            return _search(self.pattern, piece.raw)
        if (found := _JUSTIFICATION.match(piece.raw)) and (
            found[0].isupper() or not self._announced()
        ):
            return 0
        if not ("J" in piece.raw or "MOTIVOS" in piece.raw) or _DIVISION.match(piece.raw):
            return None
        return next((found.start() for found in _STRAY.finditer(piece.raw) if _apart(found)), None)

    def _place(self, piece: Slice) -> list[tuple[Slice, Section]]:
        # "Integram esta lei: Anexo I - Mapa; Anexo II - Tabela." lists annexes and starts none.
        is_annex = _ANNEX.match(piece.raw)
        self.listing = bool(is_annex) and (self.listing or self._announced())
        self.listing &= self.section == "body"
        if is_annex and not self.listing and not piece.raw.endswith(";"):
            return self._open("annex", piece)
        article = _ARTICLE.match(piece.raw)
        if article and self.section != "body":
            if self._goes_on(int(article[1])):
                self.section = "body"
            self.may_resume = False
        if article and self.section == "body":
            self.article = article
        if not self.held and (self.section == "body" or not _TITLE.match(piece.raw)):
            return [(piece, self.section)]
        # A title may be a running header. With a first article after it, it is the next bill.
        self.held.append(piece)
        return self._release() if self.section == "body" or len(self.held) > _LONGEST_HEAD else []

    def _goes_on(self, number: int) -> bool:
        """Whether this article opens another bill, or is the next of one that has not ended."""
        if self.held or not self.article:
            return number == 1
        ended = _IN_FORCE.search(self.article.string)
        return self.may_resume and not ended and number == int(self.article[1]) + 1

    def _announced(self) -> bool:
        """Whether the provision before ends in a colon."""
        if not self.before:
            return False
        words = "".join(outside(self.before.raw, self.before.start, self.before.noise))
        return words.rstrip().endswith(":")

    def _open(self, section: Section, heading: Slice) -> list[tuple[Slice, Section]]:
        placed = self._release()
        self.may_resume |= self.section == "body"
        self.section, self.listing = section, False
        return [*placed, (heading, section)]

    def _release(self) -> list[tuple[Slice, Section]]:
        held, self.held = self.held, []
        return [(piece, self.section) for piece in held]


def _at_signed_annex(piece: Slice) -> tuple[Slice, ...]:
    """The model can take an annex's heading for one more line of the signatures."""
    found = "ANEXO" in piece.raw and _DATED.match(piece.raw) and _ALONE.search(piece.raw)
    if found and not any(a <= piece.start + found.start(1) < b for a, b in piece.noise):
        return piece.split(found.start(1))
    return (piece,)


def _apart(found: re.Match[str]) -> bool:
    """Whether it follows a line break or a finished sentence, and so is not part of one."""
    before = found.string[max(found.start() - 300, 0) : found.start()]
    words = before.rstrip()
    if not words or words[-1] == "/":  # "TEXTO / JUSTIFICAÇÃO" labels a box on a form
        return False
    has_break = any(c in before[len(words) :] for c in "\r\n\f")
    return has_break or words[-1] in '.)”"*'


def _search(pattern: re.Pattern[str], raw: str) -> int | None:
    """The start of the word where `pattern` matches, whatever the accents and line ends."""
    tidy = unicodedata.normalize(
        "NFC", "\n".join(filter(None, map(collapse_spaces, raw.splitlines())))
    )
    if not (found := pattern.search(tidy)):
        return None
    first = found.end() - len(found[0].lstrip())
    words = len(tidy[: first + 1].split())
    return next(islice(_WORD.finditer(raw), words - 1, None)).start()
