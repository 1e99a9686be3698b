"""`seg segment` as a filter: what is ready is written before each wait for more."""

import shutil
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

import typer

from segcli.cli.inputs import Reader
from segcli.cli.job import Job
from segcli.cli.output import is_same, opened, write_raw
from segcli.cli.terminal import is_styled
from segcli.errors import OptionError
from segcli.files import digest
from segcli.io import reading
from segcli.io.reading import shown
from segcli.io.writing import Format, as_json, as_styled, escape_controls, escape_controls_in_lines
from segcli.markup.languages import is_markup
from segcli.segment import Reflowed, Segment


def print_results(job: Job, output: Path | None, null: bool, fields: dict[str, str]) -> bool:
    """Says if a file failed. `fields` has the key of the text for each file of records."""
    replaced = job.sources[0] if is_same(output, job.sources[0]) else None
    with opened(output, digest(Path(replaced)) if replaced else None) as stream, job.bar:
        printer = _Printer(job, stream, null, replaced)
        read = Reader(job, fields, stream.fileno(), printer.flush)
        for result, format in job.results(read):
            printer.add(result, format)
        printer.draw()
        printer.write()
        is_empty = job.failed.issuperset(job.sources) and not read.has_records
        if is_empty or job.torn or replaced in job.failed:
            raise typer.Exit(1)  # before half a result replaces the only copy of anything
    return bool(job.failed)


class _Printer:
    def __init__(self, job: Job, stream: BinaryIO, null: bool, replaced: str | None):
        self.job, self.stream, self.end = job, stream, "\0" if null else "\n"
        self.is_terminal = stream.isatty()
        self.is_styled = self.is_terminal and is_styled(stream.fileno()) and not null
        self.texts: list[str] = []
        self.replaced = replaced  # the input that the output will replace
        self.law: list[Segment] = []  # those of a tree that is not drawn yet
        self.is_open = False  # the last reflow stopped in mid-line

    def add(self, result: Segment | Reflowed, format: Format | None) -> None:
        if self.is_open:  # or two files would run together
            self.texts.append("\n")
            self.is_open = False
        if isinstance(result, Reflowed):
            self._add_reflow(result)
        elif self.replaced and is_markup(self.replaced):
            raise OptionError(
                f"{self.replaced} would lose its layout; give -f reflow, or another -o"
            )
        elif format == "tree":
            if not result.index:
                self.draw()
            self.law.append(result)
        elif format == "jsonl":
            line = as_json(result)
            self.texts += escape_controls(line) if self.is_terminal else line, self.end
        elif self.is_terminal:
            self.texts += (
                as_styled(result) if self.is_styled else escape_controls(result.text),
                self.end,
            )
        else:
            self.texts += result.text, self.end

    def _add_reflow(self, result: Reflowed) -> None:
        self.texts.append(
            escape_controls_in_lines(result.after) if self.is_terminal else result.after
        )
        self.is_open = result.last and result.after[-1:] not in "\r\n"
        if self.replaced:  # which keeps its encoding, as with --in-place
            if result.last and not self.job.failed:
                saved = reading.read_saved(self.replaced, self.job.encoding)
                self.stream.write(saved.encode("".join(self.texts)))
                self.texts.clear()
        elif not result.last:
            self.flush()

    def draw(self) -> None:
        if self.law:
            from segcli.io.tree import as_tree

            first, width = self.law[0], shutil.get_terminal_size((100, 0)).columns
            name = shown(first.source) + ("" if first.id is None else f": {first.id}")
            self.texts.append(as_tree(name, self.law, width, self.is_styled))
            self.law.clear()

    def flush(self) -> None:
        if self.texts and not self.replaced:
            self.write()

    def write(self) -> None:
        with self.job.bar.aside() if self.is_terminal else nullcontext():
            write_raw(self.stream, "".join(self.texts))
            self.stream.flush()
        self.texts.clear()
