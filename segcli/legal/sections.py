"""Tells the body of a bill from its justification and annexes.

A heading counts where it opens a segment, so the model has already ruled out a mention
inside a sentence.
"""

import re
import unicodedata
from itertools import islice

from segcli.core.cuts import Slice
from segcli.core.segment import Section, outside, squeeze
from segcli.errors import OptionError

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
    rf"""(?i:{_REASONS}) (?: {_LINE_END} | \s*[:._–—-] | \s+(?:{_CAPITAL}|[“"\d])
    | \s+(?i:(?:d[oa]|ao|à)\s+(?:projeto|propos|emenda)) )""",
    re.VERBOSE,
)
# In capitals on a line of its own, it is a heading even where the model saw none.
_STRAY_JUSTIFICATION = re.compile(rf"[\r\n\f][^\S\r\n\f]*+({_REASONS}){_LINE_END}(?!\s*[a-z])")
_ANNEX = re.compile(
    rf"""(?i:{_loosely("ANEXOS", "ANEXO")}
      (?:\s+(?:n[.º°o]*\s*)?(?:[IVXL]+|\d+|[A-Z]|[uú]\u0301?nico)(?:\s?-\s?[A-Z])?\b)?+)
    (?!\s*(?i:,|;|\.\w|d?est[ae]\b|.{{0,12}}(?:gabinete|andar)\b))
    (?: {_LINE_END} | \s*[:.(–—-] | \s+(?:{_CAPITAL}|(?:à|ao?)\s) )""",
    re.VERBOSE,
)
_DIVISION = re.compile(r"(?i)(?:cap|t)\S+tulo\b|(?:sub)?se\S+o\s")
_TITLE = re.compile(rf"(?i:{_loosely('PROJETO DE', 'PROPOSTA DE EMENDA', 'ANTEPROJETO DE')})")
_FIRST_ARTICLE = re.compile(r"(?i)art(?:igo)?\s*\.?\s*1(?!\d)")
_LONGEST_HEAD = 6  # segments from a title to its first article
_WORD = re.compile(r"\S+")


def compile_pattern(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(unicodedata.normalize("NFC", pattern), re.MULTILINE)
    except re.error as error:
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
        self.held: list[Slice] = []

    def feed(self, slices: list[Slice], last: bool) -> list[tuple[Slice, Section]]:
        placed: list[tuple[Slice, Section]] = []
        for piece in slices:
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
        found = _STRAY_JUSTIFICATION.search(piece.raw)
        return found.start(1) if found and not _DIVISION.match(piece.raw) else None

    def _place(self, piece: Slice) -> list[tuple[Slice, Section]]:
        # "Integram esta lei: Anexo I - Mapa; Anexo II - Tabela." lists annexes and starts none.
        is_annex = _ANNEX.match(piece.raw)
        self.listing = bool(is_annex) and (self.listing or self._announced())
        if is_annex and not self.listing and not piece.raw.endswith(";"):
            return self._open("annex", piece)
        if self.section == "body" or not (self.held or _TITLE.match(piece.raw)):
            return [(piece, self.section)]
        # A title may be a running header. With a first article after it, it is the next bill.
        self.held.append(piece)
        if _FIRST_ARTICLE.match(piece.raw):
            self.section = "body"
        return self._release() if self.section == "body" or len(self.held) > _LONGEST_HEAD else []

    def _announced(self) -> bool:
        """Whether the provision before ends in a colon."""
        if not self.before:
            return False
        words = "".join(outside(self.before.raw, self.before.start, self.before.noise))
        return words.rstrip().endswith(":")

    def _open(self, section: Section, heading: Slice) -> list[tuple[Slice, Section]]:
        placed = self._release()
        self.section, self.listing = section, False
        return [*placed, (heading, section)]

    def _release(self) -> list[tuple[Slice, Section]]:
        held, self.held = self.held, []
        return [(piece, self.section) for piece in held]


def _search(pattern: re.Pattern[str], raw: str) -> int | None:
    """The start of the word where `pattern` matches, whatever the accents and line ends."""
    tidy = unicodedata.normalize("NFC", "\n".join(filter(None, map(squeeze, raw.splitlines()))))
    if not (found := pattern.search(tidy)):
        return None
    first = found.end() - len(found[0].lstrip())
    words = len(tidy[: first + 1].split())
    return next(islice(_WORD.finditer(raw), words - 1, None)).start()
