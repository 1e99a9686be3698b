"""A Bi-LSTM with a step for each candidate of core/candidates.py, in torch and as an ONNX graph."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper
from torch import Tensor, nn

from segcli.core.candidates import COLUMNS, WORD_COLUMNS
from segcli.core.labels import Label
from segcli.models.networks.lstm import WORD_DROPOUT, graph_weights, read_state, save_graph


class CandidateLstm(nn.Module):
    """Joined embeddings, a projection, a Bi-LSTM, and a head on both its state and its input."""

    def __init__(
        self, rows: int, width: int, projection: int, hidden: int, head: int, columns: int = COLUMNS
    ):
        super().__init__()
        self.word_dropout = WORD_DROPOUT
        self.embedding = nn.Embedding(rows, width)
        self.project = nn.Linear(columns * width, projection)
        self.lstm = nn.LSTM(projection, hidden, batch_first=True, bidirectional=True)
        self.mix = nn.Linear(2 * hidden + projection, head)
        self.out = nn.Linear(head, len(Label))
        # Near zero, so that a word that training never met says nothing.
        nn.init.normal_(self.embedding.weight, std=0.02)

    def forward(self, ids: Tensor) -> Tensor:
        """Return the logits of each candidate."""
        if self.training:  # without its words now and then, the network learns to read shapes
            is_kept = torch.rand(ids.shape, device=ids.device) > self.word_dropout
            is_kept[..., WORD_COLUMNS:] = True
            ids = ids * is_kept
        inputs = self.project(self.embedding(ids).flatten(2)).relu()
        states, _ = self.lstm(inputs)
        return self.out(self.mix(torch.cat([states, inputs], -1)).relu())

    def export(self, path: Path) -> None:
        """Write an ONNX graph from `ids` [batch, time, ids] and `lengths` [batch] to `logits`."""
        arrays = graph_weights(self) | {"merged": np.array([0, 0, -1])}
        save_graph(path, _nodes(self.lstm.hidden_size), arrays, TensorProto.INT32)

    @classmethod
    def from_onnx(cls, path: Path) -> "CandidateLstm":
        """Rebuild a network from its graph, whose weights give its sizes."""
        state = read_state(path)
        rows, width = state["embedding.weight"].shape
        network = cls(
            rows=rows,
            width=width,
            projection=len(state["project.bias"]),
            hidden=state["lstm.weight_hh_l0"].shape[1],
            head=len(state["mix.bias"]),
            columns=state["project.weight"].shape[1] // width,
        )
        network.load_state_dict(state)
        return network


def _nodes(hidden: int) -> list[onnx.NodeProto]:
    """Return the ONNX operators that compute `forward`, with time as the first axis throughout."""
    node = helper.make_node
    lstm_inputs = ["inputs", "W0", "R0", "B0", "lengths"]
    return [
        node("Transpose", ["ids"], ["steps"], perm=[1, 0, 2]),
        node("Gather", ["embedding.weight", "steps"], ["vectors"]),
        node("Reshape", ["vectors", "merged"], ["joined"]),
        *_linear("project", "joined", "projected"),
        node("Relu", ["projected"], ["inputs"]),
        node("LSTM", lstm_inputs, ["both"], direction="bidirectional", hidden_size=hidden),
        node("Transpose", ["both"], ["paired"], perm=[0, 2, 1, 3]),
        node("Reshape", ["paired", "merged"], ["states"]),
        node("Concat", ["states", "inputs"], ["features"], axis=2),
        *_linear("mix", "features", "mixed"),
        node("Relu", ["mixed"], ["hidden"]),
        *_linear("out", "hidden", "scores"),
        node("Transpose", ["scores"], ["logits"], perm=[1, 0, 2]),
    ]


def _linear(layer: str, source: str, target: str) -> list[onnx.NodeProto]:
    """Return the operators of a linear layer."""
    return [
        helper.make_node("MatMul", [source, f"{layer}.weight"], [f"{layer}_product"]),
        helper.make_node("Add", [f"{layer}_product", f"{layer}.bias"], [target]),
    ]
