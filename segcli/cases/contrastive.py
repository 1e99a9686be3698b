"""Draws each query's vector to one of its positives, and away from all else in the batch."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel

from segcli.cases import encoders
from segcli.cases.lessons import Triple
from segcli.core.types import Ints
from segcli.models.networks.pairs import Paragraphs, pooling_of

TEMPERATURE = 0.05


class Contrast(nn.Module):
    def __init__(self, encoder: Any, pooling: str):
        super().__init__()
        self.reader = Paragraphs(encoder, pooling)

    def forward(self, queries: Tensor, cases: Tensor, spared: Tensor) -> Tensor:
        """`cases` opens with each query's positive. Its other positives are `spared`."""
        asked, found = (
            nn.functional.normalize(self.reader(2 * ids[None])[0]) for ids in (queries, cases)
        )
        logits = (asked @ found.T / TEMPERATURE).masked_fill(spared, -1e4)
        return nn.functional.cross_entropy(logits, torch.arange(len(asked), device=logits.device))


def finetune(
    triples: list[Triple],
    output: Path,
    settings: encoders.Settings,
    negatives: int,
    progress: encoders.Progress,
) -> None:
    source, encoder, tokenizer, size = encoders.read_base(settings, AutoModel)
    pooling = pooling_of(source, "cls")

    def ids(texts: list[str]) -> Ints:
        rows = encoders.subwords(tokenizer, [text[: 12 * size] for text in texts])
        return encoders.padded(tokenizer, [row[: size - 2] for row in rows])

    def batches(rng: Random) -> Iterator[tuple[Ints, ...]]:
        for numbers in encoders.drawn(len(triples), settings.batch_size, rng):
            batch = [triples[n] for n in numbers]
            cases = [rng.choice(triple.positives) for triple in batch]
            for triple in batch:
                cases += rng.sample(triple.negatives, min(negatives, len(triple.negatives)))
            spared = np.array([[case in triple.positives for case in cases] for triple in batch])
            np.fill_diagonal(spared, False)
            yield ids([triple.query for triple in batch]), ids(cases), spared

    save = partial(encoders.save_encoder, encoder, tokenizer, pooling, size)
    job = [triples, negatives]
    encoders.train(Contrast(encoder, pooling), batches, job, output, settings, progress, save)
