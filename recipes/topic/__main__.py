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
from segcli.models.networks.loading import load_trainable
from segcli.models.networks.trainable import untrained
from segcli.training.batches import TokenBatch, bucket_by_length
from segcli.training.datasets.topics import excerpts
from segcli.training.loop import Schedule


def copy_bundled_vectors(network: BlockLstm) -> None:
    """Give a network the bundled topic model's word vectors, exactly as they are stored."""
    bundled = cast(BlockLstm, load_trainable("topic").network)
    network.vectors[:] = bundled.vectors
    network.weights[:] = bundled.weights


def set_distilled_vectors(network: BlockLstm, topics: TopicSampler, path: Path) -> None:
    """Give a network the word vectors in a file, which are distilled first if it is missing."""
    if not path.exists():
        table = distilled(topics.passages(), topics.texts, network.vectors.shape[1])
        with atomic_file(path) as stream:
            torch.save(table, stream)
    network.set_word_vectors(torch.load(path, weights_only=True))


def train(
    corpus: recipe.Corpus,
    output: recipe.Output,
    manuals: recipe.Manuals = recipe.DOCS,
    vectors: Annotated[
        Path | None,
        typer.Option(help="Distil word vectors into this file, in place of the bundled model's."),
    ] = None,
    base: Annotated[
        str | None, typer.Option(help="Go on training this model, and keep its word vectors.")
    ] = None,
    steps: int = 6500,
    learning_rate: float = 3e-3,
    seed: int = 0,
    hold_out: Annotated[bool, typer.Option(help="Leave out a sixth of the companies.")] = False,
) -> None:
    """Train the topic model. Run it again to resume."""
    if base and vectors:
        raise typer.BadParameter("give --base or --vectors, not both")
    recipe.set_seed(seed)
    topics = TopicSampler(corpus, manuals, hold_out)
    trainable = load_trainable(base) if base else untrained("bags", [], "topic")
    network = cast(BlockLstm, trainable.network)
    if vectors:
        set_distilled_vectors(network, topics, vectors)
    elif not base:
        copy_bundled_vectors(network)

    def draw_batches(rng: Random) -> Iterator[TokenBatch]:
        featurize = trainable.model().featurize
        window = trainable.config.window
        return bucket_by_length(excerpts(topics(rng), featurize, window, rng), 512, rng)

    recipe.train_and_save(trainable, draw_batches, Schedule(steps, learning_rate, seed), output)


if __name__ == "__main__":
    typer.run(train)
