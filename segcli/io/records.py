"""Parses JSON Lines, for corpora and for examples alike."""

import json
import math
from collections.abc import Iterator
from typing import Any

from segcli.core.pause import PAUSE, Chunks, Pause
from segcli.errors import SegError
from segcli.files import uncompressed_name

LONGEST = 2**26  # characters of one line


def is_jsonl(path: str) -> bool:
    """Tell whether a file may hold JSON Lines, by its name. Many such files end in .json."""
    return uncompressed_name(path).lower().endswith((".jsonl", ".ndjson", ".json"))


def lines(chunks: Chunks) -> Iterator[str | Pause]:
    """Split a text at each newline. Of a line that is too long, only enough is kept to tell."""
    held: list[str] = []
    size = 0
    for chunk in chunks:
        if chunk is PAUSE:
            yield PAUSE
            continue
        *ended, rest = chunk.split("\n")
        if ended:
            yield "".join([*held, ended[0]])
            yield from ended[1:]
            held = []
            size = 0
        if size <= LONGEST:
            held.append(rest)
            size += len(rest)
    yield "".join(held)


def as_object(line: str) -> dict[str, Any]:
    """Parse a line that must hold one JSON object."""
    if len(line) > LONGEST:
        raise SegError("the line has over 67 million characters; give that document as a file")
    try:
        record = _decode(line.removeprefix("\ufeff"))  # as where files were joined with cat
    except (ValueError, RecursionError):
        record = None
    if isinstance(record, dict):
        return record
    message = "not a JSON object on one line"
    if "}\r{" in line:
        message += "; its lines end in CR alone, so save it with LF"
    elif line.startswith("["):
        message += "; jq -c '.[]' turns an array into lines"
    raise SegError(message)


def _finite(number: str) -> float | None:
    """Read NaN as null, since JSON has none, though pandas writes it for a missing value."""
    value = float(number)
    return value if math.isfinite(value) else None


_decode = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, strict=False).decode
