"""Runs the ONNX models of SaT (Segment any Text) as they are, with no conversion."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from segcli.core.labels import Label
from segcli.core.types import Floats, Ints
from segcli.errors import SegError, first_line
from segcli.models.folder import ENCODER_CONFIG, Config
from segcli.models.runner import Model, batch_by_length, open_session

NETWORKS = "model_optimized.onnx", "model.onnx"
TOKENIZER = "FacebookAI/xlm-roberta-base"
# As in SaT's `split`.
WINDOW = 510
SHIFT = 64


def is_sat(folder: Path) -> bool:
    """Return whether a folder holds one of SaT's models."""
    try:
        return _read_settings(folder)["model_type"] == "xlm-token"
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _read_settings(folder: Path) -> dict[str, Any]:
    """Read a Hugging Face model's `config.json`."""
    return json.loads((folder / ENCODER_CONFIG).read_bytes())


def _default_threshold(folder: Path, label_count: int) -> float:
    """Return the threshold that SaT itself uses for a model of this kind."""
    # By its shape, as its name may say anything: only the supervised "-sm" models have one label.
    if label_count == 1:
        return 0.25
    has_unlimited_lookahead = _read_settings(folder).get("lookahead", 0) is None
    return 0.01 if has_unlimited_lookahead else 0.025


def open_sat(folder: Path, tokenizer: Path, origin: str) -> Model:
    """Open a SaT folder as a sentence model. `origin` is the name that the user gave it."""
    from segcli.models.subwords import read_subwords

    paths = [folder / name for name in NETWORKS if (folder / name).is_file()]
    if not paths:
        raise SegError(f"{origin}: no {NETWORKS[0]}; seg runs only SaT's ONNX models")
    session = open_session(paths[0])
    subwords = read_subwords(tokenizer)
    before, after = subwords.frame
    is_half = any(given.type == "tensor(float16)" for given in session.get_inputs())

    def sat_logits(ids: Ints) -> Floats:
        """Return SaT's own logits for each subword, running it between its special tokens."""
        prefix = np.tile(np.array(before, np.int64), (len(ids), 1))
        suffix = np.tile(np.array(after, np.int64), (len(ids), 1))
        framed = np.concatenate([prefix, ids[..., 0], suffix], axis=1)
        mask = np.ones_like(framed, np.float16 if is_half else np.int64)
        try:
            logits = session.run(None, {"input_ids": framed, "attention_mask": mask})[0]
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise SegError(
                f"{origin} does not run with this tokenizer: {first_line(error)}"
            ) from None
        return logits[:, len(before) :][:, : ids.shape[1]]

    def forward(ids: Ints) -> Floats:
        """Return logits for seg's labels, with SaT's first as that of SEGMENT."""
        logits = np.full((*ids.shape[:2], len(Label)), -1e4)
        logits[..., Label.NO_OP] = 0
        logits[..., Label.SEGMENT] = sat_logits(ids)[..., 0]
        return logits

    label_count = sat_logits(np.zeros((1, 1, 2), np.int64)).shape[-1]
    config = Config(
        unit="sentence",
        architecture="bert",
        window=WINDOW,
        shift=SHIFT,
        pooling="sum",
        threshold=_default_threshold(folder, label_count),
        labels="sat",
        max_window=WINDOW,
        noise="none",
        origin=origin,
    )
    return Model(config, subwords, batch_by_length(forward), batch_size=1)
