"""SemBr and SaT, on checkpoints of their layout whose answers are known."""

import json

import numpy as np
import onnx
import pytest
import torch
import transformers
from onnx import TensorProto, helper, numpy_helper

from segcli import OptionError, Segmenter
from segcli.models.loading import load
from segcli.models.subwords import Subwords, read_subwords

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "so", "then", "footnote", *"ab.\\{}"]


def tokenizer():
    return transformers.BertTokenizer(vocab={word: n for n, word in enumerate(WORDS)})


@pytest.fixture
def sembr(tmp_path):
    """Breaks before "so", a level in before "then", and with no space before a backslash."""
    words = tokenizer()
    words.add_tokens(["[percent]", "[newline]", "    "])
    config = transformers.BertConfig(
        vocab_size=len(words),
        hidden_size=9,
        num_hidden_layers=0,
        num_attention_heads=1,
        num_labels=9,
        max_position_embeddings=16,
    )
    network, labels = transformers.BertForTokenClassification(config), {"so": 1, "then": 2, "\\": 5}
    labels["[percent]"] = 6
    rows = [labels.get(word, 0) for word in words.convert_ids_to_tokens(range(len(words)))]
    network.bert.embeddings.word_embeddings.weight.data = torch.eye(9)[rows] * 50
    network.classifier.weight.data = torch.eye(9) * 5
    network.save_pretrained(tmp_path / "sembr")
    words.save_pretrained(tmp_path / "sembr")
    return tmp_path / "sembr"


def test_sembr_indents_and_joins_latex_and_only_breaks_the_rest(sembr):
    latex = Segmenter(model=sembr, markup="latex")
    once = latex.reflow("  a so b then a\\footnote{b} a\\% [newline] b\n")
    assert once == "  a\n  so b\n      then a%\n  \\footnote{b} a%\n      \\% [newline] b\n"
    assert latex.reflow(once) == once
    long = "a b a so b then a\\b " * 9
    expected = long.replace(" so", "\nso").replace(" then", "\nthen")
    assert Segmenter(model=sembr, markup="markdown").reflow(long) == expected
    with pytest.raises(OptionError, match="--unit line"):
        Segmenter("sentence", sembr)


@pytest.mark.parametrize(
    ("probs", "threshold", "expected"),
    [
        ([0.4, 0.3, 0.3], None, "a b\n"),
        ([0.4, 0.3, 0.3], 0.5, "a\nb\n"),
        ([0.3, 0.4, 0.3], None, "a\nb\n"),
    ],
)
def test_sembr_takes_its_likeliest_label_unless_given_a_threshold(
    sembr, probs, threshold, expected
):
    network = transformers.BertForTokenClassification.from_pretrained(sembr)
    network.classifier.weight.data = torch.zeros(9, 9)
    network.classifier.bias.data = torch.tensor(probs + [1e-6] * 6).log()
    network.save_pretrained(sembr)
    segmenter = Segmenter(model=sembr, markup="markdown", threshold=threshold)
    assert segmenter.reflow("a b\n") == expected


def test_an_added_token_of_spaces_replaces_no_space():
    words = tokenizer()
    words.add_tokens(["    ", "\t"])
    subwords = Subwords(words.backend_tokenizer.to_str())
    ids = subwords("a b    a\tb").ids[:, 0]
    assert [WORDS[i] for i in ids] == ["a", "b", "a", "b"]


def test_a_bare_uncased_vocabulary_is_read_as_uncased(tmp_path):
    (tmp_path / "vocab.txt").write_text("\n".join(WORDS))
    assert read_subwords(tmp_path)("Then").ids[:, 0].tolist() == [WORDS.index("then")]


def sat(folder, labels):
    """The chance of a sentence's last token is 0.9 for ".", and 0.1 for "then"."""
    table = np.full((len(WORDS), labels), -9, np.float16)
    table[[WORDS.index("."), WORDS.index("then")], 0] = 2.2, -2.2
    value, node = helper.make_tensor_value_info, helper.make_node
    graph = helper.make_graph(
        [node("Gather", ["table", "input_ids"], ["logits"])],
        "sat",
        [
            value("input_ids", TensorProto.INT64, ["batch", "length"]),
            value("attention_mask", TensorProto.FLOAT16, ["batch", "length"]),
        ],
        [value("logits", TensorProto.FLOAT16, ["batch", "length", labels])],
        [numpy_helper.from_array(table, "table")],
    )
    tokenizer().save_pretrained(folder)
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    onnx.save(model, folder / "model_optimized.onnx")
    (folder / "config.json").write_text(json.dumps({"model_type": "xlm-token", "lookahead": 48}))
    return Segmenter(model=folder)


@pytest.mark.parametrize(
    ("labels", "sentences"), [(1, ["a then b.", "so a."]), (111, ["a then", "b.", "so a."])]
)
def test_sat_cuts_after_its_label_at_the_threshold_of_its_kind(tmp_path, labels, sentences):
    segmenter, text = sat(tmp_path / "sat-sm", labels), "a then b. so\na. " * 200
    assert [segment.text for segment in segmenter(text)] == sentences * 200
    assert segmenter.reflow(text).rstrip().split("\n") == sentences * 200


def test_sat_moves_by_the_stride_of_its_split(tmp_path):
    sat(tmp_path / "sat", 1)
    assert load(tmp_path / "sat").config.shift == 64
