import json
import math
import os
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
import transformers
from onnxruntime import InferenceSession
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import save_file

from segcli import SegError, Segmenter
from segcli.models.cache import cached
from segcli.models.networks.loading import load_trainable


class UlyssesLstm(torch.nn.Module):
    def __init__(self, size):
        super().__init__()
        self.embeddings = torch.nn.Embedding(size, 12, padding_idx=0)
        self.lstm = torch.nn.LSTM(12, 8, 2, batch_first=True, bidirectional=True)
        self.lin_out = torch.nn.Linear(16, 4)

    def forward(self, ids):
        return self.lin_out(self.lstm(self.embeddings(ids))[0])


def as_ulysses(run, vocabulary, text):
    """Its logits for each subword: one [CLS] and [SEP], windows of 512 every 128, summed."""
    ids = transformers.AutoTokenizer.from_pretrained(vocabulary)(" ".join(text.split())).input_ids
    total = torch.zeros(len(ids) + 512, 4)
    for start in range(0, 128 * (1 + max(0, math.ceil((len(ids) - 512) / 128))), 128):
        window = ids[start : start + 512]
        total[start : start + 512] += run(torch.tensor([window + [0] * (512 - len(window))]))[0]
    return total[1 : len(ids) - 1].detach().numpy()


def logits(model, text, **options):
    return np.array(
        [row for s in Segmenter(model=model, logits=True, **options)(text) for row in s.logits]
    )


def test_a_ulysses_bert_gives_its_own_logits(make_bert, vocabulary, bill):
    network, folder = make_bert(max_position_embeddings=1024)
    expected = as_ulysses(lambda ids: network(ids, ids > 0).logits, vocabulary, bill)
    np.testing.assert_allclose(logits(folder, bill), expected, atol=1e-3)


@pytest.mark.parametrize("wrap", [dict, lambda state: {"state_dict": state}])
def test_a_ulysses_lstm_gives_its_own_logits(tmp_path, vocabulary, bill, wrap):
    network = UlyssesLstm(200)
    torch.save(wrap(network.state_dict()), tmp_path / "model.pt")
    with pytest.raises(SegError, match="--tokenizer"):
        Segmenter(model=tmp_path / "model.pt")
    found = logits(tmp_path / "model.pt", bill, tokenizer=vocabulary)
    np.testing.assert_allclose(found, as_ulysses(network, vocabulary, bill), atol=1e-4)


def export_onnx(network, names, path):
    ids = torch.ones(1, 9, dtype=torch.long)
    axes = {name: {0: "batch", 1: "time"} for name in [*names, "logits"]}
    inputs = tuple(ids.clone() for _ in names)
    options = {"input_names": names, "output_names": ["logits"], "dynamic_axes": axes}
    torch.onnx.export(network, inputs, path, dynamo=False, **options)


@pytest.mark.filterwarnings("ignore")
def test_an_onnx_lstm_of_ulysses_runs_plain_or_quantized(tmp_path, vocabulary, bill):
    torch.manual_seed(0)
    network, path = UlyssesLstm(200).eval(), tmp_path / "lstm.onnx"
    export_onnx(network, ["input_ids"], path)
    quantize_dynamic(path, tmp_path / "q.onnx", per_channel=True, weight_type=QuantType.QUInt8)
    expected = as_ulysses(network, vocabulary, bill)
    np.testing.assert_allclose(logits(path, bill, tokenizer=vocabulary), expected, atol=1e-4)
    found = logits(tmp_path / "q.onnx", bill, tokenizer=vocabulary)
    session = InferenceSession(tmp_path / "q.onnx")

    def quantized(ids):
        return torch.tensor(session.run(None, {"input_ids": ids.numpy()})[0])

    np.testing.assert_allclose(found, as_ulysses(quantized, vocabulary, bill), atol=1e-4)

    with pytest.raises(SegError, match="--tokenizer"):
        Segmenter(model=path)
    with pytest.raises(SegError, match="name the one"):
        Segmenter(model=tmp_path, tokenizer=vocabulary)
    with pytest.raises(SegError, match="cannot be trained"):
        load_trainable(path, vocabulary)
    export_onnx(UlyssesLstm(9), ["input_ids"], path)
    with pytest.raises(SegError, match="does not run with this tokenizer"):
        Segmenter(model=path, tokenizer=vocabulary)


@pytest.mark.filterwarnings("ignore")
def test_an_onnx_bert_of_ulysses_runs_without_torch(make_bert, vocabulary, bill, seg):
    network, folder = make_bert(max_position_embeddings=1024)

    class Exported(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.network = network

        def forward(self, ids, mask, types):
            return self.network(ids, mask[:, None, None].bool(), types).logits

    names = ["input_ids", "attention_mask", "token_type_ids"]
    export_onnx(Exported().eval(), names, folder / "model_quantized.onnx")
    (folder / "model.safetensors").unlink()
    expected = as_ulysses(lambda ids: network(ids, ids > 0).logits, vocabulary, bill)
    np.testing.assert_allclose(logits(folder, bill), expected, atol=1e-3)
    done = seg("-m", folder, "bill.txt", PYTHONPROFILEIMPORTTIME="1")
    assert done.stdout and b"| torch" not in done.stderr and not cached()


def test_pruned_heads_and_pickled_weights(make_bert, bill):
    network, folder = make_bert()
    state, prefix = network.state_dict(), "bert.encoder.layer.0.attention."
    state[prefix + "output.dense.weight"][:, :8] = 0
    save_file(state, folder / "model.safetensors")
    expected = logits(folder, bill)

    state = {k: v[8:] if k.startswith(prefix + "self") else v for k, v in state.items()}
    state[prefix + "output.dense.weight"] = state[prefix + "output.dense.weight"][:, 8:]
    (folder / "model.safetensors").unlink()
    torch.save(state, folder / "pytorch_model.bin")
    config = json.loads((folder / "config.json").read_text()) | {"pruned_heads": {"0": [0]}}
    (folder / "config.json").write_text(json.dumps(config))
    np.testing.assert_allclose(logits(folder, bill), expected, atol=1e-4)


@pytest.mark.parametrize(
    "options",
    [
        {"num_labels": 2},
        {"num_labels": 3, "id2label": {0: "O", 1: "B-SEG", 2: "I-SEG"}},
        {"kind": transformers.RobertaForTokenClassification, "max_position_embeddings": 34},
        {"kind": transformers.DistilBertForTokenClassification, "num_labels": 2},
    ],
)
def test_a_classifier_loses_nothing_and_never_cuts_a_word(make_bert, bill, options):
    text = bill + " [SEP] 😀 desconhecido"
    segments = Segmenter(model=make_bert(**options)[1], threshold=0, window=4000)(text)
    assert "".join("".join(s.text for s in segments).split()) == "".join(text.split())
    assert len(segments) > 100
    assert not any(
        text[s.start - 1 : s.start + 1].isalpha()
        for s in segments
        if "º" not in text[s.start - 1 : s.start + 1]
    )


@pytest.mark.parametrize("options", [{"num_labels": 7}, {"kind": transformers.BertModel}])
def test_a_model_for_another_job_is_refused_with_advice(make_bert, options):
    with pytest.raises(SegError, match="seg finetune"):
        Segmenter(model=make_bert(**options)[1])


def test_conversion_happens_once_for_each_content(make_bert, tmp_path, seg):
    _, folder = make_bert()
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: seg("-m", folder, "bill.txt"), range(2))
    assert first.stdout and first.stdout == second.stdout and not first.stderr + second.stderr

    moved = shutil.copytree(folder, tmp_path / "moved")
    again = seg("-m", moved, "bill.txt", PYTHONPROFILEIMPORTTIME="1")
    assert again.stdout == first.stdout and b"| torch" not in again.stderr
    assert len(os.listdir(cached()[0].parent)) == 1 and str(folder).encode() in seg("models").stdout

    Segmenter(model=make_bert(initializer_range=0.4)[1])
    assert len(cached()) == 2


def test_a_hub_id_works_offline_once_cached(make_bert, tmp_path, seg):
    assert b"owner/name" in seg("-m", "owner/name", "bill.txt").stderr
    _, folder = make_bert()
    repository = tmp_path / "hub/hub/models--owner--name"
    shutil.copytree(folder, repository / "snapshots" / ("0" * 40))
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text("0" * 40)
    expected = [segment.text for segment in Segmenter(model=folder)("Art. 1º A lei.")]
    assert seg("-m", "owner/name", stdin="Art. 1º A lei.").stdout.decode().splitlines() == expected


@pytest.mark.parametrize("name", ["model.pt", "pytorch_model.bin"])
def test_a_pickle_runs_no_code(make_bert, tmp_path, name):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    _, folder = make_bert()
    (folder / "model.safetensors").unlink()
    (folder / name).write_bytes(pickle.dumps(Trap(), protocol=2))
    with pytest.raises(SegError):
        Segmenter(model=folder / name if name == "model.pt" else folder)
    assert not (tmp_path / "sprung").exists()


def test_a_checkpoints_own_code_is_not_run(make_bert, tmp_path):
    _, folder = make_bert()
    (folder / "own.py").write_text(f"open({str(tmp_path / 'sprung')!r}, 'w')")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(SegError):
        Segmenter(model=folder)
    assert not (tmp_path / "sprung").exists()


def test_a_bare_encoder_goes_through_finetune_quantize_and_segment(
    make_bert, seg, tmp_path, provisions
):
    _, folder = make_bert(transformers.BertModel, initializer_range=0.02)
    (tmp_path / "examples.txt").write_text("\n".join(provisions[3:9]), "utf-8")
    options = ["--lr", "0.02", "--epochs", "30", "--window", "32"]
    assert seg("finetune", "examples.txt", "--base", folder, "-o", "m", *options).returncode == 0
    assert seg("quantize", "m", "-o", "q", "--sample", "bill.txt").returncode == 0
    assert seg("-m", "q", "examples.txt").stdout.decode().splitlines() == provisions[3:9]
