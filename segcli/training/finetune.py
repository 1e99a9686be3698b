"""Teaches a model a user's examples."""

import math
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch

from segcli.data.example import Example
from segcli.data.metrics import Scorer, evaluate
from segcli.errors import OptionError
from segcli.legal.language import language_of
from segcli.legal.recognition import LAW_HEAD
from segcli.models.devices import choose
from segcli.models.folder import ABROAD, Unit, bundled, new_folder
from segcli.models.networks.loading import load_trainable
from segcli.models.networks.trainable import BUNDLED, Trainable, untrained
from segcli.segmenter import MAX_WINDOW, Segmenter
from segcli.training.batches import Batch
from segcli.training.courses import COURSES, WINDOW, Lines, Pairs
from segcli.training.loop import Schedule, checkpoints, fit, token_losses
from segcli.training.settings import Settings

Progress = Callable[[int, int], object]  # steps done, and steps in all

FEWEST_STEPS = 10  # in an epoch: a dozen lines fill no batch, but can be laid out many ways
FEWEST_EPOCHS, MOST_EPOCHS = 3, 20
LAST_SHARE = 0.5  # the stage on all examples, against the one that holds some back


class Kind(NamedTuple):
    learning_rate: float
    batch_size: int
    tokens: int  # about what two cores learn from in fifteen seconds


KINDS = {
    "lstm": Kind(1.5e-2, 16, 700_000),
    "bert": Kind(4e-3, 8, 250_000),
    "large": Kind(2e-4, 8, 0),
    "sentence lstm": Kind(4e-3, 16, 400_000),
    "line lstm": Kind(4e-3, 8, 300_000),
    "bags": Kind(1.5e-3, 4, 100_000),
    "pair": Kind(1e-3, 1, 0),
    "topic large": Kind(6e-5, 1, 0),
}


@dataclass(frozen=True)
class Outcome:
    before: Scorer
    after: Scorer
    epochs: int


def finetune(
    examples: list[Example], output: Path, settings: Settings, progress: Progress
) -> Outcome:
    """Learns from most examples and is scored on the rest, then learns from all of them.

    Without that last stage, a correction that happened to be held back would be ignored.
    """
    torch.manual_seed(settings.seed)
    trainable = _start(settings, examples)
    run = _Run(trainable, settings, examples)
    drafts = checkpoints(
        output, [examples, replace(settings, force=False, device="auto")], trainable.network
    )

    per_epoch, epochs = run.length()
    steps = per_epoch * epochs
    last = math.ceil(steps * LAST_SHARE)
    before, losses = run.score(), []
    if isinstance(run.course, Lines):
        run.course.learn_lengths()
    for step, _ in run.fit("kept", steps, 1.0, drafts / "held.pt"):
        progress(step, steps + last)
        if settings.early_stopping and step % per_epoch == 0:
            losses.append(run.loss())
            if min(losses[-settings.early_stopping :]) > min(losses):
                epochs, steps, last = step // per_epoch, step, math.ceil(step * LAST_SHARE)
                break
    after = run.score()
    for step, _ in run.fit("all", last, 0.5, drafts / "all.pt"):
        progress(steps + step, steps + last)

    is_noisy = settings.unit == "provision" and any(example.noise for example in examples)
    if trainable.config.noise == "none" and is_noisy:
        trainable.config = replace(trainable.config, noise="inside")
    trainable.config = replace(trainable.config, origin="")
    with new_folder(output, settings.force) as draft:
        trainable.save(draft)
    shutil.rmtree(drafts)
    return Outcome(before, after, epochs)


def _start(settings: Settings, examples: list[Example]) -> Trainable:
    unit = settings.unit
    if settings.from_scratch:
        texts = (example.text for example in examples)
        trainable = untrained(settings.arch or "lstm", texts, unit)
        trainable.config = replace(trainable.config, noise="none")
    else:
        base = settings.base or (
            f"{unit}-bert" if settings.arch == "bert" else _usual(unit, examples)
        )
        if not settings.base and base not in bundled():
            raise OptionError(f"there is no bundled BERT of --unit {unit}; give --base an encoder")
        trainable = load_trainable(base, settings.tokenizer, as_base=True, purpose=unit)
        if settings.arch not in (None, found := trainable.config.architecture):
            raise OptionError(f"the base is of --arch {found}, not {settings.arch}")
        are_stretches = trainable.config.reads_blocks or BUNDLED[unit][0].reads_blocks
        if are_stretches and unit != trainable.config.unit:
            raise OptionError(f"{base} cannot become a model of --unit {unit}; leave out --base")
        if unit != trainable.config.unit:
            own = BUNDLED[unit][0]
            trainable.config = replace(
                trainable.config, unit=unit, threshold=own.threshold, noise="none"
            )
    return trainable.on(choose(settings.device, trainable.is_large))


def _usual(unit: Unit, examples: list[Example]) -> str:
    """The bundled model that would cut most of these."""
    foreign = sum(len(e.text) for e in examples if language_of(e.text[:LAW_HEAD]) != "pt")
    is_abroad = unit == "provision" and 2 * foreign > sum(len(e.text) for e in examples)
    return ABROAD if is_abroad else unit


class _Run:
    """A model in training, and the choices that follow from its kind."""

    def __init__(self, trainable: Trainable, settings: Settings, examples: list[Example]):
        self.trainable, self.settings, config = trainable, settings, trainable.config
        kind = Pairs if config.architecture == "pair" else COURSES[config.unit]
        self.course = kind(trainable, examples, Random(settings.seed))

        size = "large" if trainable.is_large else config.architecture
        self.kind = KINDS.get(f"{config.unit} {size}") or KINDS[size]
        usual = config.window if config.reads_blocks else WINDOW
        self.window = min(settings.window or usual, config.max_window or MAX_WINDOW)
        self.batch_size = settings.batch_size or self.kind.batch_size
        if config.architecture == "bert" and not config.document_frame[0]:
            # A transformer is lost at positions that it was not trained on.
            trainable.config = replace(config, window=self.window, shift=0.5)

    def length(self) -> tuple[int, int]:
        """Steps in an epoch, and epochs."""
        window = WINDOW if self.settings.unit == "role" else self.window  # which holds a judgment
        step = window * self.batch_size * self.settings.gradient_accumulation
        per_epoch = max(math.ceil(self.course.size / step), FEWEST_STEPS)
        fitting = min(max(self.kind.tokens // (per_epoch * step), FEWEST_EPOCHS), MOST_EPOCHS)
        return per_epoch, self.settings.epochs or fitting

    def fit(
        self, part: str, steps: int, pace: float, checkpoint: Path
    ) -> Iterator[tuple[int, float]]:
        settings = self.settings
        rate = (settings.learning_rate or self.kind.learning_rate) * pace
        schedule = Schedule(
            steps,
            rate,
            settings.seed,
            settings.gradient_accumulation,
            settings.misclassified_weight,
            self.course.calm,
        )
        return fit(self.trainable, lambda rng: self._batches(part, rng), schedule, checkpoint)

    def score(self) -> Scorer:
        segmenter = Segmenter(self.settings.unit, self.trainable.model(), markup="text", jobs=1)
        return evaluate(segmenter, self.course.held)

    def loss(self) -> float:
        return sum(
            token_losses(torch.tensor(self.trainable.logits(ids)), torch.tensor(targets))
            .sum()
            .item()
            for ids, targets in islice(self._batches("held", Random(0)), 2)
        )

    def _batches(self, part: str, rng: Random) -> Iterator[Batch]:
        return self.course.batches(part, self.window, self.batch_size, rng)
