"""A corpus in JSON Lines: a document a line."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from segcli.errors import SegError
from segcli.files import uncompressed_name

LONGEST = 2**26  # characters of one line
SUFFIXES = ".jsonl", ".ndjson", ".json"


def is_jsonl(path: str) -> bool:
    return uncompressed_name(path).lower().endswith(SUFFIXES)


def records(
    chunks: Iterable[str], field: str, reject: Callable[[int, str], None]
) -> Iterator[tuple[Any, str] | None]:
    """Each record's id and text, and None wherever a pipe keeps us waiting.

    `reject` hears the line number and the fault of each bad one.
    """
    number = 0
    for line in lines(chunks):
        if line is None:
            yield None
            continue
        number += 1
        try:
            if line and not line.isspace():
                yield _parsed(line, field, number)
        except SegError as error:
            reject(number, str(error))


def lines(chunks: Iterable[str]) -> Iterator[str | None]:
    """Of a line that is too long, only enough is kept to tell."""
    held: list[str] = []
    size = 0
    for chunk in chunks:
        *ended, rest = chunk.split("\n")
        if ended:
            ended[0], held, size = "".join([*held, ended[0]]), [], 0
            yield from ended
        if size <= LONGEST:
            held.append(rest)
            size += len(rest)
        if not chunk:
            yield None
    yield "".join(held)


def _finite(number: str) -> float | None:
    """JSON has no NaN, though pandas writes it for a missing value."""
    return value if math.isfinite(value := float(number)) else None


_DECODE = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, strict=False).decode


def as_object(line: str) -> dict[str, Any]:
    if len(line) > LONGEST:
        raise SegError("the line has over 67 million characters; give that document as a file")
    try:
        record = _DECODE(line.removeprefix("\ufeff"))  # as where files were joined with cat
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        advice = "; jq -c '.[]' turns an array into lines" * line.startswith("[")
        advice = "; its lines end in CR alone, so save it with LF" if "}\r{" in line else advice
        raise SegError(f"not a JSON object on one line{advice}")
    return record


def _parsed(line: str, field: str, number: int) -> tuple[Any, str]:
    if field not in (record := as_object(line)):
        raise SegError(f"no field {field!r}; --field names the one that has the text")
    if not isinstance(text := record[field], str):
        raise SegError(f"the field {field!r} is not a string")
    id = record.get("id", record.get("_id", record.get("ID")))
    if isinstance(id, list | dict) and len(repr(id)) > 1000:
        raise SegError("the id is over 1,000 characters long")
    try:
        f"{id}{text}".encode()
    except UnicodeError:
        raise SegError("broken characters; if the file is not UTF-8, give --encoding") from None
    return number if id is None else id, text.removeprefix("\ufeff")
