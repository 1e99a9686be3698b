"""Where a command's data goes: stdout, or the file that -o names."""

import os
import signal
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, BinaryIO

import typer

from segcli.errors import OptionError, SegError
from segcli.files import atomic_file, compression
from segcli.io.escaping import escape_controls, escape_controls_in_lines

_BLOCK = 2**20


def check_output(output: Path | None, inputs: Iterable[str | None]) -> None:
    """Refuse an output that would replace an input, or a file in a folder of inputs."""
    if output is None or not output.is_file():
        return
    for name in filter(None, inputs):
        if is_same(output, name):
            raise OptionError(f"{output} is also an input, and would be lost; give -o another file")
        if os.path.isdir(name) and _is_inside(output, Path(name)):
            advice = "delete it if it is an earlier output, or give -o a file elsewhere"
            raise OptionError(f"{output} is among the inputs in {name}; {advice}")


def _is_inside(file: Path, folder: Path) -> bool:
    places = file.resolve(), file.parent.resolve()  # it may be a link in there, or to there
    return any(place.is_relative_to(folder.resolve()) for place in places)


@contextmanager
def opened(path: Path | None, expected: bytes | None = None) -> Iterator[BinaryIO]:
    """Open stdout, or a file that is compressed as its name says. See `atomic_file`."""
    to_stdout = path is None or str(path) == "-"
    try:
        with _stdout() if to_stdout or path is None else atomic_file(path, expected) as stream:
            library = compression(str(path))
            with library.open(stream, "wb") if library else nullcontext(stream) as outer:
                yield outer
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


def is_same(one: Path | int | None, source: str) -> bool:
    """Tell whether an output, by its path or its descriptor, is the same file as an input."""
    other: Any = 0 if source == "-" else source
    return (
        one is not None and all(map(os.path.isfile, (one, other))) and os.path.samefile(one, other)
    )


def write(stream: BinaryIO, text: str) -> None:
    """Write a user's text, with its control characters spelled out on a terminal."""
    write_raw(stream, escape_controls_in_lines(text) if stream.isatty() else text)


def write_raw(stream: BinaryIO, text: str) -> None:
    """Write a text as UTF-8 in any locale, with no second copy of a long one."""
    for start in range(0, len(text), _BLOCK):
        stream.write(text[start : start + _BLOCK].encode("utf-8", "backslashreplace"))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    """Print a table whose first row is its header, plain and aligned so that it suits awk."""
    cells = [
        [f"{c:.4f}" if isinstance(c, float) else escape_controls(str(c)) for c in r] for r in rows
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    print_lines("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def print_lines(lines: Iterable[str]) -> None:
    """Write each line to stdout."""
    with opened(None) as stream:
        for line in lines:
            write(stream, line + "\n")
