"""Trains the bundled topic model: first its words' vectors, and then its network."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated, cast

import torch
import typer

from recipes import recipe
from recipes.topic.data import TopicSampler
from recipes.topic.vectors import distilled
from segcli.files import atomic_file
from segcli.models.networks.block_lstm import BlockLstm
from segcli.models.networks.trainable import untrained
from segcli.training.batches import TokenBatch, bucket_by_length
from segcli.training.datasets.topics import excerpts
from segcli.training.loop import Schedule


def train(
    corpus: recipe.Corpus,
    output: recipe.Output,
    vectors: Annotated[Path, typer.Option(help="A file that keeps the words' vectors.")],
    steps: int = 6500,
    seed: int = 0,
    hold_out: Annotated[bool, typer.Option(help="Leave out a sixth of the companies.")] = False,
) -> None:
    """Train the topic model. Run it again to resume."""
    recipe.set_seed(seed)
    topics = TopicSampler(corpus, hold_out)
    trainable = untrained("bags", [], "topic")
    network = cast(BlockLstm, trainable.network)
    if not vectors.exists():
        table = distilled(topics.passages(), topics.texts, network.vectors.shape[1])
        with atomic_file(vectors) as stream:
            torch.save(table, stream)
    network.set_word_vectors(torch.load(vectors, weights_only=True))

    def draw_batches(rng: Random) -> Iterator[TokenBatch]:
        featurize = trainable.model().featurize
        window = trainable.config.window
        return bucket_by_length(excerpts(topics(rng), featurize, window, rng), 512, rng)

    recipe.train_and_save(trainable, draw_batches, Schedule(steps, 3e-3, seed), output)


if __name__ == "__main__":
    typer.run(train)
