"""Trains the bundled provision model from a corpus folder."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Annotated

import onnx
import torch
import typer

from segcli.core.tokens import tokenize
from segcli.models.folder import NETWORK, Config, write_config
from segcli.training.batches import Batch, batches
from segcli.training.loop import Schedule, fit
from segcli.training.lstm import Lstm, to_onnx
from segcli.training.provision.data import Bills


def train(
    corpus: Annotated[Path, typer.Argument(help="A folder with clean/, pdf/ and unlabelled/.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The model folder to write.")],
    steps: int = 14000,
    seed: int = 0,
    hold_out: Annotated[bool, typer.Option(help="Leave out half of pdf/, to tune on.")] = False,
) -> None:
    """Train the provision model. Run it again to resume."""
    torch.set_num_threads(1)  # a second thread gains little, and the result would depend on it
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    bills, network = Bills(corpus, hold_out), Lstm()

    def supply(rng: Random) -> Iterator[Batch]:
        return batches(bills(rng), tokenize, window=256, size=32, rng=rng)

    output.mkdir(parents=True, exist_ok=True)
    checkpoint, losses = output / "checkpoint.pt", []
    for step, loss in fit(network, supply, Schedule(steps, 1e-2, seed), checkpoint):
        losses.append(loss)
        if step % 500 == 0:
            typer.echo(f"step {step} of {steps}: loss {fmean(losses[-500:]):.5f}", err=True)
    onnx.save(to_onnx(network), output / NETWORK)
    write_config(output, Config())
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    typer.run(train)
