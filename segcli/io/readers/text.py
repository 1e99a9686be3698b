"""A file of text, which is one document."""

from collections.abc import Iterator

from segcli.document import Input
from segcli.io.readers.base import Reader, ReadSettings
from segcli.io.reading import read_chunks


def _read(source: str, settings: ReadSettings) -> Iterator[Input]:
    yield Input(source, read_chunks(source, settings.encoding, settings.on_bytes))


READER = Reader(_read)
