"""Opens a file, or stdin for "-", and reads it as text."""

import codecs
import lzma
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase, BytesIO
from typing import NamedTuple

from segcli.core.pause import Pause, joined
from segcli.errors import OptionError, SegError
from segcli.files import compression
from segcli.io.decoding import TextDecoder
from segcli.io.escaping import display_name


def checked_encoding(name: str | None) -> str | None:
    """Return the name of an encoding, if Python has one of that name."""
    try:
        "".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise OptionError(f"unknown encoding {name!r}; try utf-8, utf-16 or cp1252") from None
    return name


def read_chunks(
    source: str,
    encoding: str | None = None,
    on_bytes: Callable[[int], object] = int,
    is_json: bool = False,
) -> Iterator[str | Pause]:
    """Yield a file's text as it comes. An error does not name the file."""
    with open_source(source) as stream:
        yield from TextDecoder(stream, encoding, on_bytes, is_json)


def read_text(source: str, encoding: str | None = None) -> str:
    """Return all of a file's text. An error names the file."""
    try:
        return joined(read_chunks(source, encoding))
    except SegError as error:
        raise SegError(f"{display_name(source)}: {error}") from None


class SavedText(NamedTuple):
    """A file's text, and how to save another in the same way."""

    text: str
    codec: str
    bom: str

    def encode(self, text: str) -> bytes:
        """Return a text as the bytes of this file."""
        return (self.bom + text).encode(self.codec)


def read_saved(source: str, encoding: str | None = None) -> SavedText:
    """Read a file that is to be written again, with the same encoding and byte order mark."""
    with open_source(source) as stream:
        data = stream.read()
    decoder = TextDecoder(BytesIO(data), encoding)
    text = joined(decoder)
    name = codecs.lookup(decoder.encoding or "utf-8").name.removesuffix("-sig")
    orders = ["-le", "-be"] if name in ("utf-16", "utf-32") else [""]
    boms = ["", "\ufeff"] if name.startswith(("utf", "gb18030")) else [""]
    for saved in (SavedText(text, name + order, bom) for order in orders for bom in boms):
        if saved.encode(text) == data:
            return saved
    raise SegError(f"it would not be the same when saved again as {name}; convert it to UTF-8")


@contextmanager
def open_source(source: str) -> Iterator[BufferedIOBase]:
    """Open a file's bytes, decompressed, and turn a failure to read them into a SegError."""
    library = compression(source)
    try:
        if library:
            with library.open(source) as stream:
                yield stream
        else:
            with open(0 if source == "-" else source, "rb", closefd=source != "-") as stream:
                yield stream
    except OSError as error:
        raise SegError(error.strerror or str(error)) from None
    except (lzma.LZMAError, zlib.error, EOFError):
        raise SegError("not a whole compressed file") from None


def size(source: str) -> int | None:
    """Return a file's size in bytes, if it can be known."""
    return os.path.getsize(source) if source != "-" and os.path.isfile(source) else None
