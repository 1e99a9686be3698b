"""Semantic line breaks: after sentences, and at the boundaries of clauses."""

from segcli.document import Document
from segcli.units.base import Unit, detect_markup


class LineUnit(Unit):
    """Reads every text as prose, a paragraph at a time, and keeps its author's breaks."""

    prefers_reflow = True
    balances_lines = True

    def inspect(self, document: Document, markup: str) -> None:
        """Set the document's markup."""
        document.markup = detect_markup(document, markup)


UNIT = LineUnit()
