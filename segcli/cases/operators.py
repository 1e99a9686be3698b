"""Reads the operators of other search engines in a query of a few words."""

import re
from typing import NamedTuple

MOST_WORDS = 30  # a longer query is a pasted text, whose dashes and quotes are punctuation

_OPERAND = r'("[^"]+"|\([^()]+\)|[^\W\d_][\w\u0300-\u036f\'’-]*+)'
# A dash that another one closes is punctuation: "the tenant -a baker- left".
_MINUS = re.compile(rf"(?<!\S)(?:--?|[−!]){_OPERAND}(?<!-)")
_NOT = re.compile(rf"(?<!\S)(?:AND )?(?:NOT|NÃO|NAO) +{_OPERAND}")
_CLOSING_DASH = re.compile(r"\w-(?!\w)")
_IGNORED = re.compile(r'(?<!\S)(?:AND|OR|OU|NEAR|ADJ)\b|(?<!\S)\+\w+|\w+[*~]|"[^"]+"')


class ParsedQuery(NamedTuple):
    """A query without its negations, what those exclude, and the operators that do nothing."""

    text: str
    excluded: list[str]
    ignored: list[str]


def parse_query(text: str) -> ParsedQuery:
    """Take `-word` and `NOT word` out of a short query of one line."""
    if len(text.split(maxsplit=MOST_WORDS)) > MOST_WORDS or len(text.strip().splitlines()) > 1:
        return ParsedQuery(text, [], [])
    patterns = [] if _CLOSING_DASH.search(text) else [_MINUS]
    if not text.isupper():
        patterns.append(_NOT)
    excluded = []
    for pattern in patterns:
        excluded += [operand.strip('"()') for operand in pattern.findall(text)]
        text = pattern.sub(" ", text)
    return ParsedQuery(text, excluded, _IGNORED.findall(text))
