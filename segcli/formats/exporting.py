"""Examples as text, JSONL, CSV or TSV."""

import json
from collections.abc import Iterable, Iterator

from segcli.core.example import Line
from segcli.formats import tables
from segcli.formats.markers import marked
from segcli.formats.writing import ExportFormat

_DELIMITERS = {"csv": ",", "tsv": "\t"}


def exported(documents: Iterable[list[Line]], format: ExportFormat) -> Iterator[str]:
    """Only text marks the noise: the others are rows of plain segments, for other programs."""
    if delimiter := _DELIMITERS.get(format):
        yield delimiter.join(tables.COLUMNS) + "\n"
    for number, lines in enumerate(documents):
        if format == "text":
            yield "\n" * (number > 0) + "".join(marked(line) + "\n" for line in lines)
        elif delimiter:
            yield from (tables.row(number, text, delimiter) for text, _ in lines)
        else:
            records = (dict(zip(tables.COLUMNS, (number, text), strict=True)) for text, _ in lines)
            yield from (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
