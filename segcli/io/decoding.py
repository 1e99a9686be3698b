"""Turns a stream of bytes into text, a block at a time."""

import codecs
import json
import select
import sys
from collections.abc import Callable, Iterator
from io import BufferedIOBase

from segcli.core.pause import PAUSE, Pause
from segcli.errors import SegError

BLOCK = 2**16
SAMPLE = 2**15  # bytes that settle an encoding
SHORTEST = 5  # bytes that tell a byte order mark, or a PDF
PAUSE_SECONDS = 0.01

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "mac-roman", "gb18030"]
# A guess at one of these is too often wrong to act on, but it keeps them from passing for ours.
OTHER_ENCODINGS = ["cp850", "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255"]
OTHER_ENCODINGS += ["cp1256", "cp932", "euc-jis-2004", "cp949", "big5hkscs"]

_NOT_TEXT = {
    b"PK\x03\x04": "a DOCX or other ZIP, not text",
    b"%PDF-": "a PDF, not text; seg -f text bill.pdf prints its text",
    b"\xd0\xcf\x11\xe0": "a Word file; extract its text first: antiword bill.doc | seg",
    b"{\\rtf": "an RTF file; extract its text first: pandoc -t plain bill.rtf | seg",
}
_BINARY = "this is binary, not text; convert it, or try --encoding utf-16-le"


class TextDecoder:
    """Iterates over the text of a stream, and its pauses.

    ASCII reads the same in every encoding, so the first block with other bytes settles it.
    In JSON a bad byte becomes a lone surrogate, which spoils only its own record.
    """

    def __init__(
        self,
        stream: BufferedIOBase,
        encoding: str | None = None,
        on_bytes: Callable[[int], object] = int,
        is_json: bool = False,
    ):
        self.stream = stream
        self.encoding = encoding
        self.on_bytes = on_bytes
        self.is_json = is_json
        self._codec: codecs.IncrementalDecoder | None = None
        self._offset = 0
        self._first_foreign: int | None = None  # the byte that ruled out UTF-8

    def __iter__(self) -> Iterator[str | Pause]:
        data = self._sample(b"")
        _check_is_text(data)
        while data:
            text = self._decode(data)
            if text:
                yield text
            if _would_wait(self.stream):
                yield PAUSE
            data = self.stream.read1(BLOCK)
            if not (self.encoding or data.isascii()):
                data = self._sample(data)
        self._decode(b"")

    def _sample(self, data: bytes) -> bytes:
        """Read on until the encoding can be told. A pause ends the wait if it needs no guess."""
        while len(data) < SAMPLE:
            is_settled = self.encoding or self.is_json or _first_non_utf8(data) is None
            if is_settled and len(data) >= SHORTEST and _would_wait(self.stream):
                break
            more = self.stream.read1(SAMPLE)
            if not more:
                break
            data += more
        return data

    def _decode(self, data: bytes) -> str:
        """Decode the next block. An empty one ends the stream."""
        if not self.encoding and self.is_json:
            self.encoding = json.detect_encoding(data)
        if not (self.encoding or data.isascii()):
            self.encoding = self._detect(data)
        if self._first_foreign is not None and _is_mojibake(data, self.encoding):
            raise _bad_byte(self._first_foreign, "UTF-8, as other parts of it are")
        text = self._decode_as(self.encoding, data) if self.encoding else data.decode()
        if not self._offset:
            if "\0" in text and not self.is_json:
                raise SegError(_BINARY)
            text = text.removeprefix("\ufeff")
        self._offset += len(data)
        self.on_bytes(len(data))
        return text

    def _decode_as(self, encoding: str, data: bytes) -> str:
        errors = "surrogateescape" if self.is_json else "strict"
        self._codec = self._codec or codecs.getincrementaldecoder(encoding)(errors)
        try:
            return self._codec.decode(data, final=not data)
        except UnicodeDecodeError as error:
            undecoded = len(error.object) - error.start
            raise _bad_byte(self._offset + len(data) - undecoded, encoding) from None
        except UnicodeError:
            raise _bad_byte(self._offset, encoding) from None

    def _detect(self, sample: bytes) -> str:
        """Return the encoding of the first sample that is not ASCII."""
        foreign = _first_non_utf8(sample, is_whole=len(sample) < SAMPLE)
        if foreign is None:
            return "utf-8"
        import chardet  # slow to load, and UTF-8 does without it

        guess = chardet.detect(sample, include_encodings=ENCODINGS + OTHER_ENCODINGS)["encoding"]
        if guess is None:
            raise SegError(_BINARY)
        encoding = codecs.lookup(guess).name
        if not encoding.startswith("utf"):
            self._first_foreign = self._offset + foreign
        if encoding in ENCODINGS or encoding.startswith("utf") or _is_mojibake(sample, encoding):
            return encoding
        if sample.decode(encoding, "replace") == sample.decode("cp1252", "replace"):
            return "cp1252"
        advice = f"it may be {encoding}, so give --encoding {encoding} or the right one"
        raise SegError(f"byte {self._first_foreign} is not UTF-8; {advice}")


def _check_is_text(head: bytes) -> None:
    for magic, advice in _NOT_TEXT.items():
        if head.startswith(magic):
            raise SegError(f"this is {advice}")


def _first_non_utf8(data: bytes, is_whole: bool = True) -> int | None:
    """Return the offset of the first byte that is not UTF-8, if there is one."""
    try:
        codecs.utf_8_decode(data, "strict", is_whole)
    except UnicodeDecodeError as error:
        return error.start
    return None


def _is_mojibake(data: bytes, encoding: str | None) -> bool:
    """Tell whether bytes that were taken for a legacy encoding are really UTF-8."""
    valid = data.decode("utf-8", "ignore")
    if valid.isascii():
        return False
    accents = len(valid) - len(valid.encode("ascii", "ignore"))
    if accents >= len(data) - len(valid.encode()):
        return True
    if encoding not in ("cp1252", "mac-roman"):  # some pairs of its bytes always pass for UTF-8
        return False
    from ftfy.badness import is_bad

    return is_bad(data.decode(encoding, "replace"))


def _bad_byte(offset: int, encoding: str) -> SegError:
    return SegError(f"byte {offset} is not {encoding}; mend it, or give the right --encoding")


def _would_wait(stream: BufferedIOBase) -> bool:
    """Tell whether a pipe has paused. Windows cannot say, so there it always may have."""
    if stream.seekable():
        return False
    return sys.platform == "win32" or not select.select([stream], [], [], PAUSE_SECONDS)[0]
