"""Judgments and queries with their ids, from folders, text files and JSONL."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from segcli.errors import SegError
from segcli.files import uncompressed_name
from segcli.io import reading, records
from segcli.io.folders import files_in
from segcli.io.names import is_data
from segcli.markup.languages import by_name

INDEX_MARK = "terms.npy"  # a folder with this file is an index
# What pdftotext and the like leave beside their output.
_NOT_TEXT = re.compile(r"(?i)\.(?:pdf|docx?|odt|rtf|zip|png|jpe?g|tiff?|xlsx?|db|ini)$")


class Judgment(NamedTuple):
    id: str
    text: str


def judgments(
    names: list[str],
    encoding: str | None,
    field: str,
    say: Callable[[str], None],
    exclude: Iterable[str] = (),
) -> Iterator[Judgment]:
    """A file's id is its name without the extension, from the folder that was given."""
    seen: set[str] = set()
    for source, name in _files(names, say, exclude):
        for id, text in _read(source, name, encoding, field):
            if (id := unicodedata.normalize("NFC", id)) in seen:
                raise SegError(f"{source}: the id {id!r} comes twice; give each its own")
            seen.add(id)
            yield Judgment(id, text)


def _files(
    names: list[str], say: Callable[[str], None], exclude: Iterable[str]
) -> Iterator[tuple[str, str]]:
    for name in names:
        if not os.path.isdir(name):
            yield name, _bare(os.path.basename(name))
            continue
        found = files_in(name, say, exclude=exclude)
        found = [file for file in found if not Path(file).with_name(INDEX_MARK).exists()]
        files = [file for file in found if not _NOT_TEXT.search(file)]
        if left := len(found) - len(files):
            say(f"{name}: passed over {left} of its files, which are not text")
        paths = [Path(file).relative_to(name).as_posix() for file in files]
        bare = Counter(map(_bare, paths))
        yield from zip(files, (p if bare[_bare(p)] > 1 else _bare(p) for p in paths), strict=True)


def _bare(path: str) -> str:
    """A case's number can have dots of its own."""
    path = uncompressed_name(path.encode(errors="backslashreplace").decode())
    return path.rpartition(".")[0] if by_name(path) else path


def _read(source: str, name: str, encoding: str | None, field: str) -> Iterable[Judgment]:
    def reject(line: int, fault: str) -> None:
        raise SegError(f"{reading.shown(source)}:{line}: {fault}")

    chunks: Iterable[str] = reading.read(source, encoding)
    if is_data(source) and not records.is_jsonl(source):
        raise SegError(
            f"{source}: a table or code, not prose; convert it to JSONL with id and text"
        )
    if not records.is_jsonl(source):
        chunks = [text := "".join(chunks)]
        if not re.match(r'\s*\{\s*"', text):
            return [Judgment("1" if source == "-" else name, text)]
    return (
        Judgment(str(id), text) for id, text in filter(None, records.records(chunks, field, reject))
    )
