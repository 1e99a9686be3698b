"""Plain text, read with caution: it may be markup that showed no sign of it, or not prose."""

import re
from collections.abc import Iterable

from segcli.markup.indented import paint_paragraphs
from segcli.markup.layout import is_plain_prose
from segcli.markup.paint import JOIN, KEEP, MARGIN, Language, Paint, lines_of

_MARGIN = re.compile(r"(?P<indent>[ \t>]*)(?P<marker>(?:[-+*•●▪◦]|\d{1,9}[.)])[ \t]+)?")
_FIXED = re.compile(r"[#%](?![\w.]+,? \w)|//|\| |\.\. |:::|!!!|\$ |--$|=+ ")
_FENCE = re.compile(
    r"(?ms)^[ \t>]*(?:(?P<fence>```+(?=[^`\n]*$)|~~~+(?=\w))|(?P<math>\$\$)[ \t]*$)"
    r".*?(?:^[ \t>]*(?:(?P=fence)|(?P=math))|\Z)"
)
_CODE = re.compile(r"`(?<!``)(`?)(?![`\s])(?:[^`\n]|\n(?![ \t]*\n)){1,300}+(?<!\s)`\1(?!`)")
_HARD_BREAK = re.compile(r"\n(?:(?<=  \n)|(?<=\\\n)|(?<=\D%\n)|(?<=\w-\n))")
_COMMENT = re.compile(r" % .*\n")
_STOP = r"[。？！][。？！”’」）]{0,20}+"
_JOIN = re.compile(rf"{_STOP}(\n[ \t>]*)")
_REST = re.compile(r"(?s).*\n[ \t]*\n(?=.)")

_TITLE = r"(?:[A-ZÀ-Þ\d].{0,48}\w|[A-ZÀ-Þ].{0,20},) ?\n[ \t>]*(?=[A-ZÀ-Þ])"
_LABEL = r"\(?(?:[a-z]|[ivx]+|\d+)\)\s|[A-Za-z]\.\s+[A-Z]|[IVXL]+\s?[-–.]\s|[—–]\s"
_LABEL += r"|\d+(?:\.\d+)+\.?\s+[A-Z]"
# A title or a greeting keeps its own line, and so does the start of an item.
_HELD = lines_of(rf"(?<![\w,;]\n)[ \t>]*+(?:{_TITLE})+|[ \t>]*+(?:{_LABEL})")


def _has(text: str, marks: Iterable[str]) -> bool:
    """Many times faster than a pattern that finds nothing."""
    return any(mark in text for mark in marks)


def _is_fixed(line: str) -> bool:
    return "\t" in line or "    " in line or bool(_FIXED.match(line))  # columns, or not prose


def scan(text: str) -> Paint:
    paint = Paint(text)
    paint_paragraphs(paint, _MARGIN, _is_fixed, first_line_indents=True)
    for found in _JOIN.finditer(text) if _has(text, "。？！") else ():
        if paint.kinds[found.start(1)] == MARGIN:
            paint.fill(*found.span(1), JOIN)
    for found in _CODE.finditer(text):
        paint.glue(*found.span())
    for found in [*_HARD_BREAK.finditer(text), *_COMMENT.finditer(text)]:
        paint.glue(*found.span())
    paint.code = (
        [found.span() for found in _FENCE.finditer(text)]
        if _has(text, ["```", "~~~", "$$"])
        else []
    )
    paint.rest = last.end() if (last := _REST.match(text)) else 0
    for start, end in reversed(paint.code):
        paint.fill(start, end, KEEP)
        paint.rest = start if start < paint.rest <= end else paint.rest
    return paint


LANGUAGE = Language(
    scan,
    _MARGIN,
    unsafe=re.compile(
        r" (?=(?:[-+*•●▪◦=_~|$]+|#+|\d{1,9}[.)]|\.\.)[ \n]|[>%]|//|```|~~~|:::|!!!"
        r"|(?<=\w- ))"
    ),
    held=_HELD,
    touching=re.compile(rf"{_STOP}(?=\w|[“「（])"),
    is_prose=is_plain_prose,
)
