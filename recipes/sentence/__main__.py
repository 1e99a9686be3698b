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
    manuals: recipe.Manuals = recipe.DOCS,
    steps: int = 16000,
    seed: int = 0,
    hold_out: Annotated[bool, typer.Option(help="Leave out a quarter of each dev file.")] = False,
) -> None:
    """Train the sentence model. Run it again to resume."""
    recipe.set_seed(seed)
    sentences = SentenceSampler(corpus, manuals, hold_out)
    # It meets each labelled sentence many times, and would learn their words by heart.
    trainable = untrained("lstm", [], "sentence", word_dropout=0.15)

    def draw_batches(rng: Random) -> Iterator[TokenBatch]:
        return batches(sentences(rng), trainable, 128, 48, rng)

    recipe.train_and_save(trainable, draw_batches, Schedule(steps, 8e-3, seed), output)


if __name__ == "__main__":
    typer.run(train)
