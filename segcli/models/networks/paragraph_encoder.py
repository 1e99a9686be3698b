"""Wraps Hugging Face pair classifiers and sentence encoders, which read whole paragraphs."""

import json
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from segcli.models.hub import SENTENCE_FILES
from segcli.models.networks.tracing import trace

POOLINGS = {
    "cls": "pooling_mode_cls_token",
    "max": "pooling_mode_max_tokens",
    "mean": "pooling_mode_mean_tokens",
}


class ParagraphEncoder(nn.Module):
    """A transformer over the rows that `subword_rows` makes.

    A sentence encoder's `pooling` is "cls", "max" or "mean".
    """

    def __init__(self, encoder: Any, pooling: str = "mean"):
        super().__init__()
        self.encoder = encoder
        self.pooling = pooling
        for part in encoder.modules():  # on a CPU, drawing its masks takes half of a step
            if isinstance(part, nn.Dropout):
                part.p = 0.0

    def forward(self, ids: Tensor) -> Tensor:
        """Return each row's two logits (same topic, change) for a classifier, or its vector."""
        rows = ids.flatten(0, 1)
        mask = (rows >= 0).long()
        rows = rows.clamp(min=0)
        inputs = {"input_ids": rows // 2, "attention_mask": mask}
        if getattr(self.encoder.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = rows % 2
        output = self.encoder(**inputs)
        if "logits" in output:  # its last label is "the same topic"; a lone one scores just that
            logits = nn.functional.pad(output.logits, (1, 0))
            result = torch.stack([logits[:, -1], logits[:, -2]], -1)
        elif self.pooling == "cls":
            result = output.last_hidden_state[:, 0]
        elif self.pooling == "max":
            result = (output.last_hidden_state + 1e4 * (mask[..., None] - 1)).amax(1)
        else:
            result = (output.last_hidden_state * mask[..., None]).sum(1) / mask.sum(1, True)
        return result.reshape(ids.shape[0], ids.shape[1], -1)

    def export(self, path: Path) -> None:
        """Write the network as an ONNX graph."""
        trace(self, torch.tensor([[[8, 10, 11, -1], [8, 10, 10, 11]]]), path)


def sentence_settings(folder: Path) -> dict[str, Any]:
    """Return the settings that the sentence-transformers library keeps beside the weights."""
    settings: dict[str, Any] = {}
    for name in SENTENCE_FILES:
        if (folder / name).is_file():
            settings |= json.loads((folder / name).read_bytes())
    return settings


def pooling_of(folder: Path, default: str = "mean") -> str:
    """Return the pooling that a sentence encoder's settings name, or else `default`."""
    settings = sentence_settings(folder)
    named = (name for name, flag in POOLINGS.items() if settings.get(flag))
    return next(named, settings.get("pooling_mode", default))
