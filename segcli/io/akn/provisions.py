"""Turns provisions, headings and plain text into elements."""

import re
from collections.abc import Iterable
from itertools import groupby
from unicodedata import normalize

from segcli.io.akn.xml import container, element, escape, start_tag
from segcli.legal.grammar import division_pattern
from segcli.legal.nesting import Branch, is_provision
from segcli.segment import Segment

MOST_IDS = 100_000  # that are remembered; later ones all get a serial number

_PROVISION_TAGS = {"inciso": "point", "item": "indent"}  # the other kinds are tags as they are
_DIVISION_TAGS = {"division", "part", "book", "title", "chapter", "section"}
_DIVISION_TAGS |= {"subtitle", "subchapter", "subsection"}
_AFTER_LABEL = re.compile(r"[.):]*+(?: ?[-–—](?= |$)|[-–—])?")
_DIVISION_NUMBER = re.compile(r"\W{0,2}\S+ (?:[IVXLC]+|\d+)[ºª°]?(?:-[A-Z])?(?: ?[-–—.:])?(?= |$)")
_LABEL_REACH = 4  # characters before a label, such as quotation marks


class Ids:
    """Gives out the `eId`s of one document, which the schema wants unique in the whole file."""

    def __init__(self, prefix: str):
        self.prefix = prefix
        self._taken: set[str] = set()
        self._serial = 1

    def take(self, ref: str | None) -> str | None:
        """Return the id for a LexML id, with a serial number if it may have been given out."""
        if not ref:
            return None
        ref = "".join(ref.split())
        if ref in self._taken or len(self._taken) == MOST_IDS:
            self._serial += 1
            return f"{self.prefix}{ref}__{self._serial}"
        self._taken.add(ref)
        return self.prefix + ref


def paragraph(segment: Segment, text: str | None = None) -> str:
    """Return a segment, or a part of its text, as a `p` whose class is any telling kind."""
    kind = None if segment.kind == "text" or is_provision(segment) else segment.kind
    content = escape(segment.text if text is None else text)
    return element("p", content, status=_status(segment), **{"class": kind})


def open_division(segment: Segment) -> tuple[str, str]:
    """Return the XML that opens the division of a heading, and the XML that closes it."""
    found = division_pattern().match(normalize("NFC", segment.text).lstrip('“"«‘ '))
    name = found.lastgroup if found else None
    tag = name if name in _DIVISION_TAGS else "hcontainer"
    attributes = {"name": (name or "heading") if tag == "hcontainer" else None}
    start = start_tag(tag, attributes | {"status": _status(segment)}) + "\n"
    number = _DIVISION_NUMBER.match(segment.text) if name else None
    if number:
        start += element("num", escape(number[0]))
    if words := segment.text[number.end() if number else 0 :].lstrip():
        start += element("heading", escape(words))
    return start, f"</{tag}>\n"


def hierarchy(branches: Iterable[Branch], ids: Ids) -> str:
    """Return the outermost branches of a body, each run of plain text in a container."""
    parts = []
    for are_own, run in groupby(branches, _is_own_provision):
        if are_own:
            parts += [_provision(branch, ids) for branch in run]
            continue
        blocks = []
        for is_quoted, group in groupby(run, lambda branch: branch.quotations > 0):
            if is_quoted:  # by an instruction that has no label
                blocks.append(_quotation(group, ids))
            else:
                blocks += [paragraph(branch.segment) for branch in group]
        parts.append(_text_container("".join(blocks)))
    return "".join(parts)


def _is_own_provision(branch: Branch) -> bool:
    return is_provision(branch.segment) and not branch.quotations


def _provision(branch: Branch, ids: Ids) -> str:
    """Return a provision with all that lies inside it."""
    segment = branch.segment
    id = ids.take(segment.ref)
    label, words = _split_label(segment)
    parts = [element("num", escape(label))] if label else []
    blocks = paragraph(segment, words) if words else ""
    has_subdivisions = False
    for is_quoted, run in groupby(branch.children, lambda one: one.quotations > branch.quotations):
        if is_quoted:
            blocks += _quotation(run, ids)
            continue
        for child in run:
            if not is_provision(child.segment):
                blocks += paragraph(child.segment)
                continue
            if blocks and has_subdivisions:
                parts.append(_text_container(blocks))
            elif blocks:
                parts.append(container("intro", blocks))
            parts.append(_provision(child, ids))
            blocks = ""
            has_subdivisions = True
    if blocks:
        parts.append(container("wrapUp" if has_subdivisions else "content", blocks))
    kind = segment.kind or ""
    tag = _PROVISION_TAGS.get(kind, kind)
    return container(tag, "".join(parts), eId=id, status=_status(segment))


def _quotation(branches: Iterable[Branch], ids: Ids) -> str:
    """Return a `p` that holds what a provision quotes."""
    parts = []
    for branch in branches:
        if is_provision(branch.segment):
            parts.append(_provision(branch, ids))
        elif branch.segment.kind == "heading":
            parts += open_division(branch.segment)
        else:
            parts.append(paragraph(branch.segment))
    return element("p", element("mod", container("quotedStructure", "".join(parts))))


def _text_container(blocks: str) -> str:
    """Return blocks as an element that may stand among provisions."""
    return container("hcontainer", container("content", blocks), name="text")


def _split_label(segment: Segment) -> tuple[str, str]:
    """Return a provision's label with its punctuation, and the rest. No word is cut in two."""
    text = segment.text
    name = (segment.path or ("",))[-1]
    for label in (name, normalize("NFD", name)):
        start = text.find(label, 0, len(label) + _LABEL_REACH)
        after = _AFTER_LABEL.match(text, start + len(label))
        if start >= 0 and after:
            end = after.end()
            if end == len(text) or not text[end - 1 : end + 1].isalnum():
                return text[:end], text[end:].lstrip()
    return "", text


def _status(segment: Segment) -> str | None:
    return "removed" if segment.struck else None
