"""The files that a command line names, and the documents in each."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from segcli.cli.job import Job
from segcli.cli.output import is_same
from segcli.cli.terminal import complain
from segcli.errors import SegError
from segcli.formats import reading, records
from segcli.formats.folders import files_in
from segcli.formats.reading import shown
from segcli.pipeline.choosing import Input


def expanded(
    names: list[str], output: Path | None, is_wanted: Callable[[str], object]
) -> tuple[list[str], bool]:
    """With the files of each folder in its place. Also says if a folder could not be used."""
    sources, errors = [], list[OSError]()
    for name in names:
        if not os.path.isdir(name):
            sources.append(name)
            continue
        # The output of an earlier run is not a document.
        found = [
            f for f in files_in(name, errors.append) if not (is_same(output, f) or is_same(1, f))
        ]
        found = [file for file in found if not _is_extracted(file)]
        sources += (wanted := list(filter(is_wanted, found)))
        if not wanted:
            lack = "no file with a fitting extension" if found else "no file to read"
            errors.append(OSError(0, f"this folder has {lack}", name))
        elif left := len(found) - len(wanted):
            complain(f"{name}: passed over {left} of its files, by their extensions")
    for error in errors:
        complain(f"{error.filename}: {error.strerror}")
    return sources, bool(errors)


def _is_extracted(file: str) -> bool:
    """A PDF or the like with its text beside it, as pdftotext leaves them."""
    stem, suffix = os.path.splitext(file)
    return suffix.lower() in (".pdf", ".doc", ".docx", ".rtf") and os.path.isfile(stem + ".txt")


class Reader:
    """Reads as a filter does. It calls `flush` before each wait for more."""

    def __init__(self, job: Job, field: str | None, descriptor: int, flush: Callable[[], None]):
        """With a `field`, each file is JSONL. `descriptor` is that of the output."""
        self.job, self.field, self.descriptor, self.flush = job, field, descriptor, flush
        self.has_records = False

    def __call__(self, name: str) -> Iterator[Input | None]:
        chunks = self._chunks(name)
        if self.field is None:
            yield Input(name, chunks)
            return
        for record in records.records(chunks, self.field, partial(self._reject, name)):
            self.has_records |= bool(record)
            yield record and Input(name, [record[1]], record[0])

    def _chunks(self, name: str) -> Iterator[str]:
        job, is_begun = self.job, False
        try:
            if is_same(self.descriptor, name):
                raise SegError(f"{name}: this file is also the output; use -o to write over it")
            for chunk in reading.read(name, job.encoding, job.bar.advance, self.field is not None):
                yield chunk
                is_begun = True
                self.flush()
        except SegError as error:
            job.fail(name, str(error), is_begun)

    def _reject(self, name: str, line: int, fault: str) -> None:
        self.job.fail(name, f"{shown(name)}:{line}: {fault}")
