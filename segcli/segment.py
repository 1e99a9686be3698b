"""The segment that users get, and its text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from segcli.core.labels import Label, Role
from segcli.core.types import Span

Section = Literal["body", "justification", "annex"]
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
    "text",
]


@dataclass(frozen=True, slots=True)
class Segment:
    """`input[start:end]`, in code points. `text` has each run of white space as one space."""

    source: str
    index: int
    start: int
    end: int
    text: str
    confidence: float
    id: Any = None  # of a JSONL record
    section: Section | None = None  # from here to `text_noise`, for provisions only
    kind: Kind | None = None
    path: tuple[str, ...] | None = None
    headings: tuple[str, ...] | None = None
    noise: tuple[Span, ...] | None = None
    text_noise: tuple[Span, ...] = ()  # the noise that is still in `text`, as offsets into it
    tokens: tuple[Span, ...] | None = None
    labels: tuple[Label, ...] | None = None
    logits: tuple[tuple[float, ...], ...] | None = None
    role: Role | None = None  # for judgments


class Reflowed(NamedTuple):
    """A stretch of a document as it was, and with its new line breaks."""

    source: str
    before: str
    after: str
    last: bool


def token_labels(tokens: Iterable[Span], noise: Iterable[Span]) -> tuple[Label, ...]:
    """Ulysses's labels for one segment: each sits on the first token of what starts there."""
    starts, ends = {span[0] for span in noise}, {span[1] for span in noise}
    labels, before = [], None
    for start, end in tokens:
        label = Label.NOISE_END if before in ends else Label.NO_OP
        labels.append(Label.NOISE_START if start in starts else label)
        before = end
    return (Label.SEGMENT, *labels[1:]) if labels else ()
