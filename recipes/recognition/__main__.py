"""Train the classifier with which `auto` tells legislation from other text."""

from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import typer

from recipes.recognition.data import Sources, draw_example, read_sources
from segcli.core.tokens import tokenize
from segcli.legal.recognition import (
    FEATURE_BITS,
    LAW_HEAD,
    WEIGHT_STEP,
    Weights,
    feature_value,
    features,
    is_legislation,
)

RATE = 10.0
REPEATS = 2  # updates from each example
DROPOUT = 0.3  # so that no publisher's pet phrase is enough


def train(sources: Sources, steps: int, seed: int = 0) -> Weights:
    """Fit logistic regression by stochastic gradient descent, and round its weights to bytes."""
    rng = Random(seed)
    generator = np.random.default_rng(seed)
    examples = []
    for _ in range(steps):
        text, target = draw_example(sources, rng)
        examples.append((features(tokenize(text[:LAW_HEAD])).astype(np.int32), target))

    weights = np.zeros(2**FEATURE_BITS)
    for step, (found, target) in enumerate(examples * REPEATS):
        kept = found[generator.random(len(found)) >= DROPOUT]
        scale = feature_value(len(found)) / (1 - DROPOUT)
        prob = (1 + np.tanh(weights[kept].sum() * scale / 2)) / 2
        rate = RATE * (1 - step / (steps * REPEATS))
        weights[kept] += rate * (target - prob) * scale
    return np.clip(np.round(weights / WEIGHT_STEP), -127, 127).astype(np.int8)


def report(sources: Sources, weights: Weights) -> None:
    """Print how many documents of each source are taken for laws."""
    for kind, files in sources.items():
        for name, records in files.items():
            count = sum(is_legislation(record["text"], weights) for record in records)
            typer.echo(f"{kind} {name}: {count} of {len(records)} taken for laws", err=True)


def main(
    corpus: Annotated[Path, typer.Argument(help="The corpus folder.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The .npy file to write.")],
    steps: Annotated[int, typer.Option(help="How many examples to draw.")] = 80_000,
    leave_out: Annotated[
        str | None, typer.Option(help="A regular expression: report on these sources instead.")
    ] = None,
) -> None:
    """Train the classifier with which `auto` tells legislation from other text."""
    train_sources, left_out = read_sources(corpus, leave_out)
    weights = train(train_sources, steps)
    np.save(output, weights)
    report(left_out, weights)


if __name__ == "__main__":
    typer.run(main)
