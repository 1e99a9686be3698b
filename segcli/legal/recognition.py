"""Tells legislation from other text by scoring the evidence in its opening.

All patterns but that of a cited article match folded text: lower case, with no accents.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, islice

from segcli.legal.grammar import ARTICLE_WORD, ENTRY_INTO_FORCE, FIRST_ORDINAL, article_label
from segcli.legal.languages import LANGUAGES, any_of

LAW_HEAD = 8000  # characters that decide; a fixed count, so the size of a read changes nothing

_MIN_SCORE = 3
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_UNESCAPED_CAPITAL = re.compile(r"(?<!\\)[A-Z]")
_PUNCTUATION_TO_SPACE = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))
# Terms of service and essays speak to their reader, and judgments of the parties.
_NON_LAW_WORDS = frozenset(
    word for language in LANGUAGES.values() for word in language.non_law_words.encode().split()
)


def is_title(text: str) -> bool:
    """Return whether the text starts with a type of act, as in "Decreto nº 5"."""
    return bool(_patterns().title.match(_fold(text[:60])))


def is_legislation(head: str) -> bool:
    """Return whether the opening of a document is that of a law, a bill or an amendment."""
    lines = _fold(_patterns().cited_article.sub("", head)).splitlines()
    text = "\n".join(filter(None, [" ".join(line.split()) for line in lines]))
    needed = _score_needed(text)
    return any(score >= needed for score in accumulate(_evidence(text)))


def _score_needed(text: str) -> float:
    """Return the score that makes folded text a law, which signs of other genres raise."""
    patterns = _patterns()
    words = text.encode("ascii", "replace").translate(_PUNCTUATION_TO_SPACE).split()
    non_law_count = sum(map(_NON_LAW_WORDS.__contains__, words))
    needed = max(_MIN_SCORE, non_law_count / 2 + 1)
    # Judgments and terms of service have articles too.
    opens_as_law = patterns.title.match(text) or text.startswith("art.")
    if not opens_as_law and patterns.non_law_heading.search(text, 0, 250):
        needed += 3
    return needed


def _evidence(text: str) -> Iterator[int]:
    """Yield the points for each sign of legislation in folded text.

    The quickest to find come first, as most laws need only a few.
    """
    patterns = _patterns()
    label_starts = [found.start() for found in islice(patterns.label.finditer("\n" + text), 3)]
    yield len(label_starts)
    if 0 in label_starts:
        yield 3
    elif patterns.numbered_title.match(text):
        yield 1
    if patterns.title.search(text, 0, 600):
        yield 1
    one_line = text.replace("\n", " ")
    if patterns.enactment.search(one_line):
        yield 2
    if label_starts and patterns.entry_into_force.search(one_line):
        yield 1


def _strip_accents(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


def _fold(text: str) -> str:
    """Return the text in lower case, with no accents."""
    return _strip_accents(text).lower()


def _compile_folded(pattern: str) -> re.Pattern[str]:
    """Compile a pattern so that it matches folded text, which is faster than ignoring case."""
    lowered = _UNESCAPED_CAPITAL.sub(lambda found: found[0].lower(), pattern)
    return re.compile(_strip_accents(lowered), re.MULTILINE)


def _label() -> str:
    """Return the regular expression of a label that opens a line or a sentence, and cites none."""
    boundary = r"""[\n.:;](?:(?<=\n)|(?<!\.\w.)['"”»]? )[ \d"“«]{0,4}"""
    article = article_label(ARTICLE_WORD, rf"\d[\d.-]*+[oa°]?|{FIRST_ORDINAL}")
    other = any_of(lambda language: language.other_labels)
    citation = any_of(lambda language: language.citation_words)
    return rf"{boundary}(?:{article}|{other})(?![,(\w]|(?<!\.) {citation}\b| §)"


def _cited_article() -> str:
    """Return the regular expression of a capitalised label inside a sentence: "Art. 1 is fine"."""
    word = any_of(lambda language: "|".join(map(str.capitalize, language.article_words.split("|"))))
    return article_label(word, r"\d+") + r" (?=[a-z])(?!(?:o|er|bis|ter)\b)"  # not its suffix


def _act_type() -> str:
    """Return the regular expression of the words that start an act's title."""
    qualifier = any_of(lambda language: language.act_qualifiers)
    simple = any_of(lambda language: language.act_types)
    compound = any_of(lambda language: language.compound_act_types)
    other = any_of(lambda language: language.act_openings)
    return rf"(?:(?:{qualifier} )?{simple}\b|\w*{compound}\b|{other})"


class _RecognitionPatterns:
    """The patterns of the evidence for and against legislation."""

    def __init__(self) -> None:
        verb = any_of(lambda language: language.enacting_verbs)
        formula = any_of(lambda language: language.enacting_formulas)
        non_law = any_of(lambda language: language.non_law_headings)
        self.label = _compile_folded(_label())
        self.cited_article = re.compile(_cited_article())
        self.title = _compile_folded(rf"^\W*{_act_type()}")
        self.numbered_title = _compile_folded(rf"{_act_type()}[^\n]{{0,25}}\d")
        self.enactment = _compile_folded(f"{verb} ?:|{formula}")
        self.entry_into_force = _compile_folded(ENTRY_INTO_FORCE)
        self.non_law_heading = _compile_folded(rf"\b{non_law}\b")


@cache
def _patterns() -> _RecognitionPatterns:
    """Return the patterns, compiling them on first use."""
    return _RecognitionPatterns()
