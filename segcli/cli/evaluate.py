"""`seg evaluate`."""

import json
from itertools import chain
from typing import Annotated, Literal

import typer

from segcli.cli import options
from segcli.cli.options import result, source
from segcli.cli.output import print_lines, print_table
from segcli.cli.terminal import warn
from segcli.errors import SegError
from segcli.io.writing import escape_controls
from segcli.models.loading import load
from segcli.segmenter import Segmenter


def evaluate(
    files: Annotated[
        list[str], typer.Argument(help="Examples, as for finetune.", metavar="LABELLED...")
    ],
    unit: options.ExamplesUnit = None,
    flat: Annotated[bool, source("--flat", help="Hide the text's own line breaks.")] = False,
    heading_level: options.HeadingLevel = None,
    encoding: options.Encoding = None,
    format: Annotated[
        Literal["table", "json"], result("-f", "--format", help="How to print the figures.")
    ] = "table",
    errors: Annotated[bool, result("--errors", help="Show each wrong cut in context.")] = False,
    threshold: options.Threshold = None,
    model: options.Models = None,
    tokenizer: options.Tokenizer = None,
    device: options.Device = "auto",
    window: options.Window = None,
    shift: options.Shift = None,
    pooling: options.Pooling = None,
) -> None:
    """Score a model's cuts against examples: precision, recall and F1, and Pk for topics.

    Example: seg evaluate examples.txt -m model/ --errors
    """
    from segcli.data import metrics as tally
    from segcli.data.examples import read_examples

    name, unit = model[0] if model else None, unit or ("topic" if heading_level else None)
    own_tokenizer = options.models_tokenizer(tokenizer, name, files)
    loaded = load(model, own_tokenizer, device, unit) if model else None
    unit = unit or (loaded.config.unit if loaded else options.examples_unit(None, files))
    segmenter = Segmenter(
        unit,
        loaded,
        threshold=threshold,
        markup="text",  # the examples are prose already
        device=device,
        window=window,
        shift=options.shift_value(shift),
        pooling=pooling,
    )
    examples = {
        file: list(read_examples([file], encoding, tokenizer, name, unit, heading_level, warn))
        for file in files
    }
    tallies = {file: tally.evaluate(segmenter, same, flat) for file, same in examples.items()}
    total = sum(tallies.values(), tally.Scorer())
    if not total.counts["gold"] and unit == "topic":
        raise SegError("no changes of topic to score: give documents with two headings or more")
    if not total.counts["gold"]:
        raise SegError(
            "no cuts to score: give a segment a line, and blank lines only between documents"
        )
    figures = {file: counted.metrics() for file, counted in tallies.items()}
    others = tally.topic_baselines(chain(*examples.values())) if unit == "topic" else {}
    baselines = {baseline: counted.metrics() for baseline, counted in others.items()}
    if format == "json":
        mistakes = {"errors": [mistake._asdict() for mistake in total.mistakes]} if errors else {}
        more = {"files": figures, **({"baselines": baselines} if baselines else {}), **mistakes}
        print_lines([json.dumps(total.metrics() | more, ensure_ascii=False)])
        return
    if errors:
        print_lines(
            escape_controls("{}: {}: {} ‖ {}".format(*mistake)) for mistake in total.mistakes
        )
    columns = list(total.metrics())
    rows = [*figures.items(), *[("all", total.metrics())] * (len(figures) > 1), *baselines.items()]
    print_table(
        [["file", *columns], *([name, *(row.get(c, "-") for c in columns)] for name, row in rows)]
    )
