"""Trains the bundled sentence model."""

from collections.abc import Iterator
from random import Random
from typing import Annotated

import typer

from recipes import recipe
from recipes.sentence.data import SentenceSampler
from recipes.sentence.scripts import with_unknown_words
from segcli.models.networks.loading import load_trainable
from segcli.models.networks.trainable import untrained
from segcli.training.batches import TokenBatch, batches
from segcli.training.loop import Schedule


def train(
    corpus: recipe.Corpus,
    output: recipe.Output,
    steps: int = 16000,
    seed: int = 0,
    hold_out: Annotated[bool, typer.Option(help="Leave out an eighth of the treebanks.")] = False,
    base: Annotated[str, typer.Option(help="A model to go on training.")] = "",
    learning_rate: float = 1e-2,
) -> None:
    """Train the sentence model. Run it again to resume."""
    recipe.set_seed(seed)
    sentences = SentenceSampler(corpus, hold_out)
    trainable = load_trainable(base) if base else untrained("lstm", [], "sentence")

    def draw_batches(rng: Random) -> Iterator[TokenBatch]:
        for ids, targets in batches(sentences(rng), trainable, 64, 32, rng):
            yield TokenBatch(with_unknown_words(ids, trainable.config.word_bits, rng), targets)

    recipe.train_and_save(trainable, draw_batches, Schedule(steps, learning_rate, seed), output)


if __name__ == "__main__":
    typer.run(train)
