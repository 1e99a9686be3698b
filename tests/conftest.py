import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from segcli import Segmenter

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# One thread for torch, here and in the commands that tests start: the networks are tiny, and
# parallel workers would fight over the cores.
os.environ["OMP_NUM_THREADS"] = "1"

DATA = Path(__file__).parent / "data"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


@pytest.fixture(scope="session")
def bill():
    return (DATA / "bill.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def provisions():
    """The segments of the bill, without its noise."""
    return (DATA / "bill.lines").read_text("utf-8").splitlines()


@pytest.fixture(scope="session")
def segmenter():
    return Segmenter("provision")


@pytest.fixture(scope="session")
def command():
    return [sys.executable, "-m", "segcli"]


@pytest.fixture
def seg(command, tmp_path, bill):
    """Runs the real command in a folder that holds bill.txt."""
    (tmp_path / "bill.txt").write_text(bill, "utf-8")

    def run(*arguments, stdin=b"", **env):
        return subprocess.run(
            [*command, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | env,
            timeout=300,
        )

    return run


@pytest.fixture(scope="session")
def terms():
    """Five topics under headings."""
    return (DATA / "terms.md").read_text("utf-8")


@pytest.fixture(scope="session")
def bare_terms(terms):
    return "\n\n".join(p for p in terms.split("\n\n") if not p.startswith("#"))


@pytest.fixture(scope="session")
def judgments():
    return {path.stem: path.read_text("utf-8") for path in sorted(DATA.glob("judgments/*"))}


@pytest.fixture(scope="session")
def vocabulary(tmp_path_factory, bill):
    """A cased WordPiece that knows few words, so that most fall into pieces."""
    import transformers

    letters = sorted(set("".join(bill.split())))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "de", "Art", "Lei", *letters]
    folder = tmp_path_factory.mktemp("tokenizer")
    pieces += [f"##{letter}" for letter in letters]
    ids = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab=ids, do_lower_case=False).save_pretrained(folder)
    return folder


@pytest.fixture
def make_bert(tmp_path, vocabulary):
    """A checkpoint in Hugging Face's layout, with random weights."""
    import torch
    import transformers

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
