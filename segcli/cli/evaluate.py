"""The `seg evaluate` command, which scores a model against labelled examples."""

import json
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from segcli.cli import options
from segcli.cli.options import result, source
from segcli.cli.output import print_lines, print_table
from segcli.cli.terminal import warn
from segcli.errors import SegError
from segcli.io.escaping import escape_controls
from segcli.models.loading import load
from segcli.segmenter import Segmenter

if TYPE_CHECKING:
    from segcli.data.metrics import Scorer


def evaluate(
    files: Annotated[
        list[str], typer.Argument(help="Examples, as for finetune.", metavar="LABELLED...")
    ],
    unit: options.ExamplesUnitOption = None,
    flat: Annotated[bool, source("--flat", help="Hide the text's own line breaks.")] = False,
    heading_level: options.HeadingLevelOption = None,
    encoding: options.EncodingOption = None,
    format: Annotated[
        Literal["table", "json"], result("-f", "--format", help="How to print the figures.")
    ] = "table",
    errors: Annotated[bool, result("--errors", help="Show each wrong cut in context.")] = False,
    threshold: options.ThresholdOption = None,
    model: options.ModelsOption = None,
    tokenizer: options.TokenizerOption = None,
    device: options.DeviceOption = "auto",
    window: options.WindowOption = None,
    shift: options.ShiftOption = None,
    pooling: options.PoolingOption = None,
) -> None:
    """Score a model's cuts against examples: precision, recall and F1, and Pk for topics.

    Example: seg evaluate examples.txt -m model/ --errors
    """
    from segcli.data import metrics
    from segcli.data.loading import read_examples
    from segcli.data.schemes import label_scheme

    name = model[0] if model else None
    if heading_level and not unit:
        unit = "topic"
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
    scorers = {file: metrics.evaluate(segmenter, examples[file], flat) for file in examples}
    total = sum(scorers.values(), metrics.Scorer())
    has_headings = label_scheme(unit).has_headings
    if not total.counts["gold"] and has_headings:
        raise SegError("no changes of topic to score: give documents with two headings or more")
    if not total.counts["gold"]:
        raise SegError(
            "no cuts to score: give a segment a line, and blank lines only between documents"
        )
    baselines = metrics.topic_baselines(chain(*examples.values())) if has_headings else {}
    print_report = _print_json if format == "json" else _print_table
    print_report(total, scorers, baselines, errors)


def _print_json(
    total: "Scorer", files: dict[str, "Scorer"], baselines: dict[str, "Scorer"], show_errors: bool
) -> None:
    """Print the metrics, overall and by file, as one JSON object."""
    report: dict[str, Any] = total.metrics()
    report["files"] = {name: scorer.metrics() for name, scorer in files.items()}
    if baselines:
        report["baselines"] = {name: scorer.metrics() for name, scorer in baselines.items()}
    if show_errors:
        report["errors"] = [mistake._asdict() for mistake in total.mistakes]
    print_lines([json.dumps(report, ensure_ascii=False)])


def _print_table(
    total: "Scorer", files: dict[str, "Scorer"], baselines: dict[str, "Scorer"], show_errors: bool
) -> None:
    """Print the mistakes if asked, then a row of metrics for each file and each baseline."""
    if show_errors:
        print_lines(
            escape_controls("{}: {}: {} ‖ {}".format(*mistake)) for mistake in total.mistakes
        )
    scorers = list(files.items())
    if len(files) > 1:
        scorers.append(("all", total))
    scorers += baselines.items()
    columns = list(total.metrics())
    rows: list[list[Any]] = [["file", *columns]]
    for name, scorer in scorers:
        values = scorer.metrics()
        rows.append([name, *(values.get(column, "-") for column in columns)])
    print_table(rows)
