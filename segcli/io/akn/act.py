"""Lays the segments of one act out in the parts that Akoma Ntoso has, in their own order."""

from collections.abc import Iterator
from itertools import takewhile

from segcli.io.akn.meta import Identity, identify, meta
from segcli.io.akn.provisions import Ids, hierarchy, open_division, paragraph
from segcli.io.akn.xml import container, element, start_tag
from segcli.legal.nesting import is_provision, nest, quotation_depth
from segcli.segment import Segment

OPENING = 50  # segments that are read for the act's name, its language and its front matter
MOST_HELD = 5000  # segments of one article, or of one run of text

_EMPTY = element("hcontainer", name="empty")  # the schema allows no empty body


class ActBuilder:
    """Follows one act. It holds the opening, and after that an article at a time."""

    def __init__(self, number: int):
        """`number` counts the acts of the file from 1."""
        self.number = number
        self.prefix = f"cmp_{number}__" if number > 1 else ""
        self.identity: Identity | None = None
        self._ids = Ids(self.prefix)
        self._held: list[Segment] = []
        self._has_structure = False  # whether the opening has reached a provision or a heading
        self._division_ends: list[str] = []
        self._section: str | None = "body"
        self._attachments = 0
        self._is_empty = True  # of the body, or of the attachment that is open

    def add(self, segment: Segment) -> Iterator[str]:
        """Yield the XML that the next segment completes."""
        if self.identity:
            yield from self._add_to_body(segment)
            return
        self._held.append(segment)
        self._has_structure |= not _is_front_matter(segment)
        if len(self._held) >= (OPENING if self._has_structure else MOST_HELD):
            yield from self._open()

    def close(self) -> Iterator[str]:
        """Yield the rest of the act."""
        if not self.identity:
            yield from self._open()
        yield from self._close_part()
        if self._attachments:
            yield "</attachments>\n"
        yield "</act>\n"

    def _open(self) -> Iterator[str]:
        """Yield the metadata and the front matter, and start the body."""
        opening = self._held
        self._held = []
        self.identity = identify(opening[:OPENING])
        yield start_tag("act", {"name": self.identity.subtype or "act"}) + "\n"
        yield meta(self.identity, declares_agents=self.number == 1)
        front = list(takewhile(_is_front_matter, opening))
        preface = list(takewhile(lambda segment: segment.kind != "preamble", front))
        yield _blocks("preface", preface)
        yield _blocks("preamble", front[len(preface) :])
        yield "<body>\n"
        for segment in opening[len(front) :]:
            yield from self._add_to_body(segment)

    def _add_to_body(self, segment: Segment) -> Iterator[str]:
        """Put a segment in the body or in an attachment."""
        is_heading = _opens_division(segment)
        depth = len(segment.headings or ())
        is_next_annex = is_heading and not depth and segment.section == "annex"
        if segment.section != self._section or is_next_annex:
            yield from self._close_part()
            yield from self._open_attachment(segment.section)
        is_own = is_provision(segment) and not quotation_depth(segment)
        is_outermost = is_own and len(segment.path or ()) == 1
        leaves_division = depth < len(self._division_ends)
        if is_heading or is_outermost or leaves_division or len(self._held) >= MOST_HELD:
            yield from self._release(depth)
        if is_heading:
            start, end = open_division(segment)
            self._division_ends.append(end)
            self._is_empty = False
            yield start
        else:
            self._held.append(segment)

    def _release(self, depth: int) -> Iterator[str]:
        """Yield the held segments, and close the divisions below `depth`."""
        if self._held:
            yield hierarchy(nest(self._held), self._ids)
            self._held = []
            self._is_empty = False
        while len(self._division_ends) > depth:
            yield self._division_ends.pop()

    def _close_part(self) -> Iterator[str]:
        """End the body or the attachment. A closing is its conclusions if no provision follows."""
        tail = list(takewhile(lambda segment: not segment.path, reversed(self._held)))[::-1]
        before = list(takewhile(lambda segment: segment.kind != "closing", tail))
        closing = tail[len(before) :]
        del self._held[len(self._held) - len(closing) :]
        yield from self._release(0)
        if self._is_empty:
            yield _EMPTY
        yield "</mainBody>\n" if self._attachments else "</body>\n"
        yield _blocks("conclusions", closing)
        if self._attachments:
            yield "</doc>\n</attachment>\n"

    def _open_attachment(self, section: str | None) -> Iterator[str]:
        """Start an annex or a justification, as a document of its own."""
        if not self._attachments:
            yield "<attachments>\n"
        self._attachments += 1
        name = f"att_{self._attachments}"
        self._ids = Ids(f"{self.prefix}{name}__")
        self._section = section
        self._is_empty = True
        yield f'<attachment eId="{self.prefix}{name}">\n'
        yield start_tag("doc", {"name": section or "annex"}) + "\n"
        yield meta(self.identity or Identity(), name)
        yield "<mainBody>\n"


def _opens_division(segment: Segment) -> bool:
    """Tell whether a segment is a heading of the act itself, and not a quoted one."""
    return segment.kind == "heading" and not segment.path


def _is_front_matter(segment: Segment) -> bool:
    """Tell whether a segment may stand before the body."""
    is_structure = is_provision(segment) or segment.kind == "heading"
    return segment.section == "body" and not is_structure


def _blocks(tag: str, segments: list[Segment]) -> str:
    """Return segments as the paragraphs of an element, or nothing if there are none."""
    return container(tag, "".join(map(paragraph, segments))) if segments else ""
