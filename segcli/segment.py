"""What users get: segments, or a document with new line breaks."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from segcli.core.labels import Label, Role
from segcli.core.types import Span

Section = Literal["body", "justification", "annex"]
Level = Literal["article", "paragraph"]
Kind = Literal[
    "title",
    "summary",
    "preamble",
    "heading",
    "article",
    "paragraph",
    "inciso",
    "alinea",
    "item",
    "closing",
    "contents",
    "note",
    "text",
]


@dataclass(frozen=True, init=False)
class Segment:
    """`input[start:end]`, in code points. `text` has each run of white space as one space.

    With `verbatim`, it has them as they are.
    """

    source: str
    index: int
    start: int
    end: int
    text: str
    confidence: float
    id: Any = None  # of a JSONL record
    section: Section | None = None  # from here to `text_noise`, for provisions only
    act: int | None = None  # which act of the document it belongs to, from 0
    act_type: str | None = None  # as the act's title has it, in lower case
    act_number: str | None = None
    act_date: str | None = None  # ISO 8601
    kind: Kind | None = None
    path: tuple[str, ...] | None = None
    ref: str | None = None  # its LexML id, if it has a label
    headings: tuple[str, ...] | None = None
    struck: bool | None = None  # whether the publisher struck it out
    noise: tuple[Span, ...] | None = None
    text_noise: tuple[Span, ...] = ()  # the noise that is still in `text`, as offsets into it
    tokens: tuple[Span, ...] | None = None
    labels: tuple[Label, ...] | None = None
    logits: tuple[tuple[float, ...], ...] | None = None
    role: Role | None = None  # for judgments
    page: int | None = None  # where a provision or a stretch of noise starts, from 1

    def __init__(self, **fields: Any):
        # Five times as fast as a frozen dataclass's own, which sets each field by a call.
        vars(self).update(fields)

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> "Segment":
        """Return a segment that takes over a dict, which keyword arguments would copy twice."""
        segment = object.__new__(cls)
        object.__setattr__(segment, "__dict__", fields)
        return segment


class Reflowed(NamedTuple):
    """The next part of a document, with its new line breaks."""

    text: str
