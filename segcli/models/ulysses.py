"""Runs the ONNX exports of Ulysses's BERT and LSTM as they are, with no conversion."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from segcli.core.labels import Label
from segcli.core.types import Floats, Ints
from segcli.errors import SegError, first_line
from segcli.models.folder import ENCODER_CONFIG, Config, is_model_folder
from segcli.models.runner import Model, open_session

# How Ulysses runs. It removes at most 25 subwords of noise, which is about 100 characters.
ULYSSES = Config(shift=0.25, pooling="sum", threshold=None, max_noise_length=100, noise="edges")
BERT_POSITIONS = 1024
_INPUTS = {"input_ids", "attention_mask", "token_type_ids"}
_TORCH_WEIGHTS = "*.safetensors", "*.bin", "*.pt"


def is_export(source: Path) -> bool:
    """Return whether a path is an ONNX file, or a folder whose only weights are in such files."""
    if source.is_file():
        return source.suffix == ".onnx"
    if is_model_folder(source) or any(any(source.glob(pattern)) for pattern in _TORCH_WEIGHTS):
        return False
    return any(source.glob("*.onnx"))


def open_export(source: Path, tokenizer: Path, origin: str) -> Model:
    """Open an export as a provision model. `origin` is the name that the user gave it."""
    from segcli.models.subwords import read_subwords

    path = _network_file(source, origin)
    session = open_session(path)
    names = {given.name for given in session.get_inputs()}
    if "input_ids" not in names or not names <= _INPUTS:
        raise SegError(f"{origin}: not an export of Ulysses; give seg's own models by their folder")
    subwords = read_subwords(tokenizer)

    def score(window: Ints) -> Floats:
        """Return one window's logits. In a batch, quantization would scale them by the others."""
        ids = window[None, :, 0].astype(np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        try:
            return session.run(None, {name: inputs[name] for name in names})[0][0]
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            cause = first_line(error)
            raise SegError(f"{origin} does not run with this tokenizer: {cause}") from None

    last_id = subwords.tokenizer.get_vocab_size() - 1
    if score(np.full((2, 1), last_id)).shape != (2, len(Label)):
        raise SegError(f"{origin}: not an export of Ulysses, which has four labels for each token")

    config = replace(ULYSSES, document_frame=subwords.frame, origin=origin)
    if "attention_mask" in names:
        limit = _max_positions(path.parent)
        window = min(config.window, limit)
        config = replace(config, architecture="bert", window=window, max_window=limit)
    else:  # the LSTM has no mask, and reads the padding
        config = replace(config, pad=subwords.tokenizer.token_to_id("[PAD]") or 0)
    return Model(config, subwords, lambda windows: list(map(score, windows)), batch_size=1)


def _network_file(source: Path, origin: str) -> Path:
    """Return `source` if it is a file, or else the one ONNX file in it."""
    paths = [source] if source.is_file() else list(source.glob("*.onnx"))
    if len(paths) > 1:
        raise SegError(f"{origin}: it has {len(paths)} .onnx files; name the one to run")
    return paths[0]


def _max_positions(folder: Path) -> int:
    """Return the longest input of a BERT, by the settings beside it if there are any."""
    try:
        return int(json.loads((folder / ENCODER_CONFIG).read_bytes())["max_position_embeddings"])
    except (OSError, ValueError, KeyError, TypeError):
        return BERT_POSITIONS
