"""Typst: paragraphs and list items in markup mode. Code, with the content in it, is left alone."""

import re

from segcli.markup.indented import paint_paragraphs
from segcli.markup.paint import KEEP, Language, Paint, line_end, lines_of

_MARGIN = re.compile(r"(?P<indent>[ \t]*)(?P<marker>(?:(?:[-+/]|\d+\.)[ \t]+)+)?")
_HEADING = re.compile(r"=+(?:\s|$)")
_ANYWHERE = r"(?P<raw>``(?!`)|(?P<ticks>`{3,}|`)(?s:.*?)(?:(?P=ticks)|\Z))|(?P<comment>//.*)|/\*"
_STATEMENT = r"#(?:let|set|show|import|include|if|for|while|context|return)\b(?!-)"
_MARKUP = (
    rf"\\(?s:.)|https?://[^\s\]]*|{_ANYWHERE}|\$|(?P<statement>{_STATEMENT})"
    r'|(?P<call>#[\w.-]*\w|#(?=[({\["]))'
)
_STRING = r'"(?:[^"\\]|\\(?s:.))*+(?:"|\Z)'
_TOP = re.compile(
    rf"{_MARKUP}|(?P<label><[\w:.-]+>)|(?P<rest>\n[ \t]*\n(?=\S))|(?m:^[ \t]*/ [^:\n]*:)"
)
# The tokens that matter in each mode, by what ends the mode.
_CODE = re.compile(rf"{_STRING}|{_ANYWHERE}|[$()\[\]{{}}\n]")
_MODES = {
    "]": re.compile(rf"{_MARKUP}|[\[\]]"),
    "$": re.compile(rf"\\(?s:.)|{_STRING}|(?P<comment>//.*)|/\*|\$"),
    "*/": re.compile(r"/\*|\*/"),
    **dict.fromkeys([")", "}", "\n"], _CODE),
}
_CLOSERS = {"(": ")", "{": "}", "[": "]", "$": "$", "/*": "*/"}
_SUFFIX = re.compile(rf"(?:\.[\w-]+)*([(\[{{]|(?<=#){_STRING})")


def scan(text: str) -> Paint:
    paint, position, kept = Paint(text), 0, 0
    paint_paragraphs(paint, _MARGIN, _HEADING.match, first_line_indents=False)
    while token := _TOP.search(text, position):
        start, position = token.start(), _end(text, token)
        if token["rest"]:
            paint.rest = position
            paint.tops.append(position)
        elif token["label"]:  # it covers the words before it, back to the start of their line
            if position > kept:
                paint.keep_lines(start, kept := line_end(text, position))
        elif token["comment"]:
            paint.fill(start, position, KEEP)
        elif token["statement"] or token[0] == "/*" or token[0][1:].isspace():
            paint.pin(start, position)  # the last is a forced line break
        elif "\n" in text[start:position]:
            # The margin of its last line is not the paragraph's.
            paint.pin(start, line_end(text, position))
        else:
            paint.glue(start, position)
        if token["raw"]:
            paint.code.append(token.span())
    return paint


def _end(text: str, token: re.Match[str]) -> int:
    """Where the construct that `token` opens ends. A stack, so that deep nesting is no trouble."""
    stack: list[str] = []
    found: re.Match[str] | None = token
    while found:
        position, groups = found.end(), found.groupdict()
        if stack and found[0] == stack[-1]:
            position -= stack.pop() == "\n"
        elif groups.get("statement"):
            stack.append("\n")
        elif found[0] in _CLOSERS:
            stack.append(_CLOSERS[found[0]])
        elif groups.get("call"):
            stack.append("#")
        elif found[0] == "]" and stack[-1:] == ["\n"]:  # a statement ends with its content block
            stack.pop()
            position -= 1
        if stack[-1:] == ["#"]:
            suffix = _SUFFIX.match(text, position)
            position = suffix.end() if suffix else position
            if suffix and suffix[1] in _CLOSERS:
                stack.append(_CLOSERS[suffix[1]])
            else:
                stack.pop()
        if not stack:
            return position
        found = _MODES[stack[-1]].search(text, position)
    return len(text)


LANGUAGE = Language(
    scan,
    _MARGIN,
    unsafe=re.compile(r" (?=(?:[-+/]|=+|\d+\.)[ \n]|<)"),
    # A line that is only a call, a label or a formula.
    held=lines_of(r"[ \t]*+(?:#[\w.-]+(?:[(\[].*[)\]])?|<.*>|\$ .* \$.{0,30})\n"),
)
