"""Where a command's data goes: stdout, or the file that -o names."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import typer

from segcli.errors import SegError
from segcli.formats.files import atomic_file

_BLOCK = 2**20


@contextmanager
def opened(path: Path | None) -> Iterator[BinaryIO]:
    to_stdout = path is None or str(path) == "-"
    try:
        with _stdout() if to_stdout or path is None else atomic_file(path) as stream:
            yield stream
    except BrokenPipeError:  # the reader has all it wants
        raise typer.Exit(128 + getattr(signal, "SIGPIPE", 13)) from None
    except OSError as error:
        raise SegError(
            f"cannot write {'stdout' if to_stdout else path}: {error.strerror}"
        ) from None


@contextmanager
def _stdout() -> Iterator[BinaryIO]:
    # Not sys.stdout, which would try a closed pipe again at exit and say so.
    stream = open(1, "wb", closefd=False)  # noqa: SIM115
    try:
        yield stream
        stream.flush()
    finally:
        with suppress(OSError):
            stream.close()


def write(stream: BinaryIO, text: str) -> None:
    """As UTF-8 in any locale, and with no second copy of a long text."""
    for start in range(0, len(text), _BLOCK):
        stream.write(text[start : start + _BLOCK].encode("utf-8", "backslashreplace"))
