"""A model in torch: what training changes, a GPU runs, and a model folder is saved from."""

import shutil
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

import torch

from segcli.core.tokens import tokenize, vocabulary
from segcli.core.types import Floats, Ints
from segcli.core.windows import Tokenizer
from segcli.models.folder import (
    ABROAD,
    ENCODER_WEIGHTS,
    NETWORK,
    TOKENIZER,
    Architecture,
    Config,
    write_config,
)
from segcli.models.networks.bags import Bags
from segcli.models.networks.lstm import WORD_DROPOUT, Lstm
from segcli.models.runner import Model, block_model, by_length
from segcli.models.subwords import Subwords
from segcli.models.weights import NotFiniteError

if TYPE_CHECKING:  # transformers takes seconds to import, and a Bi-LSTM does without it
    from segcli.models.networks.bert import Bert
    from segcli.models.networks.pairs import Paragraphs

GPU_LOCK = Lock()  # on MPS, calls from two threads at once kill the process

TOPIC = Config("topic", "bags", 128, 0.75, threshold=0.35, label_count=2, row_size=96, noise="none")
# Each model's settings, then the shape of its network, as Lstm or Bags takes it.
BUNDLED: dict[str, tuple[Config, tuple[Any, ...]]] = {
    "provision": (Config(), (24, 40, 1, 32)),
    ABROAD: (Config(word_bits=16), (24, 56, 1, 48)),
    "sentence": (Config("sentence", word_bits=16, noise="none"), (32, 48, 2, 32)),
    "line": (
        Config("line", threshold=0.45, line_lengths=(30, 72), word_bits=16, noise="none"),
        (48, 64, 2, 64),
    ),
    "topic": (TOPIC, (96, 64, True, 1)),
    "role": (Config("role", "bags", 4096, 0.75, row_size=48, noise="none"), (32, 64, False, 3)),
}


@dataclass
class Trainable:
    network: "Lstm | Bags | Bert | Paragraphs"
    config: Config
    tokenize: Tokenizer = tokenize

    def __post_init__(self) -> None:
        if not all(weights.isfinite().all() for weights in self.network.state_dict().values()):
            raise NotFiniteError

    @property
    def is_large(self) -> bool:
        size = sum(weights.numel() for weights in self.network.parameters())
        return isinstance(self.tokenize, Subwords) and size > 2_500_000

    def on(self, device: str) -> "Trainable":
        with GPU_LOCK:
            self.network.to(device)
        return self

    def logits(self, ids: Ints) -> Floats:
        device = next(self.network.parameters()).device
        lock = nullcontext() if device.type == "cpu" else GPU_LOCK
        with lock, torch.inference_mode():
            return self.network.eval()(torch.from_numpy(ids).to(device)).cpu().numpy()

    def model(self) -> Model:
        """To segment with, in torch."""
        if self.config.reads_blocks:
            return block_model(self.config, self.tokenize, self.logits)
        return Model(self.config, self.tokenize, by_length(self.logits))

    def save(self, folder: Path, for_training: bool = True) -> None:
        self.network.export(folder / NETWORK)
        if isinstance(self.tokenize, Subwords):
            (folder / TOKENIZER).write_text(self.tokenize.json, "utf-8")
        if for_training and not isinstance(self.network, Lstm | Bags):
            self.network.encoder.save_pretrained(folder)  # which only its owner could read
            shutil.copymode(folder / NETWORK, folder / ENCODER_WEIGHTS)
        write_config(folder, self.config)


def untrained(
    architecture: Architecture,
    texts: Iterable[str],
    like: str = "provision",
    word_dropout: float = WORD_DROPOUT,
) -> Trainable:
    """A network of the shape of a bundled one. A BERT gets its vocabulary from `texts`."""
    config, shape = BUNDLED[like]
    if config.reads_blocks:
        return Trainable(Bags(*shape), config)
    if architecture == "lstm":
        network = Lstm(vocabulary(config.word_bits), *shape)
        network.word_dropout = word_dropout
        return Trainable(network, config, partial(tokenize, word_bits=config.word_bits))
    from segcli.models.networks.bert import WINDOW, small_bert, wordpiece

    subwords = wordpiece(texts)
    config = replace(config, architecture="bert", window=WINDOW, max_window=WINDOW, shift=0.5)
    return Trainable(small_bert(subwords.tokenizer.get_vocab_size()), config, subwords)
