"""What "auto" means for a document: its unit, its markup and its language."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from segcli.core.text import BLANK_LINE
from segcli.legal.language import WORDS, language_of
from segcli.legal.languages import LanguageCode
from segcli.legal.recognition import LAW_HEAD, is_legislation
from segcli.markup.languages import MARKUP_HEAD, by_content, by_name, is_markup
from segcli.models.folder import UnitName

if TYPE_CHECKING:
    UnitChoice = str
else:
    UnitChoice = Literal["auto", UnitName]
# With any of these, "auto" is "provision".
LEGAL_OPTIONS = "remove_noise", "max_noise_length", "sections", "justification_pattern"

# Characters that decide. Fixed counts, so that the size of a read changes nothing.
SURE_OF_MARKUP = 3  # signs that outweigh those of a law
HANDFUL = 2**17  # characters of short documents that are taken together


class Input(NamedTuple):
    source: str
    chunks: Iterable[str]
    id: Any = None


class Document(NamedTuple):
    source: str
    chunks: Iterable[str]
    id: Any
    unit: UnitName
    markup: str | None  # None: it is read as running text
    reflow: bool
    language: LanguageCode  # of a law
    short: str | None  # all of its text, if that has been read


def chosen(given: Input, unit: UnitChoice, markup: str, reflow: bool | None) -> Document:
    """With `reflow` as None, that too is chosen: semantic lines are a reflow."""
    source, chunks, id = given
    markup = named_markup(source, markup)
    may_be_law = unit == "auto" and markup in ("auto", "text")
    head, chunks = _peek(chunks, LAW_HEAD, None if may_be_law else WORDS * (unit == "provision"))
    # Provisions are printed without their layout, which would wreck markup.
    is_law = may_be_law and is_legislation(head)
    if is_law and (markup == "text" or by_content(head, SURE_OF_MARKUP) == "text"):
        unit, markup = "provision", "text"
    unit = "line" if unit == "auto" else unit
    reflow = unit == "line" if reflow is None else reflow
    short = head if isinstance(chunks, list) else None
    language = language_of(head) if unit == "provision" else "pt"
    if unit == "topic" and markup == "auto":
        head, chunks = _peek(chunks, MARKUP_HEAD)
        markup = _topic_markup(head, reflow)
    is_plain = markup in ("auto", "text")
    if not reflow and (unit in ("provision", "role") or (unit != "line" and is_plain)):
        return Document(source, chunks, id, unit, None, False, language, short)
    if markup == "auto":
        head, chunks = _peek(chunks, MARKUP_HEAD)
        markup = by_content(head)
    return Document(source, chunks, id, unit, markup, reflow, language, short)


def _topic_markup(head: str, reflow: bool) -> str:
    """It matters to segments only where there is code, and one link does not make Markdown."""
    if not (reflow or any(mark in head for mark in ("```", "~~~", "\\begin", "::"))):
        return "text"
    return by_content(head, 1 if BLANK_LINE.search(head.strip()) else SURE_OF_MARKUP)


def named_markup(source: str, markup: str) -> str:
    return by_name(source) or markup if markup == "auto" and is_markup(source) else markup


def _peek(chunks: Iterable[str], size: int, words: int | None = None) -> tuple[str, Iterable[str]]:
    """The chunks come back as a list if they end within `size`.

    A pause in the input ends the wait, once more than `words` have come.
    """
    rest, read, head = iter(chunks), [], ""
    for chunk in rest:
        read.append(chunk)
        head += chunk[: size - len(head)]
        if len(head) == size or not (chunk or words is None or len(head.split()) <= words):
            return head, chain(read, rest)
    return head, [head] if head else []


def handfuls(documents: Iterable[Document | None]) -> Iterator[list[Document | None]]:
    """Short documents. The last of a list may instead be a long one, or None for a pause."""
    held: list[Document | None] = []
    size = 0
    for document in documents:
        held.append(document)
        size += HANDFUL if not document or document.short is None else len(document.short) + 100
        if size >= HANDFUL:
            yield held
            held, size = [], 0
    if held:
        yield held
