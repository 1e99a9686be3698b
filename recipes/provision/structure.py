"""Adds what published law lacks: tables of contents, headings on two lines, and gazettes."""

import re
from collections.abc import Callable
from pathlib import Path
from random import Random

from segcli.legal.labels import division_rank
from segcli.training.parts import CUT, EITHER, PARAGRAPH, TEXT, Part, Parts
from segcli.training.phrases import Phrases

GAZETTE_GRAMMAR = Path(__file__).with_name("gazette.txt")
CONTENTS_HEADINGS = {
    "pt": ["SUMÁRIO", "Sumário", "Índice", "ÍNDICE"],
    "en": [
        "CONTENTS",
        "Contents",
        "TABLE OF CONTENTS",
        "ARRANGEMENT OF CLAUSES",
        "Table of Provisions",
    ],
    "fr": ["SOMMAIRE", "Sommaire", "TABLE DES MATIÈRES"],
    "de": ["Inhaltsübersicht", "Inhaltsverzeichnis", "INHALT"],
    "es": ["ÍNDICE", "Índice", "SUMARIO"],
    "it": ["INDICE", "Indice", "Sommario"],
}
_NUMBER_AND_NAME = re.compile(r"(\S+ [\w.ªº°]+?)(?: ?[:.—–-] ?| )([^\W\d_].*)")
_ENTRY = re.compile(
    r"(?:(?i:art\w*\.?|sec\w*\.?|§) ?)?\d+[\w.º°-]*(?: ?[-–.])? +[A-ZÀ-Þ]\S*(?: \S+){,6}"
)
_BARE_HEADING = re.compile(r"\S+ \S+")
_CASES: list[Callable[[str], str]] = [str, str, str.upper, str.capitalize]


def with_split_headings(parts: Parts, rng: Random) -> Parts:
    """Put the name of each heading on a line below its number."""
    case = rng.choice(_CASES)
    lines = []
    for part in parts:
        found = _NUMBER_AND_NAME.fullmatch(part.text)
        if found and len(part.text) < 150 and division_rank(part.text) is not None:
            lines += [part.with_text(found[1]), Part(case(found[2]), TEXT, TEXT)]
        else:
            lines.append(part)
    return lines


def with_joined_headings(parts: Parts) -> Parts:
    """Make a heading's name go with its number, where the publisher made it a paragraph."""
    joined = parts[:1]
    for previous, part in zip(parts, parts[1:], strict=False):
        is_number = (
            _BARE_HEADING.fullmatch(previous.text) and division_rank(previous.text) is not None
        )
        is_name = (
            len(part.text) < 120 and part.text[-1].isalpha() and not re.search(r"\d", part.text)
        )
        is_joined = is_number and is_name and division_rank(part.text) is None
        joined.append(part._replace(first=TEXT) if is_joined else part)
    return joined


def with_contents(parts: Parts, lang: str, rng: Random) -> Parts:
    """Put a table of contents, made from its headings and articles, before a law."""
    entries = []
    for part in parts:
        found = _ENTRY.match(part.text)
        if division_rank(part.text) is not None and len(part.text) < 100:
            entries.append(part.text)
        elif found:
            entries.append(re.sub(r"(?: \w{1,3}|\W)+$", "", found[0]))
    if len(entries) < 2:
        return parts
    leader = rng.choice(
        ["", "", "", " ", " ", "." * rng.randint(5, 60), " . . . . . . . ", " ... "]
    )
    if leader:
        entries = [f"{entry}{leader}{2 + 2 * row}" for row, entry in enumerate(entries)]
    heading = rng.choice(CONTENTS_HEADINGS[lang])
    return [Part(heading), *(Part(entry, PARAGRAPH) for entry in entries), *parts]


class GazetteComposer:
    """Puts acts and notices of made-up agencies one after another, as a gazette does."""

    def __init__(self, phrases: Phrases):
        self.phrases = Phrases(GAZETTE_GRAMMAR, **{k: list(v) for k, v in phrases.slots.items()})

    def gazette(self, draw_provisions: Callable[[Random], Parts], rng: Random) -> Parts:
        """Return a few acts and notices, each with its title."""
        parts = []
        for _ in range(rng.randint(2, 4)):
            has_agency = rng.random() < 0.3
            if has_agency:
                parts += self._lines("<agency>", rng, EITHER, EITHER)
            if rng.random() < 0.3:
                parts += self._lines("<notice>", rng, EITHER if has_agency else CUT)
                for _ in range(rng.randint(3, 8)):
                    parts += self._lines("<field>", rng, EITHER, EITHER)
                continue
            parts += self._lines("<act_title>", rng, EITHER if has_agency else CUT)
            if rng.random() < 0.8:
                parts += self._lines("<authority>", rng, CUT, EITHER)
            parts += draw_provisions(rng)
            if rng.random() < 0.3:
                parts += self._lines("<closing>", rng, CUT)
            parts += self._lines("<act_signer>", rng, EITHER, EITHER)
        return parts

    def _lines(self, template: str, rng: Random, first: int, later: int = TEXT) -> Parts:
        """Return a part for each line of a template, with targets for the first and the others."""
        head, *tail = self.phrases.lines(template, rng)
        if template == "<act_title>" and rng.random() < 0.7:
            head = head.upper()
        return [Part(head, first), *(Part(line, later) for line in tail)]


def with_names(parts: Parts, rng: Random) -> Parts:
    """Capitalise runs of words inside sentences, as in the name of a body or a programme.

    Without them, the network takes a capital after a word for the end of a caption.
    """
    named = []
    for part in parts:
        words = part.text.split(" ")
        if len(words) > 8 and rng.random() < 0.5:
            start = rng.randint(2, len(words) - 4)
            for at in range(start, min(start + rng.randint(2, 7), len(words) - 1)):
                if len(words[at]) > 3 and words[at].islower():
                    words[at] = words[at].capitalize()
        named.append(part.with_text(" ".join(words)))
    return named
