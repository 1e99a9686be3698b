"""A model that is ready to run, and the way to run a model folder on ONNX Runtime."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from segcli.core.bags import bags
from segcli.core.blocks import Featurizer
from segcli.core.scoring import Network
from segcli.core.tokens import tokenize
from segcli.core.types import Floats, Ints
from segcli.core.windows import Tokenizer
from segcli.errors import SegError
from segcli.models.folder import CONFIG, NETWORK, TOKENIZER, Config, read_config
from segcli.models.weights import NotFiniteError, check_finite, read_weights

LARGE = 10 * 2**20  # bytes of weights from which one window is plenty of work for a thread


@dataclass(frozen=True)
class Model:
    config: Config
    tokenize: Tokenizer
    network: Network
    batch_size: int = 16
    handful: int = 1  # windows that are worth handing to a thread
    featurize: Featurizer = partial(bags, size=0)  # in place of `tokenize`, if it reads stretches

    def score(self, windows: list[Ints], size: int) -> list[Floats]:
        """The logits of each window, which depend on no other window."""
        given = [window for window in windows if len(window)]
        if (pad := self.config.pad) is not None:
            given = [np.pad(w, ((0, size - len(w)), (0, 0)), constant_values=pad) for w in given]
        logits = iter(self.network(given) if given else [])
        none = np.zeros((0, self.config.label_count))
        scores = [next(logits)[: len(window)] if len(window) else none for window in windows]
        check_finite(scores)
        return scores


def by_length(run: Callable[[Ints], Floats]) -> Network:
    """For a network that takes no padding: windows of one length go in together."""
    return lambda windows: [
        rows for _, same in groupby(windows, len) for rows in run(np.stack(list(same)))
    ]


def block_model(config: Config, tokenize: Any, run: Callable[[Ints], Floats]) -> Model:
    if config.architecture == "bags":
        return Model(config, tokenize, by_length(run), 1, 4, partial(bags, size=config.row_size))
    from segcli.models.topical import by_paragraph, subword_rows

    featurize = partial(subword_rows, subwords=tokenize, config=config)
    return Model(config, tokenize, by_paragraph(run, config), 1, 1, featurize)


def read_tokenizer(folder: Path, config: Config) -> Tokenizer:
    if config.has_own_tokens:
        return partial(tokenize, word_bits=config.word_bits)
    from segcli.models.subwords import Subwords

    return Subwords.from_file(folder / TOKENIZER)


def open_session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Batches side by side, a thread each, are faster than threads inside one batch.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    except Exception:  # ONNX Runtime's errors share no narrower base
        raise SegError(f"{path}: missing or damaged; copy the model again") from None


def open_folder(folder: Path) -> Model:
    """It is tried once, since its files may not belong together."""
    model = open_trusted(folder, config := read_config(folder))
    # ONNX Runtime's LSTM and its quantizer turn NaN into numbers, so the scores would not show it.
    if config.architecture in ("lstm", "bags") or config.quantized:
        check_finite(read_weights(folder / NETWORK))
    text = "Art. 1 of the text, with some words."
    try:
        ids = model.featurize([text]) if config.reads_blocks else model.tokenize(text, True).ids
        [logits] = model.score([ids[:4]], 4)
        if logits.shape[1] == config.label_count:
            return model
    except NotFiniteError:
        raise
    except Exception:  # ONNX Runtime's errors share no narrower base
        pass
    raise SegError(f"{folder}: its {NETWORK} does not fit its {CONFIG}; copy the model again")


def open_trusted(folder: Path, config: Config) -> Model:
    session = open_session(folder / NETWORK)

    def padded(windows: list[Ints]) -> list[Floats]:
        lengths = np.array([len(window) for window in windows], np.int32)
        ids = np.zeros((len(windows), lengths.max(), windows[0].shape[1]), np.int64)
        for row, window in zip(ids, windows, strict=True):
            row[: len(window)] = window
        return list(session.run(None, {"ids": ids, "lengths": lengths})[0])

    def singly(windows: list[Ints]) -> list[Floats]:
        return [rows for window in windows for rows in together([window])]

    def run(ids: Ints) -> Floats:
        return session.run(None, {"ids": ids})[0]

    if config.reads_blocks:
        return block_model(config, read_tokenizer(folder, config), run)
    together = by_length(run) if config.architecture == "bert" else padded
    # Dynamic quantization scales by all that it is given, so neighbours would change a result.
    network = singly if config.quantized else together
    pace = (1, 1) if (folder / NETWORK).stat().st_size > LARGE else (4, 48)
    return Model(config, read_tokenizer(folder, config), network, *pace)
