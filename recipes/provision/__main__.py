"""Trains a bundled provision model from a corpus folder."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple

import typer

from recipes import recipe
from recipes.provision.abroad import ForeignLawSampler
from recipes.provision.data import BillSampler
from recipes.provision.pages import PageSampler
from segcli.models.devices import Device, choose
from segcli.models.folder import Architecture
from segcli.models.networks.trainable import untrained
from segcli.training import layouts
from segcli.training.batches import TokenBatch, batches
from segcli.training.loop import Schedule
from segcli.training.parts import Parts, render


class Hyperparameters(NamedTuple):
    """How long, how fast and on what one model is trained."""

    steps: int
    learning_rate: float
    window: int  # steps of the network in each row of a batch
    foreign_share: float  # of the documents drawn
    page_share: float


SETTINGS = {
    "lstm": Hyperparameters(24000, 1e-2, window=128, foreign_share=0.5, page_share=0.03),
    "bert": Hyperparameters(7000, 4e-3, window=128, foreign_share=0.03, page_share=0.0),
}
BATCH_SIZE = 32
VOCABULARY_DOCUMENTS = 6000  # a BERT learns its subwords from this many


class LawSampler:
    """Draws from Brazilian bills, foreign law and real pages."""

    def __init__(
        self, corpus: Path, settings: Hyperparameters, hold_out: bool, leave_out: list[str]
    ):
        self.settings = settings
        self.pages = PageSampler(corpus, hold_out)
        self.bills = BillSampler(corpus, self.pages.furniture(), hold_out)
        self.foreign = ForeignLawSampler(corpus, leave_out)

    def documents(self, rng: Random) -> Iterator[Parts]:
        """Yield documents without end."""
        while True:
            draw = rng.random()
            if draw < self.settings.page_share:
                yield self.pages.document(rng)
            elif draw < self.settings.page_share + self.settings.foreign_share:
                yield self.foreign.document(rng)
            else:
                yield layouts.damaged(self.bills.document(rng), rng)


def train(
    corpus: recipe.Corpus,
    output: recipe.Output,
    arch: Architecture = "lstm",
    steps: int | None = None,
    seed: int = 0,
    device: Device = "cpu",
    hold_out: Annotated[
        bool, typer.Option(help="Leave out half of pdf/ and a third of the publishers of pages/.")
    ] = False,
    leave_out: Annotated[
        list[str] | None, typer.Option(help="A foreign source to check on. Repeat it.")
    ] = None,
) -> None:
    """Train a provision model. Run it again to resume."""
    recipe.set_seed(seed)
    settings = SETTINGS[arch]
    sampler = LawSampler(corpus, settings, hold_out, leave_out or [])
    texts = map(render, islice(sampler.documents(Random(seed)), VOCABULARY_DOCUMENTS))
    trainable = untrained(arch, texts, "provision")
    trainable.on(choose(device, is_large=True))

    def draw_batches(rng: Random) -> Iterator[TokenBatch]:
        return batches(sampler.documents(rng), trainable, settings.window, BATCH_SIZE, rng)

    schedule = Schedule(steps or settings.steps, settings.learning_rate, seed)
    recipe.train_and_save(trainable, draw_batches, schedule, output)


if __name__ == "__main__":
    typer.run(train)
