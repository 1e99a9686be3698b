"""Reads a file, or stdin, as text."""

import codecs
import lzma
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase, BytesIO
from typing import NamedTuple

from segcli.errors import OptionError, SegError
from segcli.files import compression
from segcli.io.decoding import Decoder


def checked_encoding(name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise OptionError(f"unknown encoding {name!r}; try utf-8, utf-16 or cp1252") from None
    return name


def read(
    source: str,
    encoding: str | None = None,
    count: Callable[[int], object] = int,
    is_json: bool = False,
) -> Iterator[str]:
    """The text of a file, or of stdin for "-". `count` is told of the bytes as they are read."""
    with _reporting(source), _open(source) as stream:
        yield from Decoder(stream, encoding, count, is_json)


class Saved(NamedTuple):
    """A file's text, and how to save another in the same way."""

    text: str
    codec: str
    mark: str  # its byte order mark

    def encode(self, text: str) -> bytes:
        return (self.mark + text).encode(self.codec)


def read_saved(source: str, encoding: str | None = None) -> Saved:
    with _reporting(source), _open(source) as stream:
        data = stream.read()
        decoder = Decoder(BytesIO(data), encoding)
        text = "".join(decoder)
        name = codecs.lookup(decoder.encoding or "utf-8").name.removesuffix("-sig")
        orders = ["-le", "-be"] if name in ("utf-16", "utf-32") else [""]
        marks = ["", "\ufeff"] if name.startswith(("utf", "gb18030")) else [""]
        for saved in (Saved(text, name + order, mark) for order in orders for mark in marks):
            if saved.encode(text) == data:
                return saved
        raise SegError(f"it would not be the same when saved again as {name}; convert it to UTF-8")


@contextmanager
def _reporting(source: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SegError(f"{source}: {error.strerror or error}") from None
    except (lzma.LZMAError, zlib.error, EOFError):
        raise SegError(f"{source}: not a whole compressed file") from None
    except SegError as error:
        raise SegError(f"{shown(source)}: {error}") from None


def _open(source: str) -> BufferedIOBase:
    if library := compression(source):
        return library.open(source)
    return open(0 if source == "-" else source, "rb", closefd=source != "-")


def shown(source: str) -> str:
    return "stdin" if source == "-" else source


def size(source: str) -> int | None:
    """In bytes, if it can be known."""
    return os.path.getsize(source) if source != "-" and os.path.isfile(source) else None
