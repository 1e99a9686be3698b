"""A file of text, which is one document."""

from io import BufferedIOBase

from segcli.core.pause import Chunks
from segcli.io.decoding import TextDecoder
from segcli.io.readers.base import Reader, ReadSettings


def _read(stream: BufferedIOBase, settings: ReadSettings) -> Chunks:
    return TextDecoder(stream, settings.encoding, settings.on_bytes)


READER = Reader(_read)
