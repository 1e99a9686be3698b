"""What the recipes of the bundled models share."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Annotated

import torch
import typer

from segcli.models.networks.trainable import Trainable
from segcli.training.batches import TokenBatch
from segcli.training.loop import LossReduction, Schedule, mean_loss, train_tagger

Corpus = Annotated[
    Path, typer.Argument(help="The corpus folder, which holds provision/ and others.")
]
Manuals = Annotated[Path, typer.Option(help="Where Debian's manuals are; see corpus.py.")]
Output = Annotated[Path, typer.Option("-o", "--output", help="The model folder to write.")]
DOCS = Path("/usr/share/doc")


def set_seed(seed: int) -> None:
    """Make torch deterministic."""
    torch.set_num_threads(1)  # a second thread gains little, and the result would depend on it
    torch.manual_seed(seed)


def train_and_save(
    trainable: Trainable,
    draw_batches: Callable[[Random], Iterator[TokenBatch]],
    schedule: Schedule,
    output: Path,
    reduce_losses: LossReduction = mean_loss,
) -> None:
    """Train a model and write its folder. An interrupted run resumes from a checkpoint there."""
    output.mkdir(parents=True, exist_ok=True)
    checkpoint = output / "checkpoint.pt"
    losses = []
    for step, loss in train_tagger(trainable, draw_batches, schedule, checkpoint, reduce_losses):
        losses.append(loss)
        if step % 500 == 0:
            typer.echo(f"step {step} of {schedule.steps}: {fmean(losses[-500:]):.5f}", err=True)
    trainable.save(output)
    checkpoint.unlink()
