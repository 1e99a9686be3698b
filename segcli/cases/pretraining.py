"""SAILER's pre-training: an encoder reads the facts, and from its one vector two shallow decoders
rebuild the reasoning and the decision.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoModelForMaskedLM

from segcli.cases import encoders
from segcli.core.types import Ints
from segcli.models.networks.foreign import read_encoder

KEPT = -100  # the label of a token that is not masked


class Masks(NamedTuple):
    encoder: float
    decoder: float


class Sailer(nn.Module):
    """With no layers in its decoders, it is a plain masked language model."""

    def __init__(self, model: Any, layers: int):
        super().__init__()
        self.model, width = model, model.config.hidden_size
        shape = width, model.config.num_attention_heads, 4 * width
        layer = partial(nn.TransformerEncoderLayer, *shape, 0.0, "gelu", batch_first=True)
        stacks = (nn.ModuleList(layer() for _ in range(layers)) for _ in range(2 * bool(layers)))
        self.decoders: Any = nn.ModuleList(stacks)

    def forward(self, *batch: Tensor) -> Tensor:
        """The ids and labels of the facts, and of what each decoder rebuilds."""
        (ids, *others), labels = batch[::2], batch[1::2]
        masked = [own != KEPT for own in labels]

        def decode(encoder: Any, _: object, output: Any) -> Any:
            states = [output.last_hidden_state]
            for layers, own in zip(self.decoders, others, strict=True):
                x = torch.cat([states[0][:, :1], encoder.embeddings(own.clamp(min=0))[:, 1:]], 1)
                for layer in layers:
                    x = layer(x, src_key_padding_mask=own < 0)
                states.append(x)
            output.last_hidden_state = torch.cat(
                [s[m] for s, m in zip(states, masked, strict=True)]
            )[None]
            return output

        # Between the encoder and its head, whatever that is called, which so reads only the masked.
        with self.model.base_model.register_forward_hook(decode):
            logits = self.model(input_ids=ids.clamp(min=0), attention_mask=ids >= 0).logits[0]
        wanted = [own[where] for own, where in zip(labels, masked, strict=True)]
        losses = nn.functional.cross_entropy(logits, torch.cat(wanted), reduction="none")
        return torch.stack(
            [p.sum() / max(len(p), 1) for p in losses.split(list(map(len, wanted)))]
        ).sum()


def pretrain(
    records: list[tuple[str, str, str]],
    output: Path,
    settings: encoders.Settings,
    masks: Masks,
    layers: int,
    progress: encoders.Progress,
) -> None:
    """A record is the facts, the reasoning, and the articles with the decision."""
    source, model, tokenizer, size = encoders.read_base(settings, AutoModelForMaskedLM, "mask")
    columns = list(zip(*records, strict=True))[: 3 if layers else 1]
    parts = [encoders.subwords(tokenizer, list(texts)) for texts in columns]
    # The decoders' masks seek out the rare words: the legal elements, the articles, the outcome.
    weights = [np.ones(len(tokenizer)), *(_rarity(rows, len(tokenizer)) for rows in parts[1:])]

    def batches(rng: Random) -> Iterator[tuple[Ints, ...]]:
        draws = np.random.default_rng(rng.getrandbits(32))
        for numbers in encoders.drawn(len(records), settings.batch_size, rng):
            batch: list[Ints] = []
            for at, rows in enumerate(parts):
                ids = encoders.padded(tokenizer, [_window(rows[n], size - 2, rng) for n in numbers])
                batch += masked(ids, masks[at > 0], weights[at], tokenizer.mask_token_id, draws)
            yield tuple(batch)

    def save(folder: Path) -> None:
        encoder = read_encoder(source, kind=AutoModel)[0]  # which has its pooler too
        encoder.load_state_dict(model.base_model.state_dict(), strict=False)
        encoders.save_encoder(encoder, tokenizer, "cls", size, folder)

    job = [records, masks, layers]
    encoders.train(Sailer(model, layers), batches, job, output, settings, progress, save)


def _rarity(rows: list[Ints], vocabulary: int) -> np.ndarray:
    spread = np.bincount(np.concatenate([np.unique(row) for row in rows]), minlength=vocabulary)
    return np.log((len(rows) + 2) / (spread + 1)) + 0.2


def _window(ids: Ints, size: int, rng: Random) -> Ints:
    """Any stretch, so that all of a long part is read in time."""
    start = rng.randint(0, max(len(ids) - size, 0))
    return ids[start : start + size]


def masked(
    ids: Ints, share: float, weights: np.ndarray, mask: int, draws: np.random.Generator
) -> tuple[Ints, Ints]:
    """The ids to show, and the labels. As in BERT, a tenth of the chosen stay, a tenth change."""
    lengths, places = (ids >= 0).sum(axis=1, keepdims=True), np.arange(ids.shape[1])
    is_text = (places > 0) & (places < lengths - 1)
    keys = np.where(is_text, draws.exponential(size=ids.shape) / weights[ids], np.inf)
    chosen = keys.argsort(axis=1).argsort(axis=1) < np.ceil(share * (lengths - 2))
    fate, anything = draws.random(ids.shape), draws.integers(len(weights), size=ids.shape)
    shown = np.select([~chosen | (fate < 0.1), fate < 0.2], [ids, anything], mask)
    return shown, np.where(chosen, ids, KEPT)
