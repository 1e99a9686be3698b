"""`seg segment`."""

import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, BinaryIO, cast, get_args

import typer

from segcli.cli import options
from segcli.cli.options import network, result
from segcli.cli.output import opened, write
from segcli.cli.terminal import Bar, complain, is_styled
from segcli.core.segment import Section, Segment
from segcli.errors import OptionError, SegError
from segcli.formats import reading
from segcli.formats.writing import Format, as_json, as_styled, as_text, harmless
from segcli.models.folder import Unit
from segcli.segmenter import Segmenter

Sections = StrEnum("Sections", get_args(Section))  # type: ignore[misc]  # Typer repeats only enums


what, law = options.group("What to cut"), options.group("Legislation")


def segment(
    context: typer.Context,
    files: Annotated[
        list[str] | None,
        typer.Argument(help="Text files. None, or -, is stdin.", metavar="[FILE]..."),
    ] = None,
    unit: Annotated[Unit, what("-u", "--unit", help="The kind of segment.")] = "provision",
    threshold: options.Threshold = None,
    remove_noise: Annotated[
        bool, law("--remove-noise", help="Drop letterheads, stamps and page numbers.")
    ] = False,
    max_noise_length: Annotated[
        int | None, law(help="Keep noise that has more characters than this (600).", metavar="N")
    ] = None,
    section: Annotated[
        list[Sections] | None, law(help="Keep only this part. Repeat it for several.")
    ] = None,
    justification_pattern: Annotated[
        str | None,
        law(help="A regular expression for the heading of the justification.", metavar="REGEX"),
    ] = None,
    encoding: options.Encoding = None,
    format: Annotated[
        Format | None,
        result(
            "-f", "--format", help="A segment a line: its text (the default), or a JSON object."
        ),
    ] = None,
    output: options.OutputFile = None,
    null: Annotated[
        bool, result("-0", "--null", help="End each segment with NUL, not a newline.")
    ] = False,
    labels: Annotated[
        bool, result("--labels", help="Add each token's span and label. Implies jsonl.")
    ] = False,
    logits: Annotated[
        bool, result("--logits", help="Add each token's span and pooled logits. Implies jsonl.")
    ] = False,
    model: options.Model = None,
    tokenizer: options.Tokenizer = None,
    device: options.Device = "auto",
    window: options.Window = None,
    shift: options.Shift = None,
    pooling: options.Pooling = None,
    batch_size: Annotated[int | None, network(help="Windows in a batch.", metavar="N")] = None,
    jobs: Annotated[
        int | None,
        network("-j", "--jobs", help="Threads. The default is one for each core.", metavar="N"),
    ] = None,
) -> None:
    """Print a bill one provision a line. Only white space changes.

    Example: pdftotext bill.pdf - | seg --remove-noise --section body
    """
    if not files and os.isatty(0):
        typer.echo(context.get_help())
        raise typer.Exit(2)
    if format == "lines" and (labels or logits):
        raise OptionError("--labels and --logits need --format jsonl")
    segmenter = Segmenter(
        unit,
        model,
        threshold=threshold,
        remove_noise=remove_noise,
        max_noise_length=max_noise_length,
        sections=cast(list[Section], section),
        justification_pattern=justification_pattern,
        labels=labels,
        logits=logits,
        tokenizer=tokenizer,
        device=device,
        window=window,
        shift=options.shift_value(shift),
        pooling=pooling,
        batch_size=batch_size,
        jobs=jobs,
    )
    sources = files or ["-"]
    sizes = [reading.size(name) for name in sources]
    total = None if None in sizes else sum(filter(None, sizes))
    with opened(output) as stream, Bar("Cutting", total) as bar:
        show = _style(stream, format == "jsonl" or labels or logits, null)
        run = _Run(stream, bar, encoding, "\0" if null else "\n")
        for found in segmenter.stream((name, run.chunks(name)) for name in sources):
            run.lines.append(show(found))
        run.flush()
        if run.failed == sources or run.torn or any(_same(output, f) for f in run.failed):
            raise typer.Exit(1)  # before half a result replaces the only copy of anything
    raise typer.Exit(bool(run.failed))


def _style(stream: BinaryIO, jsonl: bool, null: bool) -> Callable[[Segment], str]:
    if jsonl:
        return as_json
    if not stream.isatty():
        return as_text
    return as_styled if is_styled(stream.fileno()) and not null else lambda s: harmless(s.text)


def _same(one: Path | int | None, source: str) -> bool:
    """Whether both are the same regular file."""
    other: Any = 0 if source == "-" else source
    return (
        one is not None and all(map(os.path.isfile, (one, other))) and os.path.samefile(one, other)
    )


class _Run:
    """Reads the files, and before each wait for more writes the lines that are ready."""

    def __init__(self, stream: BinaryIO, bar: Bar, encoding: str | None, end: str):
        self.stream, self.bar, self.encoding, self.end = stream, bar, encoding, end
        self.lines: list[str] = []
        self.failed: list[str] = []
        self.torn = False  # a file failed after some of it was printed

    def chunks(self, name: str) -> Iterator[str]:
        begun = False
        try:
            if _same(self.stream.fileno(), name):
                raise SegError(f"{name}: this file is also the output; use -o to write over it")
            for chunk in reading.read(name, self.encoding, self.bar.advance):
                yield chunk
                begun = True
                self.flush()
        except SegError as error:
            with self.bar.aside():
                complain(str(error))
            self.failed.append(name)
            self.torn |= begun

    def flush(self) -> None:
        if not self.lines:
            return
        with self.bar.aside() if self.stream.isatty() else nullcontext():
            write(self.stream, self.end.join(self.lines))
            write(self.stream, self.end)
            self.stream.flush()
        self.lines.clear()
