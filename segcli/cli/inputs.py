"""The files that a command line names, and the documents in each."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from segcli.cli.job import Job
from segcli.cli.output import is_same
from segcli.cli.terminal import warn
from segcli.errors import SegError
from segcli.io import reading, records
from segcli.io.folders import files_in
from segcli.io.reading import shown
from segcli.pipeline.choosing import Input


def expanded(
    names: list[str],
    output: Path | None,
    choose: Callable[[list[str]], list[str]],
    exclude: list[str],
) -> tuple[list[str], bool]:
    """Put the files that `choose` takes in place of each folder, and say if a folder failed."""
    sources, errors = [], list[OSError]()
    for name in names:
        if not os.path.isdir(name):
            sources.append(name)
            continue
        found = files_in(name, warn, errors.append, exclude)
        # The output of an earlier run is not a document.
        found = [file for file in found if not (is_same(output, file) or is_same(1, file))]
        found = [file for file in found if not _is_extracted(file)]
        wanted = choose(found)
        sources += wanted
        if not wanted:
            lack = "no file with a fitting extension" if found else "no file to read"
            errors.append(OSError(0, f"this folder has {lack}", name))
        elif left := len(found) - len(wanted):
            warn(f"{name}: passed over {left} of its files, by their extensions")
    for error in errors:
        warn(f"{error.filename}: {error.strerror}")
    return sources, bool(errors)


def is_earlier_output(path: Path | None) -> bool:
    """Tell whether a file is empty or has seg's own JSONL, which a rerun may replace."""
    try:
        head = next(reading.read(str(path)), "") if path and path.is_file() else ""
    except SegError:
        return False
    return not head or bool(re.match(r'\{"source": .*"index": 0, "start": .*"confidence": ', head))


def _is_extracted(file: str) -> bool:
    """A PDF or the like with its text beside it, as pdftotext leaves them."""
    stem, suffix = os.path.splitext(file)
    return suffix.lower() in (".pdf", ".doc", ".docx", ".rtf") and os.path.isfile(stem + ".txt")


class Reader:
    """Reads as a filter does. It calls `flush` before each wait for more."""

    def __init__(
        self, job: Job, fields: dict[str, str], descriptor: int, flush: Callable[[], None]
    ):
        """A file in `fields` is JSONL. `descriptor` is that of the output."""
        self.job, self.fields, self.descriptor, self.flush = job, fields, descriptor, flush
        self.has_records = False

    def __call__(self, name: str) -> Iterator[Input | None]:
        chunks = self._chunks(name)
        if name not in self.fields:
            yield Input(name, chunks)
            return
        for record in records.records(chunks, self.fields[name], partial(self._reject, name)):
            self.has_records |= bool(record)
            yield record and Input(name, [record[1]], record[0])

    def _chunks(self, name: str) -> Iterator[str]:
        job, is_begun = self.job, False
        try:
            if is_same(self.descriptor, name):
                raise SegError(f"{name}: this file is also the output; use -o to write over it")
            for chunk in reading.read(name, job.encoding, job.bar.advance, name in self.fields):
                yield chunk
                is_begun = True
                self.flush()
        except SegError as error:
            job.fail(name, str(error), is_begun)

    def _reject(self, name: str, line: int, fault: str) -> None:
        self.job.fail(name, f"{shown(name)}:{line}: {fault}")
