"""LaTeX. Its syntax can be redefined, so only text in places known to hold prose may move."""

import re

from segcli.markup.paint import JOIN, KEEP, PROSE, Language, Paint, line_end, lines_of

PROSE_ENVIRONMENTS = re.compile(
    r"(?:document|abstract|itemize|enumerate|description|compact(?:item|enum)|quote|quotation"
    r"|center|flush(?:left|right)|minipage|multicols|figure|table|frame|block|columns?|appendices"
    r"|theorem|thm|lemma|lem|corollary|cor|proposition|prop|definition|defn?|remark|rem|example"
    r"|exercise|problem|solution|proof|claim|conjecture|note|acknowledge?ments?|acks)\*?"
)
VERBATIM = re.compile(r"(?i).*(?:verb|listing|minted|alltt|comment|filecontents|code).*")
PROSE_COMMANDS = {"emph", "textbf", "textit", "textsl", "footnote", "caption", "enquote", "thanks"}
# These keep their place on their lines.
STRUCTURE = re.compile(
    r"part|chapter|(?:sub)*(?:section|paragraph)|(?:bib)?item|par|newline|linebreak|\\|end"
    r"|(?:new|clear|cleardouble)page|[vh]space|(?:small|med|big)skip|maketitle|centering"
    r"|includegraphics|tableofcontents|appendix|bibliography\w*|title|author|date|frametitle"
)
# These are code up to the end of their line.
CODE = re.compile(
    r"[egx]?def|let|(?:re)?new[a-z]+|(?:New|Renew|Provide|Declare)\w+|providecommand|usepackage"
    r"|set[a-z]+|addto[a-z]+|[vh]skip|input|include|if[a-z]*|else|fi|(?:begin|end)group|global"
)
# From each of these to its end, nothing is as it seems.
REGIONS = {
    "documentclass": re.compile(r"(?m)^[^%\n]*?(?=\\begin\s*\{document\})"),
    "ExplSyntaxOn": re.compile(r"\\ExplSyntaxOff"),
    "makeatletter": re.compile(r"\\makeatother"),
    "iffalse": re.compile(r"\\fi\b"),
    **dict.fromkeys(
        ["obeylines", "obeyspaces", "obeycr", "catcode", "endlinechar"],
        re.compile(r"\\endgroup|\\restorecr"),
    ),
}

_VERBATIM = (
    r"\\(?:[vV]erb|spverb|lstinline|mintinline|mint|url|path|nolinkurl|href)(?![a-zA-Z])\*?"
    r"(?:\[[^\]\n]*\])?(?:\{\w+\}(?=[^\s.,;:)]))?"
    r"(?:\{(?:[^{}]|\{[^{}]*\}){0,2000}\}|(?P<mark>[^\s{]).*?(?P=mark))"
)
_TOKEN = re.compile(
    rf"(?P<verbatim>{_VERBATIM})|(?P<comment>%.*)"
    r"|(?P<short>\|[^|\n]{0,200}\||\\[a-zA-Z]+(?P<bang>[!+]).{0,200}?(?P=bang))"
    r"|\\begin\s*\{(?P<environment>[^{}\n]*)\}|\\(?P<command>[a-zA-Z@]+\*?|(?s:.))"
    r"|\$\$?|\{|(?P<rest>\n[ \t]*\n(?=\S))|(?P<chunk>(?m:^<<.*>>=))"
)
_INSIDE = re.compile(rf"{_VERBATIM}|%.*|\\(?s:.)|\$\$?|[{{}}\]]|\n[ \t]*\n")
_OPTION_BELOW = re.compile(r"[ \t]*\n?[ \t]*(?=\[)")
_MATH = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}
_SHORT_VERB = re.compile(r"(?:ShortVerb|ShortInline)\*?(?:\[.*\])?\{?\\?[^|\\{\[*]")


def scan(text: str) -> Paint:
    paint, position = Paint(text), 0
    paint.fill(0, len(text), PROSE)
    while token := _TOKEN.search(text, position):
        position = _paint(paint, token)
    return paint


def _paint(paint: Paint, token: re.Match[str]) -> int:
    """Paints what starts with `token`, and says where that ends."""
    text, (start, end) = paint.text, token.span()
    if token["rest"]:
        paint.rest = end
        paint.tops.append(end)
    elif token["comment"]:
        return _comment(paint, start, end)
    elif token["chunk"]:  # of knitr
        paint.pin(start, end := _past(re.compile(r"\n@.*"), text, end))
    elif token["environment"] is not None:
        end = _environment(paint, token["environment"], start, end)
    elif token[0] in _MATH:
        end = _closed(text, end, _MATH[token[0]])
        (paint.pin if token[0] in ("$$", "\\[") else paint.glue)(start, end)
    elif token["command"]:
        end = _command(paint, token["command"].rstrip("*") or "*", start, end)
    else:
        end = _closed(text, end, "}") if token[0] == "{" else end
        if token["short"] and re.search(r"[%${}]", token[0]):  # it may not be verbatim
            return (
                _command(paint, "def", start, start)
                if token[0].count("$") % 2
                else _line(paint, start)
            )
        paint.glue(start, end)
    return end


def _line(paint: Paint, start: int) -> int:
    paint.glue(start, end := min(line_end(paint.text, start) + 1, len(paint.text)))
    return end - 1 if paint.text[end - 1] == "\n" else end


def _comment(paint: Paint, start: int, end: int) -> int:
    text = paint.text
    below = re.compile(r"\n[ \t]*(?=[^\s%])").match(text, end)
    if below and end == start + 1 and text[start - 1 : start].strip():
        paint.fill(start, below.end(), JOIN)
    else:
        paint.fill(start, end, KEEP)
    return end


def _command(paint: Paint, name: str, start: int, end: int) -> int:
    text = paint.text
    if name in REGIONS:
        end = _past(REGIONS[name], text, end)
        paint.pin(start, end := len(text) if _SHORT_VERB.search(text, start, end) else end)
    elif name in PROSE_COMMANDS:
        paint.glue(start, end := _arguments(text, end, "["))
        end += text.startswith("{", end)
    elif STRUCTURE.fullmatch(name):
        is_last = text.startswith("\\end{document}", start)
        paint.pin(start, end := len(text) if is_last else _arguments(text, end))
    elif CODE.fullmatch(name):
        while (brace := text.find("{", end, line_end(text, end))) >= 0 and "%" not in text[
            end:brace
        ]:
            end = _closed(text, brace + 1, "}")
        paint.pin(start, end := line_end(text, end))
    else:
        paint.glue(start, end := _arguments(text, end) if name.isalpha() else end)
    return end


def _environment(paint: Paint, name: str, start: int, end: int) -> int:
    text = paint.text
    if PROSE_ENVIRONMENTS.fullmatch(name):
        below = _OPTION_BELOW.match(text, end)
        paint.pin(start, end := _arguments(text, below.end() if below else end))
        return end
    edge = rf"\\(begin|end)\s*\{{{re.escape(name)}\}}"
    is_verbatim, depth = VERBATIM.fullmatch(name), 1
    for found in re.compile(edge if is_verbatim else rf"{edge}|\\.|%.*").finditer(text, end):
        depth += {"begin": not is_verbatim, "end": -1}.get(found[1], 0)
        if not depth:
            break
    end = len(text) if depth else found.end()
    if is_verbatim:  # which may drop the rest of its last line
        paint.code.append((start, end := line_end(text, end)))
    paint.pin(start, end)
    return end


def _past(pattern: re.Pattern[str], text: str, start: int) -> int:
    return found.end() if (found := pattern.search(text, start)) else len(text)


def _arguments(text: str, at: int, openers: str = "[{") -> int:
    while at < len(text) and text[at] in openers:
        at = _closed(text, at + 1, "]" if text[at] == "[" else "}")
    return at


def _closed(text: str, start: int, closer: str) -> int:
    """Just past `closer`. Only a group may outlast its paragraph."""
    depth = 0
    for found in _INSIDE.finditer(text, start):
        if depth <= 0 and found[0].startswith(closer):
            return found.start() + len(closer)
        if found[0][0] == "\n" and closer != "}" and depth <= 0:
            return found.start()
        depth += (found[0] == "{") - (found[0] == "}")
    return len(text)


LANGUAGE = Language(
    scan,
    re.compile(r"[ \t]*"),
    unsafe=re.compile(r" (?=<<)"),
    # A line that is only a command, such as a label, and a list that was typed by hand.
    held=lines_of(
        r"[ \t]*+(?:(?:\\\w++\*?(?:[\[{].*[\]}])?|[{}]+)[ \t]*\n|(?=(?:[-*•]|\(?\w\)|\d+\.)\s))"
    ),
    touching=re.compile(r"[^\s\\](?=[^\w\s])|[^\w\s\\](?=\S)"),
    join="%",
)
