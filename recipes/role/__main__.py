"""Trains the bundled role model, on the word vectors of the topic model."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from random import Random
from typing import Annotated, cast

import typer

from recipes import recipe
from recipes.corpus import CorpusRecord, read
from recipes.role.cues import redrafted
from segcli.data.example import Example
from segcli.data.records import from_corpus
from segcli.models.networks.block_lstm import BlockLstm
from segcli.models.networks.loading import load_trainable
from segcli.models.networks.trainable import untrained
from segcli.training.batches import TokenBatch, bucket_by_length
from segcli.training.datasets.roles import drop_sentences, featurize_layouts, weighted_role_loss
from segcli.training.loop import Schedule


def is_dev(record: CorpusRecord) -> bool:
    """Return whether a judgment is in the quarter that --hold-out leaves out."""
    return zlib.crc32(record["id"].encode()) % 4 == 0


def punctuated(example: Example) -> Example:
    """Restore the periods of a judgment that has a sentence a line without them."""
    if len(re.findall(r"[a-z]\n", example.text)) < example.text.count("\n") / 2:
        return example
    starts = [start + example.text.count("\n", 0, start) for start in example.starts]
    return replace(example, text=example.text.replace("\n", ". "), starts=starts)


def augmented(records: list[CorpusRecord], lang: str, rng: Random) -> list[Example]:
    """Return the judgments of one source, and copies with periods or other courts' stock words."""
    examples = [from_corpus(record, record["id"], "role") for record in records]
    if lang == "en":
        examples += [punctuated(example) for example in examples if punctuated(example) != example]
    originals = examples * 4 if lang == "pt" else examples[::2]
    return examples + [redrafted(example, lang, rng) for example in originals]


def copy_topic_vectors(network: BlockLstm) -> None:
    """Give a network the leading principal components of the topic model's word vectors."""
    topic = cast(BlockLstm, load_trainable("topic").network)
    vectors = topic.vectors[:, -network.vectors.shape[1] :].float()
    network.set_word_vectors(
        vectors / vectors.norm(dim=1, keepdim=True).clamp(min=1) * topic.weights[:, None]
    )


def train(
    corpus: recipe.Corpus,
    output: recipe.Output,
    steps: int = 5400,
    seed: int = 0,
    hold_out: Annotated[bool, typer.Option(help="Leave out a quarter of each file.")] = False,
) -> None:
    """Train the role model. Run it again to resume."""
    recipe.set_seed(seed)
    trainable = untrained("bags", [], "role")
    copy_topic_vectors(cast(BlockLstm, trainable.network))
    featurize = trainable.model().featurize
    sources = []
    for file in read(corpus, "role/*/*.train.*"):
        records = [record for record in file if not (hold_out and is_dev(record))]
        examples = augmented(records, file[0]["lang"][:2], Random(seed))
        sources.append([featurize_layouts(example, featurize) for example in examples])

    def draw_batches(rng: Random) -> Iterator[TokenBatch]:
        drawn = (rng.choice(rng.choice(sources)) for _ in count())
        rows = (drop_sentences(layouts, trainable.config.window, rng) for layouts in drawn)
        return bucket_by_length(chain.from_iterable(rows), 800, rng, keeps_ends=True)

    recipe.train_and_save(
        trainable, draw_batches, Schedule(steps, 3e-3, seed), output, weighted_role_loss
    )


if __name__ == "__main__":
    typer.run(train)
