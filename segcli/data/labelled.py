"""Examples from records: rows of JSONL or of a table, or lines of text."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from segcli.core.labels import ROLES, Role
from segcli.core.text import Slice
from segcli.core.types import Span
from segcli.data.example import Example, Line, ink
from segcli.data.markers import unmarked
from segcli.errors import SegError
from segcli.io import reading
from segcli.io.records import as_object
from segcli.legal.noise import text_and_noise
from segcli.models.folder import Unit

Row = tuple[str, Any]  # its place, as file:line, and its content
_SHAPES = 'give {"segments": [...]}, {"text": ..., "starts": [...]}, or what seg -f jsonl prints'


def from_json(lines: Iterable[Row], unit: Unit) -> Iterator[Example]:
    return from_records(((at, _json(line, at)) for at, line in lines if line.strip()), unit)


def _json(line: str, place: str) -> dict[str, Any]:
    try:
        return as_object(line)
    except SegError as error:
        raise SegError(f"{place}: {error}; {_SHAPES}") from None


def from_records(rows: Iterable[Row], unit: Unit) -> Iterator[Example]:
    """A record is a whole document, or a segment that goes with those around it."""
    held: list[Row] = []
    for place, record in rows:
        whole = "segments" in record or "starts" in record
        if held and (whole or not _follows(held[-1][1], record)):
            yield _from_output(held, unit)
            held = []
        if "segments" in record:
            if not isinstance(segments := record["segments"], list):
                raise SegError(f"{place}: segments must be a list of strings")
            yield from_segments([(place, segment) for segment in segments])
        elif whole:
            yield from_corpus(record, place, unit)
        else:
            held.append((place, record))
    if held:
        yield _from_output(held, unit)


def _follows(before: dict[str, Any], record: dict[str, Any]) -> bool:
    same = all(before.get(key) == record.get(key) for key in ("source", "instance_id", "id"))
    # A corrected segment may be split in two records with one index.
    return same and not (record.get("index") == 0 and before.get("index"))


def from_segments(rows: list[Row]) -> Example:
    for place, text in rows:
        if not isinstance(text, str):
            raise SegError(f"{place}: a segment has no text; {_SHAPES}")
    return unmarked(rows)


def _from_output(rows: list[Row], unit: Unit) -> Example:
    """From seg's JSONL or a table. Its noise counts if the source is there to place it by."""
    example = from_segments([(place, record.get("text")) for place, record in rows])
    if unit in ("topic", "role"):
        example = _in_source(example, rows[0][1].get("source"))
    if unit == "role" and any("role" in record for _, record in rows):
        named = [(place, record.get("role")) for place, record in rows if record["text"].strip()]
        return replace(example, roles=tuple(_roles([name], place)[0] for place, name in named))
    if example.noise is None and any(record.get("noise") for _, record in rows):
        with suppress(SegError, KeyError, TypeError, ValueError):
            if reading.size(source := rows[0][1]["source"]):
                text = "".join(reading.read(source))
                return Example.from_lines([_placed(row[1], text) for row in rows], example.places)
    return example


def _in_source(example: Example, source: object) -> Example:
    """With the paragraphs that the output lacks, if its source is there and has the same words."""
    with suppress(SegError):
        if isinstance(source, str) and reading.size(source):
            text = "".join(reading.read(source))
            if "".join(text.split()) == "".join(example.text.split()):
                starts = ink(text)[ink(example.text).searchsorted(example.starts)]
                return replace(example, text=text, starts=starts.tolist())
    return example


def _roles(names: Iterable[object], place: str) -> tuple[Role, ...]:
    roles: Any = tuple(str(name).strip().lower() for name in names)
    if unknown := [role for role in roles if role not in ROLES]:
        raise SegError(f"{place}: a role is one of {', '.join(ROLES)}, not {unknown[0]!r}")
    return roles


def _placed(record: dict[str, Any], source: str) -> Line:
    """Its offsets count the source, so they hold only for a segment that nobody has edited."""
    raw = source[record["start"] : record["end"]]
    line = text_and_noise(Slice(record["start"], raw, 1.0, record["noise"]), 0)
    if line[0] != record["text"]:
        raise ValueError
    return line


def from_corpus(record: dict[str, Any], place: str, unit: Unit = "provision") -> Example:
    text = record.get("text")
    if not isinstance(text, str):
        raise SegError(f"{place}: the record has no text; {_SHAPES}")

    def offset(value: Any) -> int:
        if type(value) is not int or not 0 <= value <= len(text):
            raise ValueError
        return value

    def spans(key: str) -> list[Span]:
        found = sorted((offset(start), offset(end)) for start, end in record.get(key) or [])
        merged: list[Span] = []
        for start, end in found:
            if start > end:
                raise ValueError
            if merged and start < merged[-1][1]:
                start, end = merged[-1][0], max(merged.pop()[1], end)
            merged.append((start, end))
        return merged

    def each(key: str) -> tuple[str, ...]:
        if not (values := record.get(key)):
            return ()
        if not isinstance(values, list) or len(values) != len(record["starts"]):
            raise SegError(f"{place}: {key} must be a list, with one for each of starts")
        by_start = dict(zip(record["starts"], values, strict=True))
        return tuple(str(by_start[start] or "") for start in starts)

    try:
        starts = sorted(set(map(offset, record["starts"])))
        noise = None if record.get("noise") is None else spans("noise")
        until = None if record.get("until") is None else offset(record["until"])
        places = (str(record.get("id", place)),)
        headings = each("headings") if unit == "topic" else ()
        roles = _roles(each("labels"), place) if unit == "role" else ()
        return Example(text, starts, noise, spans("optional"), until, places, headings, roles)
    except (TypeError, ValueError):
        raise SegError(
            f"{place}: starts, noise, optional and until must be offsets into text"
        ) from None
