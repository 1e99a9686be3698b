"""Options that several commands share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from segcli.core import pooling
from segcli.errors import OptionError
from segcli.io.reading import checked_encoding
from segcli.markup.languages import is_markup
from segcli.models import devices
from segcli.models.folder import UnitName, is_model_folder, read_config
from segcli.models.locating import locate


def group(panel: str) -> Callable[..., Any]:
    """Makes options that --help shows together."""

    def option(*names: str, **details: Any) -> Any:
        return typer.Option(*names, rich_help_panel=panel, **details)

    return option


source, result, network, training = map(group, ["Input", "Output", "Model", "Training"])

Encoding = Annotated[
    str | None,
    source(
        help="The input's encoding, if seg cannot tell it.",
        metavar="NAME",
        callback=checked_encoding,
    ),
]
Exclude = Annotated[
    list[str] | None,
    source(help="In a folder, pass over what matches this .gitignore line.", metavar="PATTERN"),
]
OutputFile = Annotated[
    Path | None,
    result("-o", "--output", help="Write to this file, whole or not at all.", metavar="FILE"),
]
OutputFolder = Annotated[
    Path, result("-o", "--output", help="The model folder to write.", metavar="DIR")
]
Force = Annotated[bool, result("--force", help="Replace the folder if it exists.")]
ExamplesUnit = Annotated[
    UnitName | None,
    group("What to cut")(
        "-u", "--unit", help="The default is the model's, or line for markup, or else provision."
    ),
]
HeadingLevel = Annotated[
    int | None,
    source(help="Headings down to this level start a topic.", metavar="N", min=1, max=6),
]
Threshold = Annotated[
    float | None,
    group("What to cut")(help="Cut where the probability is above this.", metavar="P"),
]
Model = Annotated[
    str | None,
    network("-m", "--model", help="A bundled model, a folder or a Hub id.", metavar="MODEL"),
]
Models = Annotated[
    list[str] | None,
    network(
        "-m",
        "--model",
        help="A bundled model, a folder or a Hub id. Repeat it for a vote on topics.",
        metavar="MODEL",
    ),
]
Tokenizer = Annotated[
    str | None,
    network(help="A tokenizer's folder or Hub id, if it is not with the model.", metavar="DIR"),
]
Device = Annotated[devices.Device, network(help="Where the network runs.")]
Window = Annotated[int | None, network(help="Tokens that the model reads at once.", metavar="N")]
Shift = Annotated[
    str | None,
    network(help="The step between windows: tokens (128) or a fraction (0.25).", metavar="N"),
]
Pooling = Annotated[pooling.Pooling | None, network(help="How overlapping windows are combined.")]


def as_model(folder: Path) -> str:
    import shlex

    return shlex.quote(os.path.join(folder, ""))  # with a slash, it is never a bundled name


def shift_value(text: str | None) -> int | float | None:
    try:
        return None if text is None else int(text) if text.isdecimal() else float(text)
    except ValueError:
        raise OptionError(
            f"shift must be a count (128) or a fraction (0.25), not {text!r}"
        ) from None


def examples_unit(model: str | None, files: list[str], level: int | None = None) -> UnitName:
    if level:
        return "topic"
    if model and is_model_folder(folder := locate(model)):
        return read_config(folder).unit
    return "line" if any(map(is_markup, files)) else "provision"


def models_tokenizer(tokenizer: str | None, model: str | None, files: list[str]) -> str | None:
    """--tokenizer is for the dataset alone when the model has one of its own."""
    for_dataset = tokenizer and any(map(os.path.isdir, files))
    return None if for_dataset and is_model_folder(locate(model or "provision")) else tokenizer
