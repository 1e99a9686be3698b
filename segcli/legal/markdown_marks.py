"""Blanks out the marks of a law in Markdown, so that it reads as plain text of the same length."""

import re

_MARK = "\0"  # stands for each character of a mark, until its word is closed up
_LINE_MARKS = re.compile(
    r"""
    [ \t]*+(?:
        (?P<rule>[-*_=])(?:[ \t]*+(?P=rule)){2,}+[ \t]*+$
      | (?=.*\|)[-:|][-:| \t]*+$  # the row under a table's head
      | (?:```|~~~)\w*+[ \t]*+$
      | (?:(?:[>|]|(?:\#{1,6}|[-+*])(?!\S))[ \t]*+)++
    )""",
    re.VERBOSE,
)
_SEPARATORS = re.compile(r"(?<!\\)\||<br ?/?>|&nbsp;|(?<=\s)#++(?=\s*+$)")
_INLINE_MARKS = re.compile(
    r"""
    \\(?P<escaped>[!-/:-@\[-`{-~]|$)
  | <!--.{0,500}?-->
  | </?(?:a|b|i|u|s|p|em|strong|del|sup|sub|span|div|center|img)(?:\s[^<>]{0,500}+)?/?>
  | !\[[^\[\]]*+\]\((?:[^()]|\([^()]*+\))*+\)  # an image
  | \[(?=(?:[^\[\]]|\[[^\[\]]*+\])*+\]\()  # the two ends of a link
  | \]\((?:[^()]|\([^()]*+\))*+\)
  | (?<![*(])\*{1,4}+(?!\*)(?:(?=\S)|(?<=[^\s*]\*)|(?<=\*\*))
  | (?<=\()\*{1,3}+(?=\w)
  | (?<!\w)_{1,3}+(?=[^\s_]) | (?<=[^\s_])_{1,3}+(?!\w)
  | ~~ | ` | (?<=&)amp;
    """,
    re.VERBOSE,
)
_OPENING = re.compile(rf"[ \t]*+{_MARK}[{_MARK} \t]*+")
_MARKED_WORD = re.compile(rf"(?<!\S)[^\s{_MARK}]*+{_MARK}\S*+")


def blank_marks(line: str) -> str:
    """Return a line, given without its line end, with spaces in place of its marks.

    The spaces go after the word, so that no word is split and no line is indented by them:
    "## **Art. 1**." gives "Art.      1.  ".
    """
    if opening := _LINE_MARKS.match(line):
        line = _hidden(opening) + line[opening.end() :]
    line = _SEPARATORS.sub(lambda found: " " * len(found[0]), line)
    line = _INLINE_MARKS.sub(_hidden_inline, line)
    if _MARK not in line:
        return line
    if opening := _OPENING.match(line):
        line = _hidden(opening) + line[opening.end() :]
    return _MARKED_WORD.sub(_closed_up, line)


def _hidden(mark: re.Match[str]) -> str:
    return _MARK * len(mark[0])


def _hidden_inline(mark: re.Match[str]) -> str:
    """Hide a mark, but not the character that a backslash escapes."""
    return (mark["escaped"] or "").rjust(len(mark[0]), _MARK)


def _closed_up(word: re.Match[str]) -> str:
    return word[0].replace(_MARK, "").ljust(len(word[0]))
