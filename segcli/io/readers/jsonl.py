"""JSON Lines, with a document in each record."""

from collections.abc import Iterator
from io import BufferedIOBase
from typing import Any

from segcli.core.pause import PAUSE, Chunks, Pause
from segcli.document import BOM, Failed, Input
from segcli.errors import SegError
from segcli.io.decoding import TextDecoder
from segcli.io.readers.base import Reader, ReadSettings
from segcli.io.records import as_object, lines

LONGEST_ID = 1000


def read_records(source: str, chunks: Chunks, field: str) -> Iterator[Input | Failed | Pause]:
    """Yield each record's document, or its failure under the name `source:line`."""
    number = 0
    for line in lines(chunks):
        if line is PAUSE:
            yield PAUSE
            continue
        number += 1
        if not line or line.isspace():
            continue
        try:
            id, text = _id_and_text(line, field)
        except SegError as error:
            yield Failed(source, error, line=number)
        else:
            yield Input(source, [text.removeprefix(BOM)], number if id is None else id)


def _read(stream: BufferedIOBase, settings: ReadSettings) -> Chunks:
    return TextDecoder(stream, settings.encoding, settings.on_bytes, is_json=True)


def _id_and_text(line: str, field: str) -> tuple[Any, str]:
    """Parse one record. Its id is None if it has none."""
    record = as_object(line)
    if field not in record:
        raise SegError(f"no field {field!r}; --field names the one that has the text")
    text = record[field]
    if not isinstance(text, str):
        raise SegError(f"the field {field!r} is not a string")
    id = record.get("id", record.get("_id", record.get("ID")))
    if isinstance(id, list | dict) and len(repr(id)) > LONGEST_ID:
        raise SegError(f"the id is over {LONGEST_ID:,} characters long")
    try:
        f"{id}{text}".encode()
    except UnicodeError:
        raise SegError("broken characters; if the file is not UTF-8, give --encoding") from None
    return id, text


READER = Reader(_read, extensions=(".jsonl", ".ndjson"), split=read_records)
