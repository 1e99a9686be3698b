"""reStructuredText: docutils finds the paragraphs. Directives are left alone."""

import re
from collections.abc import Iterator
from itertools import accumulate
from threading import Lock
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers import rst
from docutils.parsers.rst import states

from segcli.errors import SegError
from segcli.markup.paint import MARGIN, PROSE, Language, Paint

_CONTAINERS = {"section", "block_quote", "bullet_list", "enumerated_list", "list_item"}
_CONTAINERS |= {"definition_list", "definition_list_item", "definition"}
_MARKER = r"(?:[-+*•‣⁃]|\(?(?:\d+|[a-zA-Z#]|[ivxlIVXL]+)[.)])"
_ATOMS = re.compile(
    r"``(?s:.){1,1000}?``|`[^`]{1,1000}`|\|[^|\s][^|]{0,200}\||\\\s|(?<!\s)\s++::$|\{[{%].{0,500}?[%}]\}"
)
# A directive or a comment, with all that is indented under it.
_EXPLICIT = re.compile(r"(?m)^([ \t]*)(?:[-+*] +)?\.\.(?: .*)?(?:\n+\1[ \t]+.*)*")
_TITLE = re.compile(
    r"(?m)(?<=\n\n)(?:\.\. _.*:\n+)*+(?:([^\w\s])\1{2,}\n.+|\S.*)\n([^\w\s])\2{2,}$"
)
_LABEL = re.compile(r"(?m)^\.\. (?:_|class::|index::).*\n+")
_PARSING = Lock()  # the parsers of docutils share their state machines
_OTHER_BREAKS = str.maketrans(dict.fromkeys("\v\f\x1c\x1d\x1e\x85\u2028\u2029", " "))


def scan(text: str) -> Paint:
    paint, lines = Paint(text), text.translate(_OTHER_BREAKS).split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    for paragraph, path in _paragraphs(_parsed("\n".join(lines))):
        first, own = (paragraph.line or 0) - 1, paragraph.rawsource.split("\n")
        source = [line.rstrip() for line in lines[max(first, 0) : first + len(own)]]
        if len(source) < len(own) or not all(map(str.endswith, source, own)):
            continue
        start = starts[first] + len(source[0]) - len(own[0])
        for number, (line, words) in enumerate(zip(source, own, strict=True), first):
            begin, end = starts[number] + len(line) - len(words), starts[number] + len(line)
            if number > first:
                paint.fill(starts[number - 1] + len(source[number - first - 1]), begin, MARGIN)
            paint.fill(begin, end, PROSE)
        for atom in _ATOMS.finditer(text, start, end):
            paint.glue(*atom.span())
        paint.parses.append((start, path))
        if set(path) <= {"section"} and text.endswith("\n\n", 0, start):
            paint.tops.append(start)
    paint.tops += (title.start() for title in _TITLE.finditer(text))
    # A label or a class holds for what comes right after it.
    paint.tops = sorted(set(paint.tops) - {label.end() for label in _LABEL.finditer(text)})
    for found in _EXPLICIT.finditer(text):
        paint.keep_lines(*found.span())
    return paint


def _parsed(text: str) -> nodes.document:
    settings: Any = frontend.get_default_settings(rst.Parser)
    settings.report_level = settings.halt_level = 5
    # A document must not make us read a file or a URL.
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.syntax_highlight, settings.line_length_limit = "none", len(text) + 1
    document = utils.new_document("", settings)
    # Inline markup reads a line break as a space, and parsing it can take square time.
    inliner: Any = states.Inliner()
    inliner.parse = lambda text, *_: ([nodes.Text(text)], [])
    try:
        with _PARSING:
            rst.Parser(inliner=inliner).parse(text, document)
    except RecursionError:
        raise SegError("its lists or quotes are nested too deeply") from None
    return document


def _paragraphs(parent: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[Any, tuple[str, ...]]]:
    for node in parent.children:
        if node.tagname == "paragraph":
            yield node, path
        elif node.tagname in _CONTAINERS:
            yield from _paragraphs(node, (*path, node.tagname))


LANGUAGE = Language(
    scan,
    re.compile(rf"[ \t]*(?:{_MARKER} +)*"),
    unsafe=re.compile(rf" (?=(?:{_MARKER}|([^\w\s])\1*|:[^:`]+:)[ \n])|:: "),
)
