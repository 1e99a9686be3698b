"""Trains the bundled role model, on the word vectors of the topic model."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from random import Random
from typing import Annotated, cast

import torch
import typer
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from recipes import recipe
from recipes.corpus import CorpusRecord, read
from recipes.role import brazil
from recipes.role.cues import redrafted
from segcli.data.example import Example
from segcli.data.records import from_corpus
from segcli.models.networks.block_lstm import BlockLstm
from segcli.models.networks.loading import load_trainable
from segcli.models.networks.trainable import Trainable, untrained
from segcli.training.batches import TokenBatch, bucket_by_length
from segcli.training.datasets.roles import (
    JudgmentSentences,
    drop_sentences,
    featurize_layouts,
    weighted_role_loss,
)
from segcli.training.loop import Schedule

Source = list[list[JudgmentSentences]]  # judgments, each in its layouts
COMPOSED_SHARE = 6  # composed judgments are drawn as often as this many files of the corpus


def is_dev(record: CorpusRecord) -> bool:
    """Return whether a judgment is in the quarter that --hold-out leaves out."""
    return zlib.crc32(record["id"].encode()) % 4 == 0


def punctuated(example: Example) -> Example:
    """Restore the periods of a judgment that has a sentence a line without them."""
    if len(re.findall(r"[a-z]\n", example.text)) < example.text.count("\n") / 2:
        return example
    starts = [start + example.text.count("\n", 0, start) for start in example.starts]
    return replace(example, text=example.text.replace("\n", ". "), starts=starts)


def augmented(examples: list[Example], lang: str, rng: Random) -> list[Example]:
    """Return the judgments of one source, and copies with periods or other courts' stock words."""
    if lang == "en":
        examples = examples + [punctuated(own) for own in examples if punctuated(own) != own]
    originals = examples * 4 if lang == "pt" else examples[::2]
    return examples + [redrafted(example, lang, rng) for example in originals]


def copy_topic_vectors(network: BlockLstm) -> None:
    """Give a network the leading principal components of the topic model's word vectors."""
    topic = cast(BlockLstm, load_trainable("topic").network)
    vectors = topic.vectors[:, -network.vectors.shape[1] :].float()
    network.set_word_vectors(
        vectors / vectors.norm(dim=1, keepdim=True).clamp(min=1) * topic.weights[:, None]
    )


def fit(trainable: Trainable, sources: list[Source], schedule: Schedule, output: Path) -> Trainable:
    """Train on judgments drawn from each source equally often, unless `output` is already done."""

    def draw_batches(rng: Random) -> Iterator[TokenBatch]:
        drawn = (rng.choice(rng.choice(sources)) for _ in count())
        rows = (drop_sentences(layouts, trainable.config.window, rng) for layouts in drawn)
        return bucket_by_length(chain.from_iterable(rows), 800, rng, keeps_ends=True)

    if not (output / "model.onnx").exists():
        recipe.train_and_save(trainable, draw_batches, schedule, output, weighted_role_loss)
    return load_trainable(str(output))


def train(
    corpus: recipe.Corpus,
    output: recipe.Output,
    steps: int = 5400,
    seed: int = 0,
    hold_out: Annotated[bool, typer.Option(help="Leave out a quarter of each file.")] = False,
    composed: Annotated[int, typer.Option(help="How many judgments to compose.")] = 1200,
    base: Annotated[str, typer.Option(help="A model to take in place of the first stage.")] = "",
) -> None:
    """Train the role model on the corpus, then with composed judgments too. Run again to resume."""
    recipe.set_seed(seed)
    trainable = load_trainable(base) if base else untrained("bags", [], "role")
    featurize = trainable.model().featurize
    sources = []
    brazilian = []
    for file in read(corpus, "role/*/*.train.*"):
        records = [record for record in file if not (hold_out and is_dev(record))]
        examples = [from_corpus(record, record["id"], "role") for record in records]
        lang = file[0]["lang"][:2]
        if lang == "pt":
            examples = [brazil.with_operative_part(example) for example in examples]
            brazilian += examples
        examples = augmented(examples, lang, Random(seed))
        sources.append([featurize_layouts(example, featurize) for example in examples])

    if not base:
        copy_topic_vectors(cast(BlockLstm, trainable.network))
        trainable = fit(trainable, sources, Schedule(steps, 3e-3, seed), output / "first-stage")

    news = read(corpus, "sentence/general/pt-*.train.*", needed=False)
    rules = brazil.grammar(brazilian, [record["text"] for file in news for record in file])
    rounds = []
    for number, length in enumerate([steps // 2, steps // 3]):
        rng = Random(seed + number)
        drawn = (brazil.compose(rules, rng) for _ in range(composed))
        source = [featurize_layouts(example, featurize) for example in drawn]
        schedule = Schedule(length, 1.5e-3, seed + number)
        mixed = sources + [source] * COMPOSED_SHARE
        trainable = fit(trainable, mixed, schedule, output / f"round-{number + 1}")
        rounds.append(parameters_to_vector(trainable.network.parameters()))
    # The mean of the rounds' weights does better than either.
    vector_to_parameters(torch.stack(rounds).mean(0), trainable.network.parameters())
    trainable.save(output)


if __name__ == "__main__":
    typer.run(train)
