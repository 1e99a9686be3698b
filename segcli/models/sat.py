"""SaT's ONNX models, which run as they are."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from segcli.core.labels import Label
from segcli.core.types import Floats, Ints
from segcli.errors import SegError, first_line
from segcli.models.folder import ENCODER_CONFIG, Config
from segcli.models.runner import Model, by_length, open_session

NETWORKS = "model_optimized.onnx", "model.onnx"
TOKENIZER = "FacebookAI/xlm-roberta-base"
WINDOW, SHIFT = 510, 64  # as in SaT's `split`


def settings(folder: Path) -> dict[str, Any] | None:
    """None if the folder is not one of SaT's."""
    try:
        fields = json.loads((folder / ENCODER_CONFIG).read_bytes())
        return fields if fields["model_type"] == "xlm-token" else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def open_sat(folder: Path, vocabulary: Path, origin: str) -> Model:
    from segcli.models.subwords import read_subwords

    paths = [folder / name for name in NETWORKS if (folder / name).is_file()]
    if not paths:
        raise SegError(f"{origin}: no {NETWORKS[0]}; seg runs only SaT's ONNX models")
    session, subwords = open_session(paths[0]), read_subwords(vocabulary)
    before, after = subwords.frame
    is_half = any(given.type == "tensor(float16)" for given in session.get_inputs())

    def run(ids: Ints) -> Floats:
        ends = (np.tile(np.array(side, np.int64), (len(ids), 1)) for side in (before, after))
        framed = np.concatenate([next(ends), ids[..., 0], next(ends)], axis=1)
        mask = np.ones_like(framed, np.float16 if is_half else np.int64)
        try:
            logits = session.run(None, {"input_ids": framed, "attention_mask": mask})[0]
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise SegError(
                f"{origin} does not run with this tokenizer: {first_line(error)}"
            ) from None
        return logits[:, len(before) :][:, : ids.shape[1]]

    def scores(ids: Ints) -> Floats:
        rows = np.full((*ids.shape[:2], len(Label)), -1e4)
        rows[..., Label.NO_OP], rows[..., Label.SEGMENT] = 0, run(ids)[..., 0]
        return rows

    # By its shape, as its name may say anything: only the "-sm" models have one label.
    is_supervised = run(np.zeros((1, 1, 2), np.int64)).shape[-1] == 1
    reads_ahead = (settings(folder) or {}).get("lookahead", 0) is None
    config = Config(
        "sentence",
        "bert",
        WINDOW,
        SHIFT,
        "sum",
        threshold=0.25 if is_supervised else 0.01 if reads_ahead else 0.025,
        labels="sat",
        max_window=WINDOW,
        noise="none",
        origin=origin,
    )
    return Model(config, subwords, by_length(scores), batch_size=1)
