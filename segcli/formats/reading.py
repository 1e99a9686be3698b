"""Bytes to text, a block at a time."""

import codecs
import json
import lzma
import os
import select
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase, BytesIO
from math import inf
from typing import NamedTuple

from charset_normalizer import from_bytes

from segcli.errors import OptionError, SegError

ENCODINGS = ["utf_16", "utf_8", "cp1252"]
FIRST_BLOCK, BLOCK = 2**15, 2**16
_NOT_TEXT = {
    b"%PDF-": "a PDF; extract its text first: pdftotext bill.pdf - | seg",
    b"PK\x03\x04": "a DOCX or other ZIP; extract its text first: pandoc -t plain bill.docx | seg",
    b"\xd0\xcf\x11\xe0": "a Word file; extract its text first: antiword bill.doc | seg",
    b"{\\rtf": "an RTF file; extract its text first: pandoc -t plain bill.rtf | seg",
}
_BINARY = "binary, not text; convert it (pdftotext bill.pdf - | seg), or try --encoding utf-16-le"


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
        yield from decode(stream, encoding, count, is_json)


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
        text = "".join(decode(BytesIO(data), encoding))
        name = codecs.lookup(encoding or _detect(data[:FIRST_BLOCK])).name.removesuffix("-sig")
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
        raise SegError(f"{source}: {error.strerror}") from None
    except (lzma.LZMAError, EOFError):
        raise SegError(f"{source}: not a whole xz file") from None
    except SegError as error:
        raise SegError(f"{shown(source)}: {error}") from None


def _open(source: str) -> BufferedIOBase:
    if source.endswith(".xz"):
        return lzma.open(source)
    return open(0 if source == "-" else source, "rb", closefd=source != "-")


def decode(
    stream: BufferedIOBase,
    encoding: str | None = None,
    count: Callable[[int], object] = int,
    is_json: bool = False,
) -> Iterator[str]:
    """Chunks of text, with an empty one wherever a pipe keeps us waiting.

    In JSON a bad byte becomes a lone surrogate, which spoils only its own record.
    """
    data = stream.read(FIRST_BLOCK)
    for magic, advice in _NOT_TEXT.items():
        if data.startswith(magic):
            raise SegError(f"this is {advice}")
    encoding = encoding or (json.detect_encoding if is_json else _detect)(data)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if is_json else "strict")
    offset, ended = 0, len(data) < FIRST_BLOCK
    while True:
        try:
            text = decoder.decode(data, ended)
        except UnicodeError as error:
            left = len(error.object) - error.start if isinstance(error, UnicodeDecodeError) else 0
            at = offset + len(data) - (left or len(data))
            raise SegError(f"byte {at} is not {encoding}; give the right --encoding") from None
        if not offset:
            if "\0" in text and not is_json:
                raise SegError(f"it has NUL characters, so it is {_BINARY}")
            text = text.removeprefix("\ufeff")
        offset += len(data)
        count(len(data))
        if text:
            yield text
        if ended:
            return
        if _would_wait(stream):
            yield ""
        data = stream.read1(BLOCK)
        ended = not data


def _detect(block: bytes) -> str:
    if len(block) == FIRST_BLOCK:  # end it between characters, and evenly for UTF-16
        end = max(block.rfind(b"\n"), block.rfind(b" "), 0)
        block = block[: end + end % 2]
    found = from_bytes(block, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    # Any bytes are cp1252 of a sort, so that must also be tidy, if there is enough to tell.
    fits = [fit for fit in found if fit.encoding != "cp1252" or fit.chaos < 1 or len(block) < 10]
    if not fits:
        other = "not UTF-8, UTF-16 or cp1252, or is damaged; give --encoding, such as gb18030"
        raise SegError(f"this is {_BINARY if 0 in block else other}")
    # By our order, not by how tidy the text looks: dirty UTF-8 can look tidier as cp1252.
    return codecs.lookup(min((fit.encoding for fit in fits), key=ENCODINGS.index)).name


def _would_wait(stream: BufferedIOBase) -> bool:
    if sys.platform == "win32" or stream.seekable():
        return False
    return not select.select([stream], [], [], 0.05)[0]


def shown(source: str) -> str:
    return "stdin" if source == "-" else source


def size(source: str) -> int | None:
    """In bytes, if it can be known."""
    return os.path.getsize(source) if source != "-" and os.path.isfile(source) else None
