"""Load, batch for, train and save an encoder, for both pre-training and fine-tuning."""

import json
import math
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import nn
from transformers import AutoTokenizer

from segcli.core.types import Ints
from segcli.errors import SegError, first_line
from segcli.files import atomic_folder
from segcli.models.devices import Device, choose
from segcli.models.folder import ENCODER_CONFIG, ENCODER_WEIGHTS, TOKENIZER
from segcli.models.hub import SENTENCE_FILES
from segcli.models.locating import locate
from segcli.models.networks.convert import max_positions, read_encoder
from segcli.models.networks.paragraph_encoder import POOLINGS
from segcli.training import loop, processes
from segcli.training.loop import Schedule, checkpoint_folder
from segcli.training.settings import WEIGHT_DECAY, Precision

LossCallback = Callable[[int, int, float], object]  # steps done, steps in all, and the loss
FILES = [ENCODER_CONFIG, ENCODER_WEIGHTS, TOKENIZER, "tokenizer_config.json", "modules.json"]
FILES += [SENTENCE_FILES[0], "1_Pooling"]


@dataclass(frozen=True)
class EncoderSettings:
    """The options that `seg cases pretrain` and `seg cases finetune` share."""

    base: str
    epochs: int
    steps: int | None
    batch_size: int
    gradient_accumulation: int
    learning_rate: float
    max_length: int
    seed: int
    device: Device
    force: bool
    precision: Precision = "fp32"
    warmup: float | None = None
    weight_decay: float = WEIGHT_DECAY


def load_base(settings: EncoderSettings, kind: Any, *needed: str) -> tuple[Path, Any, Any, int]:
    """Return the base model's folder, network, tokenizer and maximum input length.

    `kind` is the transformers class to load it with. The tokenizer must have the special tokens
    `needed`, beside [CLS] and [SEP].
    """
    torch.manual_seed(settings.seed)  # for the weights that it lacks
    source = locate(settings.base)
    network = read_encoder(source, kind=kind)[0]
    tokenizer = _load_tokenizer(source)
    for name in (*needed, "cls", "sep"):
        if getattr(tokenizer, f"{name}_token_id") is None:
            raise SegError(f"{settings.base}: not a BERT; its tokenizer lacks [{name.upper()}]")
    return source, network, tokenizer, min(settings.max_length, max_positions(network))


def _load_tokenizer(folder: Path) -> Any:
    """Load a folder's tokenizer, without running any code from the folder."""
    try:
        found = AutoTokenizer.from_pretrained(
            folder, local_files_only=True, trust_remote_code=False
        )
    except Exception as error:  # transformers raises many kinds
        raise SegError(f"{folder}: cannot read the tokenizer: {first_line(error)}") from None
    found.split_special_tokens = True  # "[MASK]" in a judgment is only text
    return found


def tokenize(tokenizer: Any, texts: list[str]) -> list[Ints]:
    """Return the subword ids of each text, without special tokens."""
    batches = (texts[at : at + 64] for at in range(0, len(texts), 64))
    found = (tokenizer(batch, add_special_tokens=False)["input_ids"] for batch in batches)
    return [np.array(ids, np.int32) for rows in found for ids in rows]


def pad(tokenizer: Any, rows: list[Ints]) -> Ints:
    """Put each row between [CLS] and [SEP], and pad the rows to one length with -1."""
    ids = np.full((len(rows), max(map(len, rows)) + 2), -1)
    for line, row in zip(ids, rows, strict=True):
        line[: len(row) + 2] = [tokenizer.cls_token_id, *row, tokenizer.sep_token_id]
    return ids


def shuffled_batches(count: int, size: int, rng: Random) -> Iterator[list[int]]:
    """Yield the indices of each batch's records without end, shuffling at each epoch."""
    while True:
        order = rng.sample(range(count), count)
        yield from (order[at : at + size] for at in range(0, max(count - size, 0) + 1, size))


def train(
    network: nn.Module,
    batches: Callable[[Random], Iterator[tuple[Ints, ...]]],
    records: list[Any],
    hyperparameters: list[Any],
    output: Path,
    settings: EncoderSettings,
    progress: LossCallback,
    save: Callable[[Path], None],
) -> None:
    """Train a network whose forward pass returns its loss, then `save` it to `output`.

    A run resumes from a checkpoint only if its records, hyperparameters and settings are the same.
    """
    with processes.joined(choose(settings.device, is_large=True)) as device:
        records_per_step = settings.batch_size * settings.gradient_accumulation * processes.count()
        steps = settings.steps or settings.epochs * math.ceil(len(records) / records_per_step)
        schedule = Schedule(
            steps=steps,
            learning_rate=settings.learning_rate,
            seed=settings.seed,
            accumulation=settings.gradient_accumulation,
            precision=settings.precision,
            warmup=settings.warmup,
            weight_decay=settings.weight_decay,
        )
        run_key = [records, *hyperparameters, steps, replace(settings, force=False, device="auto")]
        drafts = checkpoint_folder(output, run_key, network) if processes.is_first() else output
        run = loop.train(network.to(device), _own_loss, batches, schedule, drafts / "checkpoint.pt")
        for step, loss in run:
            if processes.is_first():
                progress(step, steps, loss)
        if processes.is_first():
            with atomic_folder(output, FILES if settings.force else ()) as draft:
                save(draft)
            shutil.rmtree(drafts)


def _own_loss(network: nn.Module, *batch: torch.Tensor) -> torch.Tensor:
    """Return the loss that the network computes itself."""
    return network(*batch)


def save_encoder(encoder: Any, tokenizer: Any, pooling: str, size: int, folder: Path) -> None:
    """Save an encoder in a layout that both AutoModel and sentence-transformers load."""
    encoder.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    shutil.copymode(folder / ENCODER_CONFIG, folder / ENCODER_WEIGHTS)  # it was for its owner only
    flags = {flag: name == pooling for name, flag in POOLINGS.items()}
    modules = [
        {"idx": n, "name": str(n), "path": path, "type": f"sentence_transformers.models.{kind}"}
        for n, (path, kind) in enumerate([("", "Transformer"), ("1_Pooling", "Pooling")])
    ]
    contents = (
        {"max_seq_length": size},
        {"word_embedding_dimension": encoder.config.hidden_size, **flags},
    )
    (folder / "1_Pooling").mkdir()
    for name, content in zip([*SENTENCE_FILES, "modules.json"], [*contents, modules], strict=True):
        (folder / name).write_text(json.dumps(content, indent=2) + "\n", "utf-8")
