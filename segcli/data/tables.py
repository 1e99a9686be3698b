"""Read and write segments as rows of `instance_id` and `text`, safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from segcli.errors import SegError

COLUMNS = "instance_id", "text"
# A spreadsheet would run these as a formula, or turn them into a number, a date or a truth value.
_FORMULA = re.compile(r"(?i)[=+\-@'＝＋－＠]|(?:true|false|verdadeiro|falso)$")
_OTHER_HEADER = re.compile(r'(?i)\s*(?=.*[,;\t])(?:[\w"]*[,;\t])*"?text"?(?:[,;\t][\w"]*)*[\r\n]')
_DATE_WORDS = re.compile(
    r"(?i)\b(?:jan|fe[bv]|mar|a[bp]r|ma[iy]|ju[ln]|a(?:ug|go)|se[pt]|o[cu]t|nov|de[cz])[a-zç]*"
    r"|[ap]m\b|(?:R|US)\$|(?<=\d)[eT](?=[-+\d])"
)


def format_row(cells: Iterable[object], delimiter: str) -> str:
    """Return one line of CSV or TSV.

    A cell that a spreadsheet would interpret gets a leading apostrophe, which `read_rows` removes.
    """
    out = io.StringIO()
    # CSV is quoted even where it need not be, as some spreadsheets also split at semicolons.
    quoting: Any = csv.QUOTE_NONNUMERIC if delimiter == "," else csv.QUOTE_MINIMAL
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n", quoting=quoting)
    writer.writerow(f"'{c}" if isinstance(c, str) and _needs_apostrophe(c) else c for c in cells)
    return out.getvalue()


def _needs_apostrophe(text: str) -> bool:
    """Tell whether a spreadsheet would read a cell as a formula or a value, and not as text."""
    rest = _DATE_WORDS.sub("", text[:40])
    is_value = any(map(str.isdigit, rest)) and not any(map(str.isalpha, rest))
    return is_value or bool(_FORMULA.match(text))


def _open_table(text: str) -> tuple[Any, list[str]] | None:
    """Return a CSV reader that is past the header, and the header, if it has our columns."""
    csv.field_size_limit(2**31 - 1)
    for delimiter in ",;\t":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        with suppress(SegError):
            names = [cell.strip().lower() for cell in next(_nonblank_rows(reader, ""), [])]
            if set(names) >= set(COLUMNS):
                return reader, names
    return None


def _nonblank_rows(reader: Any, source: str) -> Iterator[list[str]]:
    """Yield the rows that are not blank, and report a malformed one with its line number."""
    try:
        yield from (cells for cells in reader if "".join(cells).strip())
    except csv.Error as error:
        raise SegError(f"{source}:{reader.line_num}: bad row: {error}") from None


def is_table(text: str) -> bool:
    """Tell whether a text opens with a header that has a column `text`."""
    return bool(_open_table(text[:1000]) or _OTHER_HEADER.match(text[:1000]))


def read_rows(text: str, source: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield the place and the cells of each row of a table."""
    found = _open_table(text)
    if not found:
        raise SegError(f"{source}: the first row must name the columns {' and '.join(COLUMNS)}")
    reader, names = found
    id_column, text_column = map(names.index, COLUMNS)
    for cells in _nonblank_rows(reader, source):
        place = f"{source}:{reader.line_num}"
        if len(cells) <= max(id_column, text_column) or any(cells[len(names) :]):
            raise SegError(f"{place}: bad row: {len(cells)} cells, and the header has {len(names)}")
        cell = cells[text_column]
        if cell.startswith("'") and _needs_apostrophe(cell[1:]):
            cell = cell[1:]
        yield place, {"instance_id": cells[id_column].strip(), "text": cell}
