"""The options, and the way from each document to its unit's model."""

import math
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast, get_args

from segcli.core.breaks import Abbreviations
from segcli.core.pooling import Pooling
from segcli.core.windows import shift_in_tokens
from segcli.errors import OptionError, SegError, check_choice, check_range
from segcli.legal.sections import compile_pattern
from segcli.markup.languages import Markup
from segcli.models.devices import Device
from segcli.models.folder import ABROAD, UnitName
from segcli.models.loading import is_path, load
from segcli.models.runner import Model
from segcli.pipeline.choosing import LEGAL_OPTIONS, Document, Input, UnitChoice, chosen
from segcli.pipeline.marks import ByteOrderMarks
from segcli.pipeline.plan import Failure, Plan, Result
from segcli.pipeline.routing import routed
from segcli.segment import Reflowed, Section, Segment

if TYPE_CHECKING:
    from segcli.legal.outline import Outline

MAX_WINDOW, MAX_BATCH_SIZE, MAX_JOBS = 8192, 1024, 1024
THREADS_PAY = 2**17  # characters; on a shorter text they cost more than they save

# A source and its chunks, with a record's id if it has one. None is a pause in the input.
Documents = Iterable[tuple[str, Iterable[str]] | Input | None]


def _raise(source: str, error: SegError) -> None:
    raise SegError(f"{source}: {error}") from None


@dataclass
class Segmenter:
    """Cuts text into segments. The options are those of `seg segment`; None is the model's own.

    >>> [s.text for s in Segmenter()("Art. 1º Fica criada a horta. Art. 2º Revoga-se a Lei 7.")]
    ['Art. 1º Fica criada a horta.', 'Art. 2º Revoga-se a Lei 7.']
    """

    unit: UnitChoice = "auto"
    model: str | Path | Sequence[str | Path] | Model | None = None
    _: KW_ONLY
    threshold: float | None = None
    max_length: int | None = None
    abbreviations: Collection[str] = ()
    markup: Markup = "auto"
    remove_noise: bool = False
    max_noise_length: int | None = None
    sections: Collection[Section] | None = None
    justification_pattern: str | re.Pattern[str] | None = None
    outline: bool = True
    labels: bool = False
    logits: bool = False
    tokenizer: str | Path | None = None
    device: Device = "auto"
    window: int | None = None
    shift: int | float | None = None
    pooling: Pooling | None = None
    batch_size: int | None = None
    jobs: int | None = None

    def __post_init__(self) -> None:
        self._check()
        self._plans: dict[str, Plan] = {}
        names = {"model": self.model, "tokenizer": self.tokenizer}
        # For a copy in a process with another working folder.
        self._paths = {key: _absolute(name) for key, name in names.items()}
        model = self.model or None
        if model and not isinstance(model, Model):
            model = load(
                model, self.tokenizer, self.device, None if self.unit == "auto" else self.unit
            )
        self._unit = self._settled(cast(Model | None, model))
        if self._unit != "auto":
            self._plan(self._unit, self._unit, cast(Model | None, model))
        elif self.tokenizer or self.device not in ("auto", "cpu"):
            self._plan("provision", "provision")  # which says now if these cannot be used

    def __call__(self, text: str) -> list[Segment]:
        return list(self.stream([("-", [_string(text)])]))

    def reflow(self, text: str) -> str:
        """The text with a line break at each cut, and only white space in prose changed."""
        results = self.results([("-", [_string(text)])], reflow=True)
        return "".join(cast(Reflowed, result).after for result in results)

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Segment]]:
        """The segments of each text in turn. It reads ahead a little, to work in batches."""
        if isinstance(texts, str):
            raise TypeError("expected many texts, not one str")
        segments: list[Any] = []
        for result in self._results((("-", [_string(text)]) for text in texts), False, id, _raise):
            if result is None:
                yield segments
                segments = []
            else:
                segments.append(result)

    def stream(self, documents: Documents) -> Iterator[Segment]:
        """The segments of each (source, chunks of text), as they are read, in flat memory.

        An empty chunk says that the input has paused, and brings out what is ready.
        """
        return cast(Iterator[Segment], self.results(documents, reflow=False))

    def results(
        self,
        documents: Documents,
        reflow: bool | None,
        tell: Callable[[Document], object] = id,
        fail: Failure = _raise,
    ) -> Iterator[Segment | Reflowed]:
        """With `reflow` as None, semantic lines are a reflow and other units are segments.

        `tell` hears what was chosen for each document, and `fail` of one that cannot be done.
        """
        return filter(None, self._results(documents, reflow, tell, fail))

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the options travel, and the model is loaded again from its name."""
        options = {field.name: getattr(self, field.name) for field in fields(self)}
        options.update(self._paths)
        return partial(Segmenter, **options), ()

    def _results(
        self,
        documents: Documents,
        reflow: bool | None,
        tell: Callable[[Document], object],
        fail: Failure,
    ) -> Iterator[Result]:
        if reflow and (self.remove_noise or self.sections):
            raise OptionError("a reflow drops no text; leave out --remove-noise and --section")

        if reflow and self._unit == "role":
            raise OptionError("roles cannot be shown in a reflow; give --format jsonl")

        marks = ByteOrderMarks()

        def choose(given: tuple[Any, ...]) -> Document:
            document = chosen(marks.strip(Input(*given)), self._unit, self.markup, reflow)
            tell(document)
            return document

        chosen_documents = (given and choose(given) for given in documents)
        return marks.restore(routed(chosen_documents, self._plan_for, fail))

    def _plan_for(self, document: Document) -> Plan:
        is_abroad = document.language != "pt" and not self.model
        return self._plan(document.unit, ABROAD if is_abroad else document.unit)

    def _check(self) -> None:
        check_choice("unit", self.unit, UnitChoice)
        check_choice("markup", self.markup, Markup)
        check_choice("device", self.device, Device)
        check_choice("pooling", self.pooling or "sum", Pooling)
        check_range("threshold", self.threshold, 0, 1)
        check_range("max length", self.max_length, 1, math.inf)
        check_range("max noise length", self.max_noise_length, 0, math.inf)
        check_range("window", self.window, 1, MAX_WINDOW)
        check_range("batch size", self.batch_size, 1, MAX_BATCH_SIZE)
        check_range("jobs", self.jobs, 1, MAX_JOBS)
        shift_in_tokens(_or(self.shift, 1), 1)
        sections = _several(self.sections) or get_args(Section)
        self._sections = frozenset(
            check_choice("section", section, Section) for section in sections
        )
        pattern = self.justification_pattern or None
        self._pattern = compile_pattern(pattern) if isinstance(pattern, str) else pattern

    def _settled(self, model: Model | None) -> UnitChoice:
        """A model, or an option of legislation, says what "auto" means."""
        unit = self.unit
        if model and unit == "auto":
            unit = model.config.unit
        elif model and unit != model.config.unit and not model.config.suits_any_unit:
            raise OptionError(f"this is a model of --unit {model.config.unit}, not {unit}")
        if any(getattr(self, name) for name in LEGAL_OPTIONS):
            if unit not in ("auto", "provision"):
                raise OptionError(f"noise and sections are options of --unit provision, not {unit}")
            unit = "provision"
        if unit == "role" and self.threshold is not None:
            raise OptionError("each sentence takes its likeliest role; leave out --threshold")
        return unit

    def _plan(self, unit: UnitName, name: str, model: Model | None = None) -> Plan:
        """`name` is that of the bundled model to use, unless `model` takes its place."""
        if name not in self._plans:
            model = model or load(name, self.tokenizer, self.device)
            own = model.config
            window = min(self.window or own.window, own.max_window or MAX_WINDOW)
            self._plans[name] = Plan(
                unit=unit,
                model=model,
                window=window,
                shift=shift_in_tokens(self.shift or own.shift, window),
                pooling=self.pooling or own.pooling,
                batch_size=self.batch_size,
                jobs=self.jobs or cpu_count(),
                threshold=_or(self.threshold, own.threshold),
                max_length=self.max_length,
                abbreviations=Abbreviations(_several(self.abbreviations)),
                removed_noise=_or(self.max_noise_length, own.max_noise_length) * self.remove_noise,
                sections=self._sections,
                justification=self._pattern,
                outline=_outline() if self.outline and unit == "provision" else None,
                split=partial(sentence_ends, abbreviations=self.abbreviations, jobs=self.jobs),
                labels=self.labels,
                logits=self.logits,
            )
        return self._plans[name]


def sentence_ends(
    text: str, abbreviations: Collection[str] = (), jobs: int | None = 1
) -> list[int]:
    """Of all but the last."""
    jobs = jobs if len(text) > THREADS_PAY else 1
    return [s.end for s in Segmenter("sentence", abbreviations=abbreviations, jobs=jobs)(text)[:-1]]


def _outline() -> "type[Outline]":
    from segcli.legal.outline import Outline  # its patterns take some milliseconds to compile

    return Outline


def _absolute(name: Any) -> Any:
    if isinstance(name, list | tuple):
        return list(map(_absolute, name))
    return os.path.abspath(name) if is_path(name) else name


def cpu_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _or(value: Any, default: Any) -> Any:
    return default if value is None else value


def _several(values: Collection[Any] | None) -> Collection[Any]:
    return [values] if isinstance(values, str) else values or ()


def _string(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    return text
