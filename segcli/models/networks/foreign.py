"""Other projects' checkpoints: Hugging Face classifiers and encoders, SemBr's and Ulysses's.

No code of theirs runs, and a pickle may hold only tensors.
"""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor
from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForSequenceClassification,
    AutoModelForTokenClassification,
    BertForTokenClassification,
)

from segcli.core.labels import Label
from segcli.errors import SegError, first_line
from segcli.models.folder import ENCODER_CONFIG, ENCODER_WEIGHTS, Config, Purpose
from segcli.models.networks.bert import LABELS, Bert
from segcli.models.networks.lstm import Lstm
from segcli.models.networks.pairs import Paragraphs, pooling_of, sentence_settings
from segcli.models.networks.sembr import is_sembr, sembr
from segcli.models.networks.trainable import TOPIC, Trainable
from segcli.models.subwords import Subwords, read_subwords

# It removes at most 25 subwords of noise, which is about 100 characters.
ULYSSES = Config(shift=0.25, pooling="sum", threshold=None, max_noise_length=100, noise="edges")
PAIR = replace(TOPIC, architecture="pair", window=16, shift=1.0, threshold=0.5, row_size=512)
PAIR_LABELS = {0: "change", 1: "same"}
_LOCAL: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}


def read_checkpoint(
    source: Path, vocabulary: Path, as_base: bool = False, purpose: Purpose | None = None
) -> Trainable:
    """`purpose` says what an encoder with no head is wanted for."""
    if source.is_file():
        return _lstm(source, vocabulary)
    if (source / ENCODER_CONFIG).is_file():
        head, is_topical = _head(source), purpose == "topic"
        if purpose == "cases":  # SAILER's do not say that theirs is the first token's vector
            return _sentence_encoder(source, vocabulary, "cls")
        if as_base and is_topical or not as_base and head == "ForSequenceClassification":
            return _pair_classifier(source, vocabulary)
        if not as_base and head != "ForTokenClassification" and is_topical:
            return _sentence_encoder(source, vocabulary, "mean")
        return _classifier(source, vocabulary, as_base)
    if len(found := sorted(source.glob("*.pt"))) != 1:
        raise SegError(f"{source}: no {ENCODER_CONFIG} and no single .pt file; name the file")
    return _lstm(found[0], vocabulary)


def _head(folder: Path) -> str:
    """Such as "ForTokenClassification"."""
    found = re.search(
        rb'"architectures":\s*\[\s*"\w+(For\w+)', (folder / ENCODER_CONFIG).read_bytes()
    )
    return found[1].decode() if found else ""


def read_encoder(
    folder: Path, labels: dict[int, str] | None = None, kind: Any = AutoModelForTokenClassification
) -> tuple[Any, bool]:
    """The network, and whether the checkpoint had weights for its head.

    A head without as many `labels` is replaced.
    """
    options: dict[str, Any] = {
        "dtype": torch.float32,
        "attn_implementation": "eager",
        "output_loading_info": True,
    }
    source: Path | None = folder
    try:
        config = AutoConfig.from_pretrained(folder, **_LOCAL)
        if labels and config.num_labels != len(labels):
            config.id2label, config.label2id = labels, {name: i for i, name in labels.items()}
            options["ignore_mismatched_sizes"] = True
        if getattr(config, "pruned_heads", None):
            kind, source = BertForTokenClassification, None
            options["state_dict"] = _unpruned(_read_state(folder), config)
        encoder, report = kind.from_pretrained(
            source, config=config, weights_only=True, **_LOCAL, **options
        )
    except Exception as error:  # transformers, torch and safetensors raise many kinds
        raise SegError(f"{folder}: cannot load the model: {first_line(error)}") from None
    lacking = [*report["missing_keys"], *(entry[0] for entry in report["mismatched_keys"])]
    prefix = "" if kind is AutoModel else encoder.base_model_prefix + "."
    if inner := [name for name in lacking if name.startswith(prefix) and "pooler." not in name]:
        raise SegError(f"{folder}: its weights do not fit its {ENCODER_CONFIG}: {inner[0]}")
    return encoder, not lacking


def _classifier(folder: Path, vocabulary: Path, as_base: bool) -> Trainable:
    encoder, has_head = read_encoder(folder, LABELS if as_base else None)
    subwords = _fitting(vocabulary, encoder.config.vocab_size)
    advice = f"train it first: seg finetune EXAMPLES --base {folder} -o DIR"
    if not (has_head or as_base):
        raise SegError(
            f"{folder}: not a token classifier; run it with seg --unit topic, or {advice}"
        )

    starts, frame, limit = None, subwords.frame, positions(encoder)
    if is_sembr(encoder, subwords):
        return sembr(encoder, subwords, limit)
    if has_head and encoder.num_labels == len(Label):
        config = replace(ULYSSES, document_frame=frame)
    else:
        config, limit = Config(noise="none", window_frame=frame), limit - sum(map(len, frame))
    if encoder.num_labels != len(Label):
        names = encoder.config.id2label
        starts = [i for i, name in names.items() if name == "B" or name.startswith("B-")]
        if not (starts := starts or [1] * (len(names) == 2)):
            raise SegError(f"{folder}: none of its {len(names)} labels starts a segment; {advice}")
    config = replace(config, architecture="bert", window=min(512, limit), max_window=limit)
    network = Bert(encoder, config.window_frame, starts)
    if not has_head:
        network.show_layout()
    return Trainable(network, config, subwords)


def _pair_classifier(folder: Path, vocabulary: Path) -> Trainable:
    labels = None if _head(folder) == "ForSequenceClassification" else PAIR_LABELS
    encoder, _ = read_encoder(folder, labels, AutoModelForSequenceClassification)
    if encoder.num_labels > len(PAIR_LABELS):
        raise SegError(f"{folder}: a pair classifier has two labels, not {encoder.num_labels}")
    config = replace(PAIR, row_size=_row_size(folder, encoder))
    return Trainable(Paragraphs(encoder), config, _fitting(vocabulary, encoder.config.vocab_size))


def _sentence_encoder(folder: Path, vocabulary: Path, pooling: str) -> Trainable:
    encoder, _ = read_encoder(folder, kind=AutoModel)
    config = replace(TOPIC, architecture="embedding", row_size=_row_size(folder, encoder))
    network = Paragraphs(encoder, pooling_of(folder, pooling))
    return Trainable(network, config, _fitting(vocabulary, encoder.config.vocab_size))


def _row_size(folder: Path, encoder: Any) -> int:
    return min(sentence_settings(folder).get("max_seq_length") or PAIR.row_size, positions(encoder))


def _lstm(path: Path, vocabulary: Path) -> Trainable:
    state = _read_state(path)
    if any("_packed_params" in name for name in state):
        raise SegError(f"{path}: quantized by torch; give seg quantize the original instead")
    try:
        renamed = {
            name.replace("embeddings.", "embedding.").replace("lin_out.", "out."): weights.float()
            for name, weights in state.items()
        }
        network = Lstm.from_state(renamed)
    except (AttributeError, IndexError, KeyError, RuntimeError, ValueError):
        raise SegError(f"{path}: not an LSTM checkpoint of Ulysses") from None
    subwords = _fitting(vocabulary, network.embedding.num_embeddings)
    pad = subwords.tokenizer.token_to_id("[PAD]") or 0
    return Trainable(network, replace(ULYSSES, document_frame=subwords.frame, pad=pad), subwords)


def _read_state(path: Path) -> dict[str, Tensor]:
    if (path / ENCODER_WEIGHTS).is_file():
        return load_file(path / ENCODER_WEIGHTS)
    try:
        file = path / "pytorch_model.bin" if path.is_dir() else path
        state = torch.load(file, map_location="cpu", weights_only=True)
        return {str(name): weights for name, weights in state.get("state_dict", state).items()}
    except Exception:  # an unpickler can raise anything
        raise SegError(f"{path}: not a file of plain, unquantized weights; not loaded") from None


def _unpruned(state: dict[str, Tensor], config: Any) -> dict[str, Tensor]:
    """Pruned attention heads put back as zeros, which add nothing."""
    size = config.hidden_size // config.num_attention_heads
    for layer, heads in config.pruned_heads.items():
        kept = torch.tensor([i for i in range(config.hidden_size) if i // size not in heads])
        names = {f"self.{m}.{p}": 0 for m in ("query", "key", "value") for p in ("weight", "bias")}
        for name, axis in (names | {"output.dense.weight": 1}).items():
            weights = state[key := f"bert.encoder.layer.{layer}.attention.{name}"]
            whole = weights.new_zeros([config.hidden_size] * weights.dim())
            state[key] = whole.index_copy(axis, kept.long(), weights)
    config.pruned_heads = {}
    return state


def _fitting(vocabulary: Path, size: int) -> Subwords:
    subwords = read_subwords(vocabulary)
    if (count := subwords.tokenizer.get_vocab_size()) > size:
        raise SegError(f"the tokenizer has {count} entries and the model {size}; see --tokenizer")
    return subwords


def positions(encoder: Any) -> int:
    embeddings = getattr(encoder.base_model, "embeddings", None)
    reserved = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
    limit = getattr(encoder.config, "max_position_embeddings", 512)
    return limit if reserved is None else limit - reserved - 1  # RoBERTa counts from past its pad
