"""Build examples from records: rows of JSONL or of a table, or lines of text."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from segcli.core.labels import ROLES, Role
from segcli.core.text import Slice
from segcli.core.types import Span
from segcli.data.example import Example, SegmentText, nonspace_offsets
from segcli.data.markers import parse_markers
from segcli.data.schemes import label_scheme
from segcli.errors import SegError
from segcli.io import reading
from segcli.io.documents import read_text
from segcli.io.records import as_object
from segcli.legal.noise import text_and_noise
from segcli.models.folder import UnitName

PlacedRecord = tuple[str, Any]  # its place, as file:line, and its content
_SHAPES = 'give {"segments": [...]}, {"text": ..., "starts": [...]}, or what seg -f jsonl prints'


def from_json(lines: Iterable[PlacedRecord], unit: UnitName) -> Iterator[Example]:
    """Yield the examples in lines of JSONL."""
    return from_records(((at, _parse_json(line, at)) for at, line in lines if line.strip()), unit)


def _parse_json(line: str, place: str) -> dict[str, Any]:
    """Parse one line as a JSON object, or raise an error that lists the shapes accepted."""
    try:
        return as_object(line)
    except SegError as error:
        raise SegError(f"{place}: {error}; {_SHAPES}") from None


def from_records(rows: Iterable[PlacedRecord], unit: UnitName) -> Iterator[Example]:
    """Yield examples from records that are each a whole document, or one segment of one."""
    pending: list[PlacedRecord] = []
    for place, record in rows:
        is_document = "segments" in record or "starts" in record
        if pending and (is_document or not _continues_document(pending[-1][1], record)):
            yield _from_output(pending, unit)
            pending = []
        if "segments" in record:
            segments = record["segments"]
            if not isinstance(segments, list):
                raise SegError(f"{place}: segments must be a list of strings")
            yield from_segments([(place, segment) for segment in segments])
        elif is_document:
            yield from_corpus(record, place, unit)
        else:
            pending.append((place, record))
    if pending:
        yield _from_output(pending, unit)


def _continues_document(before: dict[str, Any], record: dict[str, Any]) -> bool:
    """Tell whether a segment's record continues the document of the record before."""
    same = all(before.get(key) == record.get(key) for key in ("source", "instance_id", "id"))
    # A corrected segment may be split in two records with one index.
    return same and not (record.get("index") == 0 and before.get("index"))


def from_segments(rows: list[PlacedRecord]) -> Example:
    """Build one example from the texts of its segments, which may have noise markers."""
    for place, text in rows:
        if not isinstance(text, str):
            raise SegError(f"{place}: a segment has no text; {_SHAPES}")
    return parse_markers(rows)


def _from_output(rows: list[PlacedRecord], unit: UnitName) -> Example:
    """Build one example from the rows of seg's JSONL or of a table.

    The noise of the rows is kept only if their source file is still there to place it by.
    """
    example = from_segments([(place, record.get("text")) for place, record in rows])
    scheme = label_scheme(unit)
    if scheme.needs_paragraphs:
        example = _restore_layout(example, rows[0][1].get("source"))
    if scheme.has_roles and any("role" in record for _, record in rows):
        named = [(place, record.get("role")) for place, record in rows if record["text"].strip()]
        return replace(
            example, roles=tuple(_parse_roles([name], place)[0] for place, name in named)
        )
    if example.noise is None and any(record.get("noise") for _, record in rows):
        with suppress(SegError, KeyError, TypeError, ValueError):
            source = rows[0][1]["source"]
            if reading.size(source):
                text = read_text(source, warn=str)
                return Example.from_lines(
                    [_locate_noise(row[1], text) for row in rows], example.places
                )
    return example


def _restore_layout(example: Example, source: object) -> Example:
    """Restore the layout of an example from its source file, if that has the same words."""
    with suppress(SegError):
        if isinstance(source, str) and reading.size(source):
            text = read_text(source, warn=str)
            if "".join(text.split()) == "".join(example.text.split()):
                ranks = nonspace_offsets(example.text).searchsorted(example.starts)
                starts = nonspace_offsets(text)[ranks]
                return replace(example, text=text, starts=starts.tolist())
    return example


def _parse_roles(names: Iterable[object], place: str) -> tuple[Role, ...]:
    """Return names as roles, or raise an error for one that is unknown."""
    roles: Any = tuple(str(name).strip().lower() for name in names)
    if unknown := [role for role in roles if role not in ROLES]:
        raise SegError(f"{place}: a role is one of {', '.join(ROLES)}, not {unknown[0]!r}")
    return roles


def _locate_noise(record: dict[str, Any], source: str) -> SegmentText:
    """Return a segment's text and noise, or raise ValueError if the text has been edited.

    The record's offsets count the source, so they hold only for an unedited segment.
    """
    raw = source[record["start"] : record["end"]]
    line = text_and_noise(Slice(record["start"], raw, 1.0, record["noise"]), 0)
    # The record's broken words are joined, but the model is to learn from both halves.
    if "".join(line[0].split()) != "".join(record["text"].split()):
        raise ValueError
    return line


def from_corpus(record: dict[str, Any], place: str, unit: UnitName = "provision") -> Example:
    """Build an example from a record with `text` and `starts`, checking every offset."""
    text = record.get("text")
    if not isinstance(text, str):
        raise SegError(f"{place}: the record has no text; {_SHAPES}")

    def offset(value: Any) -> int:
        """Return the value if it is an offset into the text, or raise ValueError."""
        if type(value) is not int or not 0 <= value <= len(text):
            raise ValueError
        return value

    def spans(key: str) -> list[Span]:
        """Return the spans under a key, sorted, with those that overlap merged."""
        found = sorted((offset(start), offset(end)) for start, end in record.get(key) or [])
        merged: list[Span] = []
        for start, end in found:
            if start > end:
                raise ValueError
            if merged and start < merged[-1][1]:
                start, previous_end = merged.pop()
                end = max(previous_end, end)
            merged.append((start, end))
        return merged

    def per_segment(key: str) -> tuple[str, ...]:
        """Return the values under a key, one for each start, in the order of the text."""
        values = record.get(key)
        if not values:
            return ()
        if not isinstance(values, list) or len(values) != len(record["starts"]):
            raise SegError(f"{place}: {key} must be a list, with one for each of starts")
        by_start = dict(zip(record["starts"], values, strict=True))
        return tuple(str(by_start[start] or "") for start in starts)

    scheme = label_scheme(unit)
    try:
        starts = sorted(set(map(offset, record["starts"])))
        noise = None if record.get("noise") is None else spans("noise")
        until = None if record.get("until") is None else offset(record["until"])
        places = (str(record.get("id", place)),)
        headings = per_segment("headings") if scheme.has_headings else ()
        roles = _parse_roles(per_segment("labels"), place) if scheme.has_roles else ()
        return Example(
            text,
            starts,
            noise=noise,
            optional=spans("optional"),
            until=until,
            places=places,
            headings=headings,
            roles=roles,
        )
    except (TypeError, ValueError):
        raise SegError(
            f"{place}: starts, noise, optional and until must be offsets into text"
        ) from None
