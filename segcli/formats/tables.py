"""Segments as rows of `instance_id` and `text`, safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from segcli.errors import SegError

COLUMNS = "instance_id", "text"
# A spreadsheet would run these as a formula, or turn them into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"""(?i)[=+\-@'＝＋－＠]|[\d\W]*(?:\d(?:e\d+)?[\d\W]*)$|(?:true|false)$""")
_HEADER = re.compile(r'(?i)\s*"?instance_id"?([,;\t])"?text\b')


def row(number: int, text: str, delimiter: str) -> str:
    """An apostrophe keeps a cell text, and `rows` takes it off again."""
    out = io.StringIO()
    # CSV is quoted even where it need not be, as some spreadsheets also split at semicolons.
    quoting: Any = csv.QUOTE_NONNUMERIC if delimiter == "," else csv.QUOTE_MINIMAL
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n", quoting=quoting)
    writer.writerow([number, "'" + text if _is_risky(text) else text])
    return out.getvalue()


def _is_risky(text: str) -> bool:
    return bool(_NOT_TEXT.match(text[:40]))


def is_table(text: str) -> bool:
    return bool(_HEADER.match(text))


def rows(text: str, source: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row's place and cells."""
    header = _HEADER.match(text)
    if not header:
        raise SegError(f"{source}: a table must start with the columns {' and '.join(COLUMNS)}")
    csv.field_size_limit(2**31 - 1)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=header[1], strict=True)
    try:
        filled = (cells for cells in reader if "".join(cells).strip())
        width = len(next(filled))
        for cells in filled:
            if len(cells) < 2 or any(cells[width:]):
                raise csv.Error(f"{len(cells)} cells where the header has {width}")
            yield (
                f"{source}:{reader.line_num}",
                {
                    "instance_id": cells[0].strip(),
                    "text": cells[1][1:]
                    if cells[1][:1] == "'" and _is_risky(cells[1][1:])
                    else cells[1],
                },
            )
    except csv.Error as error:
        raise SegError(f"{source}:{reader.line_num}: bad row: {error}") from None
