"""Trains a bundled provision model from a corpus folder."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from segcli.models.devices import Device, choose
from segcli.models.folder import ABROAD, Architecture
from segcli.models.networks.trainable import untrained
from segcli.training import recipe
from segcli.training.batches import Batch, batches
from segcli.training.loop import Schedule
from segcli.training.parts import render
from segcli.training.provision.abroad import Laws
from segcli.training.provision.data import Bills

# Steps, learning rate, and the tokens of each of a batch's 32 windows.
PLANS = {"lstm": (24000, 1e-2, 256), "bert": (7000, 4e-3, 128)}
PLAN_ABROAD = 16000, 8e-3, 192


def train(
    corpus: Annotated[Path, typer.Argument(help="A folder with clean/, pdf/ and unlabelled/.")],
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
    recipe.seeded(seed)
    bills = Laws(corpus, leave_out) if abroad else Bills(corpus, hold_out)
    usual_steps, rate, window = PLAN_ABROAD if abroad else PLANS[arch]
    texts = map(render, islice(bills(Random(seed)), 6000))
    trainable = untrained(arch, texts, ABROAD if abroad else "provision")
    trainable.on(choose(device, is_large=True))

    def supply(rng: Random) -> Iterator[Batch]:
        return batches(bills(rng), trainable.tokenize, window, 32, rng)

    recipe.train(trainable, supply, Schedule(steps or usual_steps, rate, seed), output)


if __name__ == "__main__":
    typer.run(train)
