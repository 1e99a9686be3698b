import unicodedata

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from segcli import SegError, Segmenter
from segcli.models.loading import load
from segcli.models.networks.loading import load_trainable
from segcli.training.quantize import compare, quantize

BUNDLED = ["provision", "provision-bert"]


@pytest.fixture(scope="module")
def bert():
    return load("provision-bert")


@pytest.mark.parametrize("name", BUNDLED)
def test_onnx_and_torch_agree(name, bill):
    models = name, load_trainable(name).model()
    ours, theirs = (Segmenter(model=model, logits=True)(bill * 4) for model in models)
    assert [(s.start, s.noise) for s in ours] == [(s.start, s.noise) for s in theirs]
    np.testing.assert_allclose(
        *([r for s in x for r in s.logits] for x in (ours, theirs)), atol=1e-3
    )


def test_the_bundled_bert_cuts_a_bill_however_it_was_saved(bert, bill, provisions):
    segmenter = Segmenter(model=bert, remove_noise=True, sections=["body"])
    saved = unicodedata.normalize("NFD", bill).replace("\n", "\r\n").replace(" ", "\u00a0")
    for text in (bill, saved):
        assert [unicodedata.normalize("NFC", s.text) for s in segmenter(text)] == provisions[:9]


@given(st.text("Aa1.º \n\u0301\u200b\x01😀法[]", max_size=60), st.integers(1, 9))
def test_subwords_lose_nothing_at_any_read_size(bert, text, size):
    segmenter = Segmenter(model=bert, threshold=0, window=8, labels=True)
    segments = segmenter(text)
    assert "".join("".join(s.text for s in segments).split()) == "".join(text.split())
    chunks = [part for at in range(0, len(text), size) for part in (text[at : at + size], "")]
    assert list(segmenter.stream([("-", chunks)])) == segments


@pytest.mark.parametrize("name", BUNDLED)
def test_a_quantized_model_is_smaller_agrees_and_ignores_batching(name, tmp_path, bill):
    from segcli.models.folder import bundled

    quantize(bundled()[name], tmp_path)
    found = compare(bundled()[name], tmp_path, bill)
    assert found.sizes[1] < found.sizes[0] / 2 and found.agreement == 1
    assert Segmenter(model=tmp_path)(bill * 9) == Segmenter(model=tmp_path, batch_size=1)(bill * 9)
    with pytest.raises(SegError, match="start from the original"):
        load_trainable(tmp_path)


def test_a_missing_device_is_named(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(SegError, match="no cuda device"):
        Segmenter(device="cuda")
