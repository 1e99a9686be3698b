"""Fine-tune an encoder for retrieval with a contrastive loss and in-batch negatives."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel

from segcli.cases import encoder_training
from segcli.cases.training_data import Triple
from segcli.core.types import Ints
from segcli.models.networks.paragraph_encoder import ParagraphEncoder, pooling_of

TEMPERATURE = 0.05


class ContrastiveModel(nn.Module):
    """An encoder with the InfoNCE loss over the cosines of queries and cases."""

    def __init__(self, encoder: Any, pooling: str):
        super().__init__()
        self.reader = ParagraphEncoder(encoder, pooling)

    def forward(self, queries: Tensor, cases: Tensor, false_negatives: Tensor) -> Tensor:
        """Return the loss of a batch in which case i is the positive of query i.

        `false_negatives` flags each query's other positives, which the loss leaves out.
        """
        logits = self._embed(queries) @ self._embed(cases).T / TEMPERATURE
        logits = logits.masked_fill(false_negatives, -1e4)
        return nn.functional.cross_entropy(logits, torch.arange(len(logits), device=logits.device))

    def _embed(self, ids: Tensor) -> Tensor:
        """Return a unit vector for each row of subword ids."""
        # The network takes 2 * id + token type, and every type here is 0.
        return nn.functional.normalize(self.reader(2 * ids[None])[0])


def finetune(
    triples: list[Triple],
    output: Path,
    settings: encoder_training.EncoderSettings,
    negatives: int,
    progress: encoder_training.LossCallback,
) -> None:
    """Train the base encoder on the triples, and save it to `output`."""
    source, encoder, tokenizer, max_length = encoder_training.load_base(settings, AutoModel)
    pooling = pooling_of(source, "cls")

    def ids(texts: list[str]) -> Ints:
        """Tokenize, truncate and pad texts."""
        rows = encoder_training.tokenize(tokenizer, [text[: 12 * max_length] for text in texts])
        return encoder_training.pad(tokenizer, [row[: max_length - 2] for row in rows])

    def batches(rng: Random) -> Iterator[tuple[Ints, ...]]:
        """Yield queries, their positives followed by sampled negatives, and the loss's mask."""
        for indices in encoder_training.shuffled_batches(len(triples), settings.batch_size, rng):
            batch = [triples[n] for n in indices]
            cases = [rng.choice(triple.positives) for triple in batch]
            for triple in batch:
                cases += rng.sample(triple.negatives, min(negatives, len(triple.negatives)))
            false_negatives = np.array(
                [[case in triple.positives for case in cases] for triple in batch]
            )
            np.fill_diagonal(false_negatives, False)
            yield ids([triple.query for triple in batch]), ids(cases), false_negatives

    save = partial(encoder_training.save_encoder, encoder, tokenizer, pooling, max_length)

    encoder_training.train(
        ContrastiveModel(encoder, pooling),
        batches,
        triples,
        [negatives],
        output,
        settings,
        progress,
        save,
    )
