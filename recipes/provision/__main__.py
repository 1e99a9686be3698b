"""Trains a bundled provision model from a corpus folder."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Annotated, NamedTuple

import typer

from recipes import recipe
from recipes.provision.abroad import ForeignLawSampler
from recipes.provision.data import BillSampler
from segcli.models.devices import Device, choose
from segcli.models.folder import ABROAD, Architecture
from segcli.models.networks.trainable import untrained
from segcli.training.batches import TokenBatch, batches
from segcli.training.loop import Schedule
from segcli.training.parts import render


class Hyperparameters(NamedTuple):
    """How long and how fast one model is trained."""

    steps: int
    learning_rate: float
    window: int  # tokens in each row of a batch


BRAZILIAN = {
    "lstm": Hyperparameters(steps=24000, learning_rate=1e-2, window=256),
    "bert": Hyperparameters(steps=7000, learning_rate=4e-3, window=128),
}
FOREIGN = Hyperparameters(steps=16000, learning_rate=8e-3, window=192)
BATCH_SIZE = 32
VOCABULARY_DOCUMENTS = 6000  # a BERT learns its subwords from this many


def train(
    corpus: recipe.Corpus,
    output: recipe.Output,
    arch: Architecture = "lstm",
    steps: int | None = None,
    seed: int = 0,
    device: Device = "cpu",
    hold_out: Annotated[bool, typer.Option(help="Leave out half of pdf/, to tune on.")] = False,
    abroad: Annotated[bool, typer.Option(help=f"Train {ABROAD}.")] = False,
    leave_out: Annotated[str, typer.Option(help="With --abroad, a source to check on.")] = "",
) -> None:
    """Train a provision model. Run it again to resume."""
    recipe.set_seed(seed)
    sampler: BillSampler | ForeignLawSampler
    if abroad:
        name = ABROAD
        sampler = ForeignLawSampler(corpus, leave_out)
        settings = FOREIGN
    else:
        name = "provision"
        sampler = BillSampler(corpus, hold_out)
        settings = BRAZILIAN[arch]

    texts = map(render, islice(sampler.documents(Random(seed)), VOCABULARY_DOCUMENTS))
    trainable = untrained(arch, texts, name)
    trainable.on(choose(device, is_large=True))

    def draw_batches(rng: Random) -> Iterator[TokenBatch]:
        documents = sampler.documents(rng)
        return batches(documents, trainable.tokenize, settings.window, BATCH_SIZE, rng)

    schedule = Schedule(steps or settings.steps, settings.learning_rate, seed)
    recipe.train_and_save(trainable, draw_batches, schedule, output)


if __name__ == "__main__":
    typer.run(train)
