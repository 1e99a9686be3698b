"""What site generators and editors add to Markdown, which a CommonMark parser takes for prose."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from segcli.core.types import Span
from segcli.markup.paint import Paint

REACH = 2**14  # how far a construct's end is looked for

_WITHIN = r"(?:[^\n]|\n(?![ \t>]*\n)){0,1000}?"  # not past a paragraph's end
_ATOMS = re.compile(
    rf"\{{\{{{_WITHIN}\}}\}}|\{{%{_WITHIN}%\}}|<%{_WITHIN}%>|%%{_WITHIN}%%"  # templates, comments
    rf"|\{{(?:[^{{}}]|\{{[^{{}}]{{0,500}}\}}){{0,1000}}\}}"  # attributes and expressions
    rf"|\[\[{_WITHIN}\]\]|\]\[[^\]\n]{{0,200}}\]|\]\([^)\n]{{0,500}}\)"  # wiki links, link targets
    rf"|\\\({_WITHIN}\\\)|<(code|kbd|samp|tt|pre|script|style|textarea|math)\b{_WITHIN}</\1>"
    r"|<[A-Z][^<>]{0,1000}>|(?i:<br ?/?>)[ \t]*\n"
)
_LINES = re.compile(
    # A directive, with the lines that are indented under it.
    r"^([ \t>]*)(?::::|!!!|\?\?\?|===|-+8<-|@\w+[({ ].*[{)]$|///).*(?:\n\1[ \t]+\S.*)*"
    r"|^[ \t>]*(?:\[![\w-]+\]|\||\*\[.*\]:|% |:[\w-]+: |\w+:: |\([\w-]+\)=$|\^[\w-]+$).*"
    r"|^.+\n\n?(?=[ \t>]*[:~][ \t])|^[ \t>]*[:~][ \t].*(?:\n.+)*"  # a term, and its definition
    # A table with no pipes, any other line in columns, and a task whose fields must stay on it.
    r"|^(?:.+\n)?[ \t>]*(?:-{2,}(?: +-{2,})+|:-+:?|-+:)[ \t]*$(?:\n.+)*|^.*\w   +\S.*"
    r"|^[ \t>]*[-+*] \[.\] .*[📅⏳🛫✅🔁].*"
    r"|(?:\A|(?<=\n\n))(?:import|export) .*(?:\n.+)*",  # MDX
    re.MULTILINE,
)
_TAGS = re.compile(
    r"\{%-?\s*(?P<end>end)?(?P<liquid>\w+)|\{\{[<%]\s*(?P<slash>/)?(?P<hugo>[\w-]+)"
    r"|\\(?:begin|(?P<closing>end))\{(?P<latex>[\w*]+)\}"
    r"|(?P<dollars>\$\$)|^[ \t>]*\\(?P<bracket>\[)|\\(?P<shut>\])$"
    r"|^[ \t>]*(?P<colons>:::+)(?P<myst>\{[a-z])?",
    re.MULTILINE,
)
_FLOW = {"if", "unless", "for", "case", "block"}  # what they enclose is still Markdown


def paint_over(paint: Paint, rests: list[int]) -> list[int]:
    """Protects these constructs, and gives those of `rests` that none of them may straddle."""
    text, spans = _without_code(paint), []
    for found in _ATOMS.finditer(text):
        paint.glue(*found.span())
        spans.append(found.span())
    for start, end in [*(found.span() for found in _LINES.finditer(text)), *_enclosed(text)]:
        if "\n" in text[start:end] or not start or text[start - 1] == "\n":
            paint.keep_lines(start, end - 1)
        else:
            paint.glue(start, end)
        spans.append((start, end + 1))
    barred = {
        at for a, b in spans for at in rests[bisect_left(rests, a + 1) : bisect_left(rests, b)]
    }
    return [at for at in rests if at not in barred]


def _without_code(paint: Paint) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in paint.code:
        code = paint.text[start:end]
        pieces += paint.text[position:start], "\n".join("`" * len(s) for s in code.split("\n"))
        position = end
    return "".join([*pieces, paint.text[position:]])


def _enclosed(text: str) -> Iterator[Span]:
    """From each opening tag to its closing one: shortcodes, math and code directives."""
    opened: dict[str, int] = {}
    for tag in _TAGS.finditer(text):
        name = (
            tag["liquid"] or tag["hugo"] or tag["latex"] or tag["dollars"] or tag["colons"] or "["
        )
        start = opened.get(name, -REACH)
        is_open = tag.start() - start < REACH - 100
        if tag["dollars"] or tag["colons"]:
            closes = is_open and not tag["myst"]
        else:
            closes = bool(tag["end"] or tag["slash"] or tag["closing"] or tag["shut"])
        if closes and is_open:
            yield opened.pop(name), tag.end()
        elif not closes and name not in _FLOW and (tag["myst"] or not tag["colons"]):
            opened[name] = tag.start()
