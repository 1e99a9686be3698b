"""What a GPU needs, on mock devices."""

from unittest.mock import Mock

import numpy as np
import pytest
import torch

from segcli import SegError
from segcli.models.folder import Config
from segcli.models.networks.lstm import Lstm
from segcli.models.networks.trainable import GPU_LOCK, Trainable
from segcli.training import processes


class LockProbe(torch.nn.Linear):
    def forward(self, ids):
        return torch.tensor(GPU_LOCK.locked())


@pytest.mark.parametrize(("device", "is_locked"), [("meta", True), ("cpu", False)])
def test_only_calls_off_the_cpu_hold_the_lock(device, is_locked):
    trainable = Trainable(LockProbe(1, 1), Config()).on(device)
    assert trainable.logits(np.zeros((1, 1, 3), np.int64)) == is_locked
    assert not GPU_LOCK.locked()


@pytest.mark.parametrize("training", [True, False])
def test_mps_gives_the_same_logits_without_embedding_bag(monkeypatch, training):
    network = Lstm().train(training)
    ids = torch.arange(300).reshape(2, 50, 3)
    torch.manual_seed(0)
    expected = network(ids)

    monkeypatch.setattr(torch.Tensor, "is_mps", True)
    monkeypatch.setattr(torch.nn.EmbeddingBag, "forward", Mock(side_effect=NotImplementedError))
    torch.manual_seed(0)
    torch.testing.assert_close(network(ids), expected)


@pytest.fixture
def distributed(monkeypatch):
    mock = Mock()
    monkeypatch.setenv("WORLD_SIZE", "2")
    monkeypatch.setattr(processes, "distributed", mock)
    monkeypatch.setattr(torch.cuda, "set_device", Mock())
    return mock


@pytest.mark.parametrize(("device", "backend"), [("cpu", "gloo"), ("cuda", "nccl")])
def test_each_device_gets_its_backend(distributed, device, backend):
    with processes.joined(device):
        distributed.init_process_group.assert_called_once_with(backend)


def test_several_processes_on_mps_are_refused(distributed):
    with pytest.raises(SegError, match="--device cpu"), processes.joined("mps"):
        pass
    distributed.init_process_group.assert_not_called()
