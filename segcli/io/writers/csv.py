"""A table with a row for each segment, whose text stays text in a spreadsheet."""

import re

from segcli.io.escaping import escape_controls
from segcli.io.writers.base import Style, Writer
from segcli.segment import Segment

COLUMNS = (
    *("source", "id", "index", "start", "end", "page"),
    *("act", "act_type", "act_number", "act_date"),
    *("section", "kind", "ref", "path", "headings", "struck", "role", "confidence", "text"),
)
_BOM = "\ufeff"  # without it, Excel reads UTF-8 as the system's code page
_END = "\r\n"
_FORMULA = re.compile(r"[\s\x00-\x1f\ufeff]*+[-=+@＝＋－＠]|[\t\r\n']")
# Where a spreadsheet's separator is the semicolon, what follows one opens a cell of its own.
_BEFORE_FORMULA = re.compile(r'(?<=;)(?="*+[-=+@＝＋－＠])')
# What a spreadsheet would convert: "01", "1-2", "(3)", "8.666", "1E5", "1-Mar", "5%", "#N/A".
_FIGURES = r"[\d\s.,:/()%$€£+-]*+"
_VALUE = re.compile(
    rf"(?=[\s(.,$€£]*+\d){_FIGURES}(?:[a-z]{{1,3}}{_FIGURES})?|true|false|#[A-Z/0]+[!?]?", re.I
)


class CsvWriter(Writer):
    """Prints one header, and then the same columns for every unit and document."""

    shows_outline = True
    holds_text = False

    def __init__(self, style: Style):
        super().__init__(style)
        self._has_header = False

    def start_document(self) -> str:
        """Return the header, before the first document only."""
        if self._has_header:
            return ""
        self._has_header = True
        return ("" if self.style.is_terminal else _BOM) + ",".join(COLUMNS) + _END

    def write(self, result: Segment) -> str:
        """Return a segment as a row."""
        row = ",".join([_cell(name, getattr(result, name)) for name in COLUMNS])
        return (escape_controls(row) if self.style.is_terminal else row) + _END


def _cell(column: str, value: object) -> str:
    """Return a field of a segment as a cell."""
    if value is None or value == ():
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if column == "confidence" and isinstance(value, float):
        return str(round(value, 4))
    if column == "act_date" or (isinstance(value, int) and column != "id"):
        return str(value)
    text = " > ".join(value) if isinstance(value, tuple) else str(value)
    text = _BEFORE_FORMULA.sub(" ", text)
    return '"' + _as_text(text).replace('"', '""') + '"'


def _as_text(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would run or convert, or before another one."""
    return "'" + text if _FORMULA.match(text) or _VALUE.fullmatch(text) else text


WRITER = CsvWriter
