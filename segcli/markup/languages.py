"""Which markup a text is in: by its file's name, or else by its first part."""

import re
from functools import lru_cache
from importlib import import_module
from pathlib import PurePath
from typing import TYPE_CHECKING, Literal

from segcli.files import uncompressed_name
from segcli.markup.shapes import is_source

if TYPE_CHECKING:
    from segcli.markup.paint import Language

Markup = Literal["auto", "text", "markdown", "latex", "typst", "rst", "verbatim"]

MARKUP_HEAD = 30000  # characters that decide a markup

SUFFIXES: dict[Markup, str] = {
    "markdown": ".md .markdown .mdown .mkd .mdx .qmd .rmd",
    "latex": ".tex .ltx .latex .rnw",
    "typst": ".typ",
    "rst": ".rst .rest",
    "text": ".txt .text",
}
_BY_SUFFIX = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes.split()}
_NOT_PROSE = re.compile(r"(?i)(?:.*(?:requirements|constraints).*|cmake.*|robots|llms.*)\.txt")

# A sign of a language seldom turns up in another, unless it is quoted as code.
_CODE = r"(?m)^[ \t>]*(```+|~~~+(?=\w))(?s:.*?)(?:^[ \t>]*\1|\Z)|(?<!`)`[^`\n]+`(?![_`])"
_SIGNS: dict[Markup, str] = {
    "markdown": r"^# +\S.*\n\n|^#{2,6} +\S|\]\([^\s()]+[) ]|^\[[^\]]+\]: \S"
    r"|\*\*\w[^*\n]*\*\*|^\|? ?:?---+:? ?\|"
    r"|\A---\n[\w-]+:|<!--|^> \[!|\{\{[<%]|\{% |^</?(?:div|p|pre|details|table|script)\b",
    "latex": r"\\(?:begin|end|(?:sub)*section|chapter|documentclass|usepackage|label|cite\w*"
    r"|\w*ref|emph|text\w\w|footnote|url|input|newcommand)\*?[{\[]|\\(?:item|verb|par)\b"
    r"|\w~\\\w|\d\\%",
    "typst": r"^#(?:let|set|show|import|include) |#[a-z][\w.-]*[(\[]|^=+ \w",
    "rst": r"^[ \t]*\.\. (?:[\w:-]+::|_.*:|\[.*\] |seg: )|:\w+:`|`__?\W|\w::\n\n +\S",
}
_ORG = (
    r"^[ \t]*(?:#\+\w+(?::|_\w)|:[A-Z]+:$|(?:SCHEDULED|DEADLINE|CLOSED): [<\[])"
    r"|^\*{2,} [^\s*][^*\n]*$|^\* (?:TODO|DONE) |\[\[[^\[\]\n]+\]\[[^\[\]\n]+\]\]"
)
_ASCIIDOC = r"^\[(?:source|quote|cols|NOTE|TIP|WARNING)\b.*\]\n\S|^\|===|^\w+::\S*\[.*\]$"
# These are AsciiDoc's only beside "=" headings, which Typst has too.
_ASCIIDOC_BODY = (
    r"^:!?[\w-]+!?:(?: |$)|^(?:\.+|\*+) \S|^\.[A-Z]|^(?:-{4}|={4}|\.{4}|_{4}|\+)$"
    r"|^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): |\w::(?: |$)|^\[[\[#.].*\]$|<<[\w-]+[,>]"
    r"|\b(?:https?|link|xref|image):[^\s\[]{1,200}\[|\A= .+\n.+ <\S+@\S+>$"
)
_HEADING = r"^=+ \w"
# Every sign has one of these, and looking for them is many times faster.
_MARKS = *"#]<{\\`", "**", "= ", "---", "~~~", "::", ".. _", ".. seg", "\n:", "* ", "[[", "|="


def language(name: Markup) -> "Language":
    """Each parser is imported only when it is needed."""
    return import_module(f"segcli.markup.{name}").LANGUAGE


@lru_cache(maxsize=16)  # every record of a corpus asks
def by_name(source: str) -> Markup | None:
    """None if the name is not that of a file of prose."""
    path = PurePath(uncompressed_name(source))
    return None if _NOT_PROSE.fullmatch(path.name) else _BY_SUFFIX.get(path.suffix.lower())


def is_markup(source: str) -> bool:
    """Whether its name settles its markup. A .txt file may hold any."""
    return by_name(source) not in (None, "text")


def by_content(head: str, least: int = 1) -> Markup:
    """Plain text, which is read with caution, unless a language has `least` signs."""
    if not any(mark in head for mark in _MARKS):
        return "text"
    head = re.sub(r"\r\n?", "\n", head)
    if re.match(r"(?:\s|%.*\n)*+\\documentclass", head):
        return "latex"
    bare, quoted = re.subn(_CODE, "`", head)
    counts = {name: len(re.findall(signs, bare, re.MULTILINE)) for name, signs in _SIGNS.items()}
    counts["rst"] += len(re.findall(r":\w+:`|\s``\w(?:(?!'')[^`\n])*``", head))
    # Math in Markdown is full of LaTeX, but LaTeX has none of Markdown's headings or links.
    if counts["markdown"] and not re.search(r"\\(?:(?:sub)*section|chapter|item|cite)\b", bare):
        counts["latex"] = 0
    best = max(counts, key=lambda name: counts[name])
    if _is_foreign(bare, counts, least) or (not counts["latex"] and is_source(head)):
        return "verbatim"
    if counts[best] >= least:
        return best
    return "markdown" if quoted >= least and "``" not in bare else "text"


def _is_foreign(bare: str, counts: dict[Markup, int], least: int) -> bool:
    """Return whether the signs of Org or AsciiDoc outnumber those of each known markup."""
    headings = _count(_HEADING, bare)
    signs = _count(_ORG, bare) + _count(_ASCIIDOC, bare)
    if headings:
        signs += _count(_ASCIIDOC_BODY, bare)
    rivals = {**counts, "typst": counts["typst"] - headings}
    return signs >= max(least, *rivals.values())


def _count(pattern: str, text: str) -> int:
    """Count the matches of a pattern whose anchors are those of lines."""
    return len(re.findall(pattern, text, re.MULTILINE))
