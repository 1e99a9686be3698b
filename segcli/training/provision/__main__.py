"""Trains a bundled provision model from a corpus folder."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Annotated

import torch
import typer

from segcli.models.devices import Device, choose
from segcli.models.folder import Architecture
from segcli.networks.trainable import untrained
from segcli.training.batches import Batch, batches
from segcli.training.loop import Schedule, fit
from segcli.training.parts import render
from segcli.training.provision.data import Bills

# Steps, learning rate, and the tokens of each of a batch's 32 windows.
PLANS = {"lstm": (24000, 1e-2, 256), "bert": (7000, 4e-3, 128)}


def train(
    corpus: Annotated[Path, typer.Argument(help="A folder with clean/, pdf/ and unlabelled/.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The model folder to write.")],
    arch: Architecture = "lstm",
    steps: int | None = None,
    seed: int = 0,
    device: Device = "cpu",
    hold_out: Annotated[bool, typer.Option(help="Leave out half of pdf/, to tune on.")] = False,
) -> None:
    """Train a provision model. Run it again to resume."""
    torch.set_num_threads(1)  # a second thread gains little, and the result would depend on it
    torch.manual_seed(seed)
    bills, (usual_steps, rate, window) = Bills(corpus, hold_out), PLANS[arch]
    trainable = untrained(arch, map(render, islice(bills(Random(seed)), 6000)))
    trainable.on(choose(device, is_large=True))

    def supply(rng: Random) -> Iterator[Batch]:
        return batches(bills(rng), trainable.tokenize, window, 32, rng)

    output.mkdir(parents=True, exist_ok=True)
    schedule = Schedule(steps or usual_steps, rate, seed)
    checkpoint, losses = output / "checkpoint.pt", []
    for step, loss in fit(trainable, supply, schedule, checkpoint):
        losses.append(loss)
        if step % 500 == 0:
            typer.echo(
                f"step {step} of {schedule.steps}: loss {fmean(losses[-500:]):.5f}", err=True
            )
    trainable.save(output)
    checkpoint.unlink()


if __name__ == "__main__":
    typer.run(train)
