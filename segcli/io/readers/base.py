"""What an input format says about itself, and how a file's format is chosen."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from segcli import registry
from segcli.core.pause import Pause
from segcli.document import Failed, Input
from segcli.files import uncompressed_name

DEFAULT_FORMAT = "text"


class ReadSettings(NamedTuple):
    """The options that say how to read a file."""

    encoding: str | None = None
    field: str = "text"  # the key of a record's text
    on_bytes: Callable[[int], object] = int  # hears of the bytes as they are read


class Reader(NamedTuple):
    """An input format. `read` yields the documents of a file, and a failure for each bad one."""

    read: Callable[[str, ReadSettings], Iterable[Input | Failed | Pause]]
    extensions: tuple[str, ...] = ()
    has_records: bool = False  # whether a file holds many documents


@cache
def get_reader(name: str) -> Reader:
    """Return the reader of a format in the registry."""
    return registry.entry(registry.READERS, name, "READER")


def format_of(source: str) -> str:
    """Return the format that a file's extension stands for."""
    name = uncompressed_name(source).lower()
    formats = (
        format for format in registry.READERS if name.endswith(get_reader(format).extensions)
    )
    return next(formats, DEFAULT_FORMAT)
