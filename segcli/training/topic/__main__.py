"""Trains the bundled topic model: first its words' vectors, and then its network."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated, cast

import torch
import typer

from segcli.files import atomic_file
from segcli.models.networks.bags import Bags
from segcli.models.networks.trainable import untrained
from segcli.training import recipe
from segcli.training.batches import Batch, alike
from segcli.training.loop import Schedule
from segcli.training.topic.data import Topics
from segcli.training.topic.sections import excerpts
from segcli.training.topic.vectors import distilled


def train(
    corpus: recipe.Corpus,
    output: recipe.Output,
    vectors: Annotated[Path, typer.Option(help="A file that keeps the words' vectors.")],
    steps: int = 6500,
    seed: int = 0,
    hold_out: Annotated[bool, typer.Option(help="Leave out a sixth of the companies.")] = False,
) -> None:
    """Train the topic model. Run it again to resume."""
    recipe.seeded(seed)
    topics, trainable = Topics(corpus, hold_out), untrained("bags", [], "topic")
    network = cast(Bags, trainable.network)
    if not vectors.exists():
        table = distilled(topics.passages(), topics.texts, network.vectors.shape[1])
        with atomic_file(vectors) as stream:
            torch.save(table, stream)
    network.know(torch.load(vectors, weights_only=True))

    def supply(rng: Random) -> Iterator[Batch]:
        featurize, window = trainable.model().featurize, trainable.config.window
        return alike(excerpts(topics(rng), featurize, window, rng), 512, rng)

    recipe.train(trainable, supply, Schedule(steps, 3e-3, seed), output)


if __name__ == "__main__":
    typer.run(train)
