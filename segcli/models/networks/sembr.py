"""Converts the checkpoints of SemBr, which have nine labels and two added tokens."""

import json
from typing import Any

from segcli.models.folder import Config
from segcli.models.networks.bert import Bert
from segcli.models.networks.trainable import Trainable
from segcli.models.subwords import Subwords

LABELS = 9  # no break; a break at a space, at four indents; a break at no space, at four indents
# In halves, or the token's offsets would leave out the backslash.
_PERCENT = (r"\\(?=%)", "[percent"), (r"(?<=\[percent)%", "]")


def is_sembr(encoder: Any, subwords: Subwords) -> bool:
    """Return whether a token classifier has SemBr's labels."""
    has_token = subwords.tokenizer.token_to_id("[newline]") is not None
    return encoder.num_labels == LABELS and (has_token or encoder.config.id2label[0] == "off")


def convert_sembr(encoder: Any, subwords: Subwords, positions: int) -> Trainable:
    """Return a line model that frames a paragraph as SemBr does: [CLS], text, [newline]."""
    end = subwords.tokenizer.token_to_id("[newline]")
    config = Config(
        unit="line",
        architecture="bert",
        window=min(512, positions),
        shift=0.875,
        pooling="sum",
        threshold=None,
        labels="sembr",
        label_count=LABELS,
        max_window=positions,
        noise="none",
        document_frame=(subwords.frame[0], [] if end is None else [end]),
    )
    return Trainable(Bert(encoder), config, _adapt_tokenizer(subwords))


def _adapt_tokenizer(subwords: Subwords) -> Subwords:
    r"""Make it read "\%" as [percent], and a "[newline]" that someone typed as plain text."""
    fields = json.loads(subwords.json)
    for token in fields["added_tokens"]:
        if token["content"] == "[newline]":
            token["special"] = True
        elif token["content"] == "[percent]":
            token |= {"special": False, "normalized": True}
            steps = [
                {"type": "Replace", "pattern": {"Regex": pattern}, "content": half}
                for pattern, half in _PERCENT
            ]
            if fields["normalizer"]:
                steps.append(fields["normalizer"])
            fields["normalizer"] = {"type": "Sequence", "normalizers": steps}
    return Subwords(json.dumps(fields))
