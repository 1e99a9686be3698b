"""Examples as text, JSONL, CSV or TSV."""

import json
from collections.abc import Iterable, Iterator, Sequence

from segcli.data import tables
from segcli.data.example import Line
from segcli.data.markers import marked
from segcli.io.writing import ExportFormat

_DELIMITERS = {"csv": ",", "tsv": "\t"}


def exported(documents: Iterable[list[Line]], format: ExportFormat) -> Iterator[str]:
    """Only text marks the noise: the others are rows of plain segments, for other programs."""
    numbered = enumerate(documents)
    if format == "text":
        return ("\n" * (n > 0) + "".join(marked(s) + "\n" for s in lines) for n, lines in numbered)
    rows = ((number, text) for number, lines in numbered for text, _ in lines)
    return as_rows(tables.COLUMNS, rows, format)


def as_rows(
    columns: Sequence[str], rows: Iterable[Sequence[object]], format: ExportFormat
) -> Iterator[str]:
    if delimiter := _DELIMITERS.get(format):
        yield delimiter.join(columns) + "\n"
        yield from (tables.row(cells, delimiter) for cells in rows)
    else:
        records = (dict(zip(columns, cells, strict=True)) for cells in rows)
        yield from (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
