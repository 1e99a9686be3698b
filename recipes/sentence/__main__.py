"""Trains the bundled sentence model."""

from collections.abc import Iterator
from random import Random
from typing import Annotated

import typer

from recipes import recipe
from recipes.sentence.data import SentenceSampler
from segcli.models.networks.trainable import untrained
from segcli.training.batches import TokenBatch, batches
from segcli.training.loop import Schedule


def train(
    corpus: recipe.Corpus,
    output: recipe.Output,
    steps: int = 16000,
    seed: int = 0,
    hold_out: Annotated[
        bool, typer.Option(help="Leave out an eighth of each small treebank.")
    ] = False,
) -> None:
    """Train the sentence model. Run it again to resume."""
    recipe.set_seed(seed)
    sentences = SentenceSampler(corpus, hold_out)
    # It meets each labelled sentence many times, and would learn their words by heart.
    trainable = untrained("lstm", [], "sentence", word_dropout=0.15)

    def draw_batches(rng: Random) -> Iterator[TokenBatch]:
        return batches(sentences(rng), trainable, 64, 32, rng)

    recipe.train_and_save(trainable, draw_batches, Schedule(steps, 1e-2, seed), output)


if __name__ == "__main__":
    typer.run(train)
