"""The options of segmenting, declared once.

The command line, `[tool.seg]`, `Segmenter` and the server's requests are all built from `Options`.
"""

import math
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, fields
from enum import IntEnum
from typing import Any, get_args

from segcli.core.labels import ROLES, Role
from segcli.core.pooling import Pooling
from segcli.core.windows import shift_in_tokens
from segcli.errors import OptionError, check_range
from segcli.registry import MARKUPS, UNITS
from segcli.segment import Level, Section

AUTO = "auto"
MAX_WINDOW = 8192
DEVICES = AUTO, "cpu", "cuda", "mps"


class Access(IntEnum):
    """The least trusted place that may set an option. Each place above it may too."""

    PROJECT = 0  # a config file, which anyone who can edit a repository can edit
    REQUEST = 1  # a client of the server, which may name no file or model
    COMMAND = 2
    PYTHON = 3


@dataclass(frozen=True)
class Spec:
    """How an option is described, and which values it takes."""

    help: str
    group: str  # its heading in --help
    access: Access
    kind: type  # of one value: str, int, float or bool
    is_list: bool = False
    choices: tuple[str, ...] = ()
    least: float = -math.inf
    most: float = math.inf
    flags: tuple[str, ...] = ()  # if they are not just its name
    metavar: str | None = None


def _option(default: Any, help: str, group: str, access: Access, kind: type, **more: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(help, group, access, kind, **more)})


WHAT = "What to cut"
LAW = "Legislation"
INPUT = "Input"
OUTPUT = "Output"
MODEL = "Model"


@dataclass(frozen=True, kw_only=True)
class Options:
    """What to cut, and how. None stands for the model's own value."""

    unit: str = _option(
        AUTO,
        "auto (the default): provision for a law, else line.",
        WHAT,
        Access.PROJECT,
        str,
        choices=(AUTO, *UNITS),
        flags=("-u", "--unit"),
    )
    threshold: float | None = _option(
        None,
        "Cut where the probability is above this.",
        WHAT,
        Access.PROJECT,
        float,
        least=0,
        most=1,
        metavar="P",
    )
    max_length: int | None = _option(
        None,
        "The most characters in a segment, or in a line of a reflow.",
        WHAT,
        Access.PROJECT,
        int,
        least=1,
        metavar="N",
    )
    min_length: int | None = _option(
        None,
        "Join a topic with fewer characters to a neighbour.",
        WHAT,
        Access.PROJECT,
        int,
        least=1,
        metavar="N",
    )
    abbreviations: Collection[str] = _option(
        (),
        "Words never to cut after, one a line.",
        WHAT,
        Access.PROJECT,
        str,
        is_list=True,
        metavar="FILE",
    )
    rewrap: bool = _option(
        False, "In a reflow, ignore the line breaks that are there.", WHAT, Access.PROJECT, bool
    )
    roles: Collection[Role] | None = _option(
        None,
        "Keep only this part of a judgment. Repeat it for several.",
        WHAT,
        Access.REQUEST,
        str,
        is_list=True,
        choices=ROLES,
        flags=("--role",),
    )
    remove_noise: bool = _option(
        False, "Drop letterheads, stamps and page numbers.", LAW, Access.REQUEST, bool
    )
    in_force: bool = _option(
        False, "Drop what the publisher struck out, in HTML or DOCX.", LAW, Access.REQUEST, bool
    )
    max_noise_length: int | None = _option(
        None,
        "Keep noise that has more characters than this (600).",
        LAW,
        Access.REQUEST,
        int,
        least=0,
        metavar="N",
    )
    sections: Collection[Section] | None = _option(
        None,
        "Keep only this part. Repeat it for several.",
        LAW,
        Access.REQUEST,
        str,
        is_list=True,
        choices=get_args(Section),
        flags=("--section",),
    )
    level: Level | None = _option(
        None,
        "Keep all that lies below this level in one segment.",
        LAW,
        Access.REQUEST,
        str,
        choices=get_args(Level),
    )
    justification_pattern: str | re.Pattern[str] | None = _option(
        None,
        "A regular expression for the heading of the justification.",
        LAW,
        Access.REQUEST,
        str,
        metavar="REGEX",
    )
    only_noise: bool = _option(
        False, "Give the stretches that remove_noise drops, as segments.", LAW, Access.PYTHON, bool
    )
    outline: bool = _option(
        True, "Give each provision its kind, path and headings.", LAW, Access.PYTHON, bool
    )
    markup: str = _option(
        AUTO,
        "auto (the default): by the extension, or else the content.",
        INPUT,
        Access.PROJECT,
        str,
        choices=(AUTO, *MARKUPS),
    )
    verbatim: bool = _option(
        False, "Keep the line breaks and spaces in each segment.", OUTPUT, Access.REQUEST, bool
    )
    labels: bool = _option(
        False, "Add each token's span and label. Implies jsonl.", OUTPUT, Access.REQUEST, bool
    )
    logits: bool = _option(
        False,
        "Add each token's span and pooled logits. Implies jsonl.",
        OUTPUT,
        Access.REQUEST,
        bool,
    )
    model: Any = _option(  # a name, a path, a list of those, or a model that is loaded
        None,
        "A bundled model, a folder or a Hub id. Repeat it for a vote on topics.",
        MODEL,
        Access.COMMAND,
        str,
        is_list=True,
        flags=("-m", "--model"),
        metavar="MODEL",
    )
    tokenizer: Any = _option(  # a name or a path
        None,
        "A tokenizer's folder or Hub id, if it is not with the model.",
        MODEL,
        Access.COMMAND,
        str,
        metavar="DIR",
    )
    device: Any = _option(
        AUTO, "Where the network runs.", MODEL, Access.COMMAND, str, choices=DEVICES
    )
    window: int | None = _option(
        None,
        "Tokens that the model reads at once.",
        MODEL,
        Access.REQUEST,
        int,
        least=1,
        most=MAX_WINDOW,
        metavar="N",
    )
    shift: int | float | None = _option(
        None,
        "The step between windows: tokens (128) or a fraction (0.25).",
        MODEL,
        Access.REQUEST,
        float,
        metavar="N",
    )
    pooling: Pooling | None = _option(
        None,
        "How overlapping windows are combined.",
        MODEL,
        Access.REQUEST,
        str,
        choices=get_args(Pooling),
    )
    batch_size: int | None = _option(
        None, "Windows in a batch.", MODEL, Access.COMMAND, int, least=1, most=1024, metavar="N"
    )
    jobs: int | None = _option(
        None,
        "Threads. The default is one for each core.",
        MODEL,
        Access.COMMAND,
        int,
        least=1,
        most=1024,
        flags=("-j", "--jobs"),
        metavar="N",
    )

    def __post_init__(self) -> None:
        for name, default in DEFAULTS.items():
            value = getattr(self, name)
            if value is not default:
                check_value(name, value)
        if self.min_length and self.max_length and self.min_length > self.max_length:
            raise OptionError(f"min length {self.min_length} is above max length {self.max_length}")
        if self.shift is not None:
            shift_in_tokens(self.shift, 1)


SPECS: dict[str, Spec] = {option.name: option.metadata["spec"] for option in fields(Options)}
DEFAULTS: dict[str, Any] = {option.name: option.default for option in fields(Options)}


def specs_for(access: Access) -> dict[str, Spec]:
    """Return the options that may be set from a place."""
    return {name: spec for name, spec in SPECS.items() if spec.access <= access}


def check_value(name: str, value: Any) -> None:
    """Raise an OptionError if a value is outside an option's choices or range."""
    spec = SPECS[name]
    shown = name.replace("_", " ")
    if spec.choices:
        for one in as_list(value) if spec.is_list else [value]:
            if one not in spec.choices:
                raise OptionError(f"{shown} must be one of {', '.join(spec.choices)}, not {one!r}")
    elif spec.least > -math.inf:
        check_range(shown, value, spec.least, spec.most)


def as_list(values: Iterable[str] | None) -> list[str]:
    """Return the values of an option that takes several. A lone string is one value."""
    return [values] if isinstance(values, str) else list(values or ())
