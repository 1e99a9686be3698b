"""`seg segment` as a formatter: --in-place, --check and --diff."""

import hashlib
import os
from collections import deque
from contextlib import nullcontext
from pathlib import Path
from typing import cast

from segcli.cli.job import Job
from segcli.cli.output import opened, write
from segcli.errors import OptionError, SegError
from segcli.files import atomic_file, compression
from segcli.io.reading import Saved, read_saved, shown
from segcli.io.writing import as_diff
from segcli.markup.languages import by_name
from segcli.pipeline.choosing import Input
from segcli.segment import Reflowed


def format_files(job: Job, output: Path | None, in_place: bool, check: bool, diff: bool) -> bool:
    """Says if a file failed, or if `check` found a change."""
    if in_place and (check or diff or output):
        raise OptionError("--in-place cannot go with --check, --diff or -o")
    if in_place and "-" in job.sources:
        raise OptionError("--in-place needs files, not stdin")
    if output and not diff:
        raise OptionError("with --check, -o can only take the output of --diff")
    files, changed = _Files(job, in_place), False
    with opened(output) if diff else nullcontext() as stream, job.bar:
        for result, _ in job.results(files.read):
            if not (done := files.add(cast(Reflowed, result))):
                continue
            (source, saved, text), changed = done, True
            if stream:
                lines = as_diff(shown(source), saved.mark + saved.text, saved.mark + text)
                if stream.isatty() or saved.codec.startswith("utf"):
                    write(stream, lines)
                else:  # patch compares bytes
                    stream.write(lines.encode(saved.codec, "backslashreplace"))
            if check:
                job.say(f"{shown(source)}: would be reflowed")
            if in_place:
                files.save(source, saved, text)
    return bool(job.failed) or (check and changed)


class _Files:
    """Each is read whole first, so that one that fails halfway is never written."""

    def __init__(self, job: Job, in_place: bool):
        self.job, self.in_place = job, in_place
        self.waiting: deque[tuple[str, Saved, list[str]]] = deque()
        self.seen: set[str] = set()

    def read(self, source: str) -> list[Input]:
        job, path = self.job, os.path.realpath(source)
        is_declared = source == "-" or job.given.get("markup", "auto") != "auto"
        if os.path.isfile(source) and not (is_declared or by_name(source) and by_name(path)):
            job.say(f"{source}: skipped, as its name is not that of prose; --markup overrides this")
        elif self.in_place and os.path.exists(source) and not _is_plain_file(source):
            job.fail(source, f"{source}: not a plain file, so it cannot be changed in place")
        elif path not in self.seen:
            self.seen.add(path)
            try:
                saved = read_saved(source, job.encoding)
            except SegError as error:
                job.fail(source, str(error))
                return []
            job.bar.advance(len(saved.text))
            self.waiting.append((source, saved, []))
            return [Input(source, [saved.text])]
        return []

    def add(self, result: Reflowed) -> tuple[str, Saved, str] | None:
        """A file that is complete and has changed, with its new text."""
        while self.waiting[0][0] != result.source:  # one that failed
            self.waiting.popleft()
        source, saved, pieces = self.waiting[0]
        pieces.append(result.after)
        if not result.last:
            return None
        self.waiting.popleft()
        return (source, saved, text) if (text := "".join(pieces)) != saved.text else None

    def save(self, source: str, saved: Saved, text: str) -> None:
        try:
            as_read = hashlib.sha256(saved.encode(saved.text)).digest()
            with atomic_file(Path(source), as_read) as stream:
                stream.write(saved.encode(text))
        except (OSError, SegError) as error:
            self.job.fail(source, f"cannot write {source}: {getattr(error, 'strerror', error)}")


def _is_plain_file(source: str) -> bool:
    return os.path.isfile(source) and not compression(source)
