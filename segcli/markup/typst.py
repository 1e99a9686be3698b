"""Typst: paragraphs and list items in markup mode. Code, with the content in it, is left alone."""

import re

from segcli.markup.base import (
    KEEP,
    CommentSyntax,
    MarkupLanguage,
    ScannedText,
    Signs,
    TextHead,
    line_end,
)
from segcli.markup.indented import mark_paragraphs
from segcli.markup.patterns import at_line_start, count_matches, lazy_compile

_HEADING_SIGN = r"^=+ \w"
_SIGNS = rf"^#(?:let|set|show|import|include) |#[a-z][\w.-]*[(\[]|{_HEADING_SIGN}"

_MARGIN = lazy_compile(r"(?P<indent>[ \t]*)(?P<marker>(?:(?:[-+/]|\d+\.)[ \t]+)+)?")
_HEADING = lazy_compile(r"=+(?:\s|$)")
_ANYWHERE = r"(?P<raw>``(?!`)|(?P<ticks>`{3,}|`)(?s:.*?)(?:(?P=ticks)|\Z))|(?P<comment>//.*)|/\*"
_STATEMENT = r"#(?:let|set|show|import|include|if|for|while|context|return)\b(?!-)"
_MARKUP = (
    rf"\\(?s:.)|https?://[^\s\]]*|{_ANYWHERE}|\$|(?P<statement>{_STATEMENT})"
    r'|(?P<call>#[\w.-]*\w|#(?=[({\["]))'
)
_STRING = r'"(?:[^"\\]|\\(?s:.))*+(?:"|\Z)'
_TOP_LEVEL = lazy_compile(
    rf"{_MARKUP}|(?P<label><[\w:.-]+>)|(?P<blank_line>\n[ \t]*\n(?=\S))|(?m:^[ \t]*/ [^:\n]*:)"
)
# The tokens that matter in each mode, by what ends the mode.
_CODE = lazy_compile(rf"{_STRING}|{_ANYWHERE}|[$()\[\]{{}}\n]")
_MODES = {
    "]": lazy_compile(rf"{_MARKUP}|[\[\]]"),
    "$": lazy_compile(rf"\\(?s:.)|{_STRING}|(?P<comment>//.*)|/\*|\$"),
    "*/": lazy_compile(r"/\*|\*/"),
    **dict.fromkeys([")", "}", "\n"], _CODE),
}
_CLOSERS = {"(": ")", "{": "}", "[": "]", "$": "$", "/*": "*/"}
_SUFFIX = lazy_compile(rf"(?:\.[\w-]+)*([(\[{{]|(?<=#){_STRING})")


def count_signs(head: TextHead) -> int:
    """Count the statements, calls and headings outside code."""
    return count_matches(_SIGNS, head.without_code)


def _count_headings(head: TextHead) -> int:
    """Count the headings, which AsciiDoc writes the same way."""
    return count_matches(_HEADING_SIGN, head.without_code)


def scan(text: str) -> ScannedText:
    """Mark the paragraphs, and then protect the code, math, labels and comments in them."""
    scanned = ScannedText(text)
    mark_paragraphs(scanned, _MARGIN, _HEADING.match, first_line_indents=False)
    end = 0
    kept_until = 0
    while token := _TOP_LEVEL.search(text, end):
        start = token.start()
        end = _construct_end(text, token)
        is_forced_break = token[0][1:].isspace()
        if token["blank_line"]:
            scanned.resume_at = end
            scanned.block_starts.append(end)
        elif token["label"]:  # it covers the words before it, back to the start of their line
            if end > kept_until:
                kept_until = line_end(text, end)
                scanned.keep_lines(start, kept_until)
        elif token["comment"]:
            scanned.mark(start, end, KEEP)
        elif token["statement"] or token[0] == "/*" or is_forced_break:
            scanned.mark_atom_with_spaces(start, end)
        elif "\n" in text[start:end]:
            # The margin of its last line is not the paragraph's.
            scanned.mark_atom_with_spaces(start, line_end(text, end))
        else:
            scanned.mark_atom(start, end)
        if token["raw"]:
            scanned.code_spans.append(token.span())
    return scanned


def _construct_end(text: str, token: re.Match[str]) -> int:
    """Return the end of the construct that `token` opens."""
    # What ends each open mode, or "#" for a call. A stack, so that deep nesting is no trouble.
    stack: list[str] = []
    found: re.Match[str] | None = token
    while found:
        position = found.end()
        groups = found.groupdict()
        if stack and found[0] == stack[-1]:
            stack.pop()
            if found[0] == "\n":  # it ends a statement, but is no part of it
                position -= 1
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


MARKUP = MarkupLanguage(
    extensions=(".typ",),
    signs=Signs(hints=("#", "= "), count=count_signs, count_ambiguous=_count_headings),
    comments=CommentSyntax(openers=("//", "/*"), template="// {}"),
    scan=scan,
    margin=_MARGIN,
    unsafe_breaks=lazy_compile(r" (?=(?:[-+/]|=+|\d+\.)[ \n]|<)"),
    # A line that is only a call, a label or a formula.
    fixed_lines=at_line_start(r"[ \t]*+(?:#[\w.-]+(?:[(\[].*[)\]])?|<.*>|\$ .* \$.{0,30})\n"),
)
