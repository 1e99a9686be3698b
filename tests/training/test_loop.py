from itertools import islice, repeat

import numpy as np
import onnx
import torch

from segcli.core.tokens import tokenize
from segcli.models.folder import NETWORK, Config, write_config
from segcli.models.runner import Model
from segcli.training import loop
from segcli.training.batches import batches
from segcli.training.lstm import Lstm, to_onnx
from segcli.training.parts import CUT, EITHER, Part


def test_onnx_and_torch_agree_whatever_the_padding(tmp_path, bill):
    torch.manual_seed(0)
    network, ids = Lstm().eval(), tokenize(bill).ids
    torch.nn.init.normal_(network.embedding.weight)
    onnx.save(to_onnx(network), tmp_path / NETWORK)
    write_config(tmp_path, Config())
    _, short = Model(tmp_path)([ids, ids[:9]])
    expected = network(torch.from_numpy(ids[None, :9]))[0].detach()
    np.testing.assert_allclose(short, expected, atol=1e-5)


def test_any_allowed_label_is_right():
    logits = torch.tensor([[20.0, 0, 0, 0]] * 2)
    assert loop.token_losses(logits, torch.tensor([EITHER, CUT])).round().tolist() == [0, 20]


def test_an_interrupted_run_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", -1)

    def run(network):
        def supply(rng):
            return batches(repeat([Part("Art. 1º Sim.")]), tokenize, 8, 2, rng)

        return loop.fit(network, supply, loop.Schedule(40, 1e-2), tmp_path / "checkpoint")

    before, after = list(islice(run(Lstm()), 30)), list(run(Lstm()))
    assert [step for step, _ in after] == list(range(31, 41))
    assert after[0][1] < before[0][1] / 2
