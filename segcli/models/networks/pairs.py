"""Hugging Face pair classifiers and sentence encoders, which read whole paragraphs."""

import json
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from segcli.models.networks.tracing import trace

POOLINGS = {
    "cls": "pooling_mode_cls_token",
    "max": "pooling_mode_max_tokens",
    "mean": "pooling_mode_mean_tokens",
}


class Paragraphs(nn.Module):
    """Reads rows from models/topical.py. It gives two logits for a pair, or else a vector."""

    def __init__(self, encoder: Any, pooling: str = "mean"):
        """A sentence encoder's `pooling` is "cls", "max" or "mean"."""
        super().__init__()
        self.encoder, self.pooling = encoder, pooling
        for part in encoder.modules():  # on a CPU, drawing its masks takes half of a step
            if isinstance(part, nn.Dropout):
                part.p = 0.0

    def forward(self, ids: Tensor) -> Tensor:
        rows = ids.flatten(0, 1)
        mask, rows = (rows >= 0).long(), rows.clamp(min=0)
        inputs = {"input_ids": rows // 2, "attention_mask": mask}
        if getattr(self.encoder.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = rows % 2
        found = self.encoder(**inputs)
        if "logits" in found:  # its last label is "the same topic"; a lone one scores just that
            logits = nn.functional.pad(found.logits, (1, 0))
            result = torch.stack([logits[:, -1], logits[:, -2]], -1)
        elif self.pooling == "cls":
            result = found.last_hidden_state[:, 0]
        elif self.pooling == "max":
            result = (found.last_hidden_state + 1e4 * (mask[..., None] - 1)).amax(1)
        else:
            result = (found.last_hidden_state * mask[..., None]).sum(1) / mask.sum(1, True)
        return result.reshape(ids.shape[0], ids.shape[1], -1)

    def export(self, path: Path) -> None:
        trace(self, torch.tensor([[[8, 10, 11, -1], [8, 10, 10, 11]]]), path)


def sentence_settings(folder: Path) -> dict[str, Any]:
    """What the sentence-transformers library keeps beside the weights."""
    files = folder / "sentence_bert_config.json", folder / "1_Pooling" / "config.json"
    return {k: v for f in files if f.is_file() for k, v in json.loads(f.read_bytes()).items()}


def pooling_of(folder: Path, default: str = "mean") -> str:
    settings = sentence_settings(folder)
    named = (name for name, flag in POOLINGS.items() if settings.get(flag))
    return next(named, settings.get("pooling_mode", default))
