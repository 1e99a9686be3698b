"""`seg segment` as a filter: what is ready is written before each wait for more input."""

from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

import typer

from segcli.cli.output import is_same, opened, write_raw
from segcli.cli.run import CommandRun
from segcli.cli.terminal import is_styled
from segcli.core.pause import Pause
from segcli.document import Document, Ended, Event, Failed, Input, Started, Warned
from segcli.errors import OptionError, SegError
from segcli.files import digest
from segcli.io.documents import read_documents
from segcli.io.escaping import display_name
from segcli.io.readers.base import ReadSettings
from segcli.io.reading import read_saved
from segcli.io.writers.base import Style, Writer, get_writer
from segcli.markup.languages import is_markup
from segcli.segment import Reflowed, Segment

MOST_HELD = 2**16  # characters that wait to be written


def print_results(run: CommandRun, output: Path | None, null: bool, field: str) -> None:
    """Cut the files of a run, and write the results to `output` or stdout."""
    first, _ = run.files[0]
    replaced = first if is_same(output, first) else None
    with opened(output, digest(Path(replaced)) if replaced else None) as stream, run.bar:
        settings = ReadSettings(run.encoding, field, run.bar.advance, run.say)

        def read(source: str, format: str) -> Iterable[Input | Failed | Pause]:
            if is_same(stream.fileno(), source):
                error = SegError("this file is also the output; use -o to write over it")
                return [Failed(source, error)]
            return read_documents(source, settings, format)

        printer = _Printer(run, stream, null, replaced)
        for format, events in run.groups(read):
            printer.print(events, format)
        printer.finish()
        if printer.is_incomplete or (run.failed and not printer.started):
            raise typer.Exit(1)  # before half a result replaces the only copy of anything


class _Printer:
    """Hands each document's results to its writer, and the writer's text to the stream."""

    def __init__(self, run: CommandRun, stream: BinaryIO, null: bool, replaced: str | None):
        """`replaced` is the input that the output will replace, if there is one."""
        self.run = run
        self.stream = stream
        self.replaced = replaced
        has_colour = stream.isatty() and is_styled(stream.fileno()) and not null
        self.style = Style(stream.isatty(), has_colour, "\0" if null else "\n")
        self.started: set[str] = set()
        self.is_incomplete = False  # a file failed after some of it was done
        self._writers: dict[str, Writer] = {}
        self._texts: list[str] = []
        self._size = 0
        self._is_mid_line = False  # the last reflow had no final newline
        self._saves_as_input = False  # a reflow of the input keeps its encoding

    def print(self, events: Iterable[Event], format: str | None) -> None:
        """Write the events of a run. With no format, each document gets its unit's default."""
        writer: Writer
        for event in events:
            if type(event) is Segment:
                self._add(writer.write(event))  # noqa: F821
            elif type(event) is Started:
                writer = self._start(event.document, format)
            elif type(event) is Ended:
                self.run.report_end()
                self._add(writer.end_document())
            elif type(event) is Reflowed:
                self._add(writer.write(event))
                self._is_mid_line = event.text[-1:] not in "\r\n"
            elif type(event) is Failed:
                self.run.report_failure(event)
                self.is_incomplete |= event.line is None and event.source in self.started
            elif type(event) is Warned:
                self.run.say(f"{display_name(event.source)}: {event.message}")
            elif not self._saves_as_input:
                self.flush()

    def finish(self) -> None:
        """End the output, and write all that waits."""
        for writer in self._writers.values():
            self._add(writer.end_output())
        self.flush()

    def flush(self) -> None:
        """Write all that waits."""
        text = "".join(self._texts)
        self._texts.clear()
        self._size = 0
        with self.run.bar.aside() if self.style.is_terminal else nullcontext():
            if self.replaced and self._saves_as_input and not self.run.failed:
                self.stream.write(read_saved(self.replaced, self.run.encoding).encode(text))
            else:
                write_raw(self.stream, text)
            self.stream.flush()

    def _start(self, document: Document, format: str | None) -> Writer:
        """Begin a document, and return its writer."""
        self.run.report_start(document)
        self.started.add(document.source)
        if self.replaced and is_markup(self.replaced) and not document.is_reflow:
            advice = "give -f reflow, or another -o"
            raise OptionError(f"{self.replaced} would lose its layout; {advice}")
        self._saves_as_input = bool(self.replaced) and document.is_reflow
        if self._is_mid_line:  # or two files would run together
            self._add("\n")
            self._is_mid_line = False
        name = format or ("reflow" if document.is_reflow else "lines")
        if name not in self._writers:
            self._writers[name] = get_writer(name)(self.style)
        self._add(self._writers[name].start_document())
        return self._writers[name]

    def _add(self, text: str) -> None:
        self._texts.append(text)
        self._size += len(text)
        if self._size > MOST_HELD and not self._saves_as_input:
            self.flush()
