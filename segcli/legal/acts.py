"""Tells where each act of a gazette starts."""

from typing import NamedTuple

from segcli.core.text import Slice


class Act(NamedTuple):
    """One act of a document, with what its title says."""

    position: int = 0  # in the document, from 0
    type: str | None = None
    number: str | None = None
    date: str | None = None  # ISO 8601


class Acts:
    """Assigns the slices of one document to acts."""

    def feed(self, slices: list[Slice], last: bool) -> list[tuple[Act, list[Slice]]]:
        """Return the slices in runs, each with its act."""
        return [(Act(), slices)]
