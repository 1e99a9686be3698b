"""`seg dataset-export`."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import typer

from segcli.cli import options
from segcli.cli.options import result, source
from segcli.cli.output import check_output, opened, write
from segcli.cli.terminal import warn
from segcli.data.example import Example, Line
from segcli.errors import OptionError, check_range, needs_extra
from segcli.files import atomic_folder, check_free, uncompressed_name
from segcli.io import reading
from segcli.io.writing import ExportFormat
from segcli.legal.noise import text_and_noise
from segcli.models.loading import load, locate

topics = options.group("Pairs, for --unit topic")

_BY_SUFFIX: dict[str, ExportFormat] = {
    ".json": "jsonl",
    ".jsonl": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
}


def dataset_export(
    files: Annotated[
        list[str],
        typer.Argument(help="A Hugging Face dataset, or any examples.", metavar="DATASET..."),
    ],
    uncertain: Annotated[
        int | None,
        source(help="From raw documents, the N passages the model is least sure of.", metavar="N"),
    ] = None,
    encoding: options.Encoding = None,
    format: Annotated[
        ExportFormat | None,
        result("-f", "--format", help="By default what -o's extension says, or else text."),
    ] = None,
    output: Annotated[
        str | None,
        result("-o", "--output", help="A file, or a new folder for a dataset.", metavar="FILE"),
    ] = None,
    remove_noise: Annotated[bool, result("--remove-noise", help="Leave the noise out.")] = False,
    unit: options.ExamplesUnit = None,
    heading_level: options.HeadingLevel = None,
    strategy: Annotated[
        Literal["section", "paragraph", "consecutive"] | None,
        topics(help="Sections or paragraphs under like headings, or neighbours (the default)."),
    ] = None,
    samples: Annotated[
        int | None,
        topics(
            help="Pairs of each label for a passage, at most (3).", metavar="N", min=1, max=1000
        ),
    ] = None,
    synonyms: Annotated[
        str | None, topics(help="JSON: the topics to keep, each with its headings.", metavar="FILE")
    ] = None,
    split: Annotated[
        str | None, topics(help="Shares of the documents, such as 80,10,10.", metavar="SHARES")
    ] = None,
    seed: Annotated[int, topics(help="The same seed gives the same pairs.", metavar="N")] = 0,
    model: options.Model = None,
    tokenizer: options.Tokenizer = None,
    device: options.Device = "auto",
) -> None:
    """Convert examples or a dataset, pick passages to correct, or draw pairs on topics.

    Example: seg dataset-export --uncertain 20 bills/*.txt -o examples.txt
    """
    from segcli.data.examples import read_examples
    from segcli.data.exporting import exported

    path = Path(output) if output else None
    check_output(path, [*files, synonyms, model, tokenizer])
    suffix = Path(uncompressed_name(output or "")).suffix.lower()
    if any([strategy, samples, synonyms, split, heading_level]) or unit == "topic":
        from segcli.cli.pair_export import export_pairs, read_synonyms

        if unit not in (None, "topic") or uncertain:
            raise OptionError("pairs are for --unit topic, and not for --uncertain")
        found = list(read_examples(files, encoding, unit="topic", level=heading_level, warn=warn))
        drawing = (
            strategy or "consecutive",
            samples or 3,
            read_synonyms(synonyms) if synonyms else None,
        )
        export_pairs(found, path, format or _BY_SUFFIX.get(suffix, "jsonl"), *drawing, split, seed)
        return
    if output and output.endswith(os.sep):
        format = format or "dataset"
    format = format or _BY_SUFFIX.get(suffix, "text")
    if format == "dataset" and not output:
        raise OptionError("--format dataset needs -o and a new folder")
    examples: Iterable[Example] = read_examples(
        files, encoding, tokenizer, model, unit or "provision"
    )
    if check_range("uncertain", uncertain, 1, 10**6):
        from segcli.data.uncertainty import least_sure

        texts = ("".join(reading.read(file, encoding)) for file in files)
        loaded = load(name, tokenizer, device) if (name := model or unit) else None
        passages = least_sure(loaded, texts, uncertain or 0)
        examples = map(Example.from_lines, passages)

    longest = sys.maxsize if remove_noise else 0
    cut = ([text_and_noise(piece, longest) for piece in example.slices()] for example in examples)
    documents = filter(None, ([line for line in lines if line[0]] for lines in cut))
    if format == "dataset" and path:
        _save_dataset(documents, tokenizer or model or "provision-bert", path)
        return
    with opened(path) as stream:
        for line in exported(documents, format):
            write(stream, line)


def _save_dataset(documents: Iterable[list[Line]], tokenizer: str, folder: Path) -> None:
    check_free(folder)
    with needs_extra("train", "writing a dataset"):
        from segcli.data.datasets import write_dataset
        from segcli.models.subwords import read_subwords
    with atomic_folder(folder) as draft:
        write_dataset(documents, read_subwords(locate(tokenizer, weights=False)), draft)
