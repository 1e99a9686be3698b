"""`seg segment`."""

import os
from enum import StrEnum
from functools import partial
from typing import Annotated, Literal, get_args

import typer

from segcli.cli import config as defaults
from segcli.cli import options
from segcli.cli.inputs import expanded, is_earlier_output
from segcli.cli.job import Job
from segcli.cli.options import network, result, source
from segcli.cli.output import check_output, is_same
from segcli.cli.printing import print_results
from segcli.cli.terminal import warn
from segcli.errors import OptionError
from segcli.io.names import data_advice, is_data
from segcli.io.records import is_jsonl
from segcli.io.writing import Format
from segcli.markup.languages import Markup, is_markup
from segcli.pipeline.choosing import UnitChoice
from segcli.segment import Section

Sections = StrEnum("Sections", get_args(Section))  # type: ignore[misc]  # Typer repeats only enums


what, law = options.group("What to cut"), options.group("Legislation")


def segment(
    context: typer.Context,
    files: Annotated[
        list[str] | None,
        typer.Argument(
            help="Text files, or folders of them. None, or -, is stdin.", metavar="[FILE]..."
        ),
    ] = None,
    unit: Annotated[
        UnitChoice | None,
        what("-u", "--unit", help="auto (the default): provision for a law, else line."),
    ] = None,
    threshold: options.Threshold = None,
    max_length: Annotated[
        int | None,
        what(help="The most characters in a segment, or in a line of a reflow.", metavar="N"),
    ] = None,
    abbreviations: Annotated[
        str | None, what(help="Words never to cut after, one a line.", metavar="FILE")
    ] = None,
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
    markup: Annotated[
        Markup | None, source(help="auto (the default): by the extension, or else the content.")
    ] = None,
    input_format: Annotated[
        Literal["text", "jsonl"] | None,
        source(help="jsonl: a document a line. The default goes by the file's extension."),
    ] = None,
    exclude: options.Exclude = None,
    field: Annotated[
        str | None, source(help="The key of a JSONL record's text (text).", metavar="KEY")
    ] = None,
    format: Annotated[
        Format | None,
        result(
            "-f",
            "--format",
            help="A segment a line, as text or JSON; the document with new line breaks; "
            "or a law's outline. The default is reflow for line, else lines.",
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
    in_place: Annotated[bool, result("--in-place", help="Reflow the files themselves.")] = False,
    check: Annotated[
        bool, result("--check", help="Name the files that a reflow would change, and exit 1.")
    ] = False,
    diff: Annotated[bool, result("--diff", help="Show what a reflow would change.")] = False,
    verbose: Annotated[
        bool, result("-v", "--verbose", help="Say on stderr what was chosen for each file.")
    ] = False,
    model: options.Models = None,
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
    server: Annotated[
        str | None, network(help="Have this seg serve do the cutting.", metavar="URL")
    ] = None,
) -> None:
    """Print a law one provision a line, or prose with semantic line breaks.

    Only white space changes. Example: pdftotext bill.pdf - | seg --remove-noise, or: seg notes.md
    """
    if not files and os.isatty(0):
        typer.echo(context.get_help())
        raise typer.Exit(2)
    formats = in_place or check or diff
    input_format = "jsonl" if field is not None else input_format
    is_declared = bool(input_format) or markup not in (None, "auto")
    names = files or ["-"]
    if names == ["-"] and is_same(output, "-"):
        names = [str(output)]  # so that it has the guards of a file that is replaced
    choose = partial(_wanted, formats=formats, input_format=input_format, is_declared=is_declared)
    sources, has_failed = expanded(names, output, choose, exclude or [])
    if not (formats or is_declared):
        for name in filter(is_data, sources):
            warn(f"{name}: {data_advice(name)}")
            has_failed = True
        sources = [name for name in sources if not is_data(name)]
    fields = {
        name: field or "text"
        for name in sources
        if input_format == "jsonl" or not (formats or is_declared) and is_jsonl(name)
    }
    format = _implied(format, labels or logits, formats, bool(fields), null)
    if format == "tree":
        if unit not in (None, "auto", "provision"):
            raise OptionError(f"--format tree draws provisions, not --unit {unit}")
        unit = "provision"
    holds_input = len(names) == 1 and not (formats or format == "tree" or fields or section)
    folders = [name for name in names if os.path.isdir(name)]
    check_output(output, [abbreviations, tokenizer, *(model or ())])
    check_output(output, [] if holds_input else set(names) - set(folders))
    check_output(output, [] if is_earlier_output(output) else folders)
    given = {
        "unit": unit,
        "model": model or None,
        "format": format,
        "threshold": threshold,
        "max_length": max_length,
        "abbreviations": defaults.abbreviations(abbreviations) if abbreviations else None,
        "markup": markup,
        "remove_noise": remove_noise or None,
        "max_noise_length": max_noise_length,
        "sections": section,
        "justification_pattern": justification_pattern,
        "labels": labels,
        "logits": logits,
        "tokenizer": tokenizer,
        "device": device,
        "window": window,
        "shift": options.shift_value(shift),
        "pooling": pooling,
        "batch_size": batch_size,
        "jobs": jobs,
        "server": server,
    }
    if not sources:
        raise typer.Exit(1)
    job = Job(sources, {k: v for k, v in given.items() if v is not None}, encoding, verbose)
    if formats:
        from segcli.cli.formatting import format_files

        raise typer.Exit(format_files(job, output, in_place, check, diff) or has_failed)
    raise typer.Exit(print_results(job, output, null, fields) or has_failed)


def _wanted(
    files: list[str], formats: bool, input_format: str | None, is_declared: bool
) -> list[str]:
    """Choose which of a folder's files to read."""
    if formats:
        return list(filter(is_markup, files))  # a .txt file may be data, or a licence
    records = list(filter(is_jsonl, files))
    if input_format == "jsonl":
        return records
    texts = [file for file in files if not (is_data(file) or is_jsonl(file))]
    return texts or (files if is_declared else [file for file in records if not is_data(file)])


def _implied(
    format: Format | None, has_details: bool, formats: bool, has_records: bool, null: bool
) -> Format | None:
    if has_details:
        format = _only("jsonl", format, "--labels and --logits")
    if formats:
        format = _only("reflow", format, "--in-place, --check and --diff")
    if has_records and (format := format or "jsonl") == "reflow":
        raise OptionError("JSONL cannot be reflowed; give --format jsonl, lines or tree")
    return _only(format if format == "jsonl" else "lines", format, "-0") if null else format


def _only(needed: Format, given: Format | None, options: str) -> Format:
    if given not in (None, needed):
        raise OptionError(f"{options} can only go with --format {needed}")
    return needed
