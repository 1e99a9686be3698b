"""Checkpoints in other projects' layouts, with random weights."""

import pytest
import torch
import transformers


@pytest.fixture(scope="session")
def vocabulary(tmp_path_factory, bill):
    """A cased WordPiece that knows few words, so that most fall into pieces."""
    letters = sorted(set("".join(bill.split())))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "de", "Art", "Lei", *letters]
    folder = tmp_path_factory.mktemp("tokenizer")
    pieces += [f"##{letter}" for letter in letters]
    ids = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab=ids, do_lower_case=False).save_pretrained(folder)
    return folder


@pytest.fixture
def make_bert(tmp_path, vocabulary):
    def make(kind=transformers.BertForTokenClassification, **options):
        torch.manual_seed(0)
        tokenizer = transformers.AutoTokenizer.from_pretrained(vocabulary)
        shape = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
        shape |= {"intermediate_size": 16, "initializer_range": 0.5, "num_labels": 4}
        network = kind(kind.config_class(vocab_size=len(tokenizer), **shape | options)).eval()
        network.save_pretrained(tmp_path / "bert")
        tokenizer.save_pretrained(tmp_path / "bert")
        return network, tmp_path / "bert"

    return make
