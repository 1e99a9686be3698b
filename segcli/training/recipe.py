"""What the recipes of the bundled models share."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Annotated

import torch
import typer

from segcli.models.networks.trainable import Trainable
from segcli.training.batches import Batch
from segcli.training.loop import Schedule, fit

Corpus = Annotated[Path, typer.Argument(help="The corpus folder.")]
Manuals = Annotated[Path, typer.Option(help="Where Debian's manuals are; see corpus.py.")]
Output = Annotated[Path, typer.Option("-o", "--output", help="The model folder to write.")]
DOCS = Path("/usr/share/doc")


def seeded(seed: int) -> None:
    torch.set_num_threads(1)  # a second thread gains little, and the result would depend on it
    torch.manual_seed(seed)


def train(
    trainable: Trainable,
    supply: Callable[[Random], Iterator[Batch]],
    schedule: Schedule,
    output: Path,
) -> None:
    """Writes a model folder. An interrupted run resumes from a checkpoint in it."""
    output.mkdir(parents=True, exist_ok=True)
    checkpoint, losses = output / "checkpoint.pt", []
    for step, loss in fit(trainable, supply, schedule, checkpoint):
        losses.append(loss)
        if step % 500 == 0:
            typer.echo(f"step {step} of {schedule.steps}: {fmean(losses[-500:]):.5f}", err=True)
    trainable.save(output)
    checkpoint.unlink()
