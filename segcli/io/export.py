"""Turns segments into CSV or Akoma Ntoso, for Python and the server."""

from collections.abc import Iterable, Iterator

from segcli.errors import OptionError
from segcli.io.writers.base import Style, get_writer
from segcli.segment import Segment

FORMATS = "csv", "akn"


def iter_export(segments: Iterable[Segment], format: str) -> Iterator[str]:
    """Yield what `seg -f csv` or `seg -f akn` prints for these segments, in flat memory."""
    if format not in FORMATS:
        raise OptionError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    writer = get_writer(format)(Style())
    yield writer.start_document()
    yield from filter(None, map(writer.write, segments))
    yield writer.end_output()


def to_csv(segments: Iterable[Segment]) -> str:
    """Return the segments of one document or of several as a table."""
    return "".join(iter_export(segments, "csv"))


def to_akn(segments: Iterable[Segment]) -> str:
    """Return the provisions of one document or of several as Akoma Ntoso 3.0."""
    return "".join(iter_export(segments, "akn"))
