"""The Bi-LSTM, in torch for training and as an ONNX graph for running."""

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from segcli.core.labels import Label
from segcli.core.tokens import VOCABULARY

GATES = [0, 3, 1, 2]  # torch's (input, forget, cell, output) in the order that ONNX wants


class Lstm(nn.Module):
    """Summed embeddings, a Bi-LSTM, and a small head that weighs both directions."""

    def __init__(self, width: int = 24, hidden: int = 40, head: int = 32):
        super().__init__()
        self.embedding = nn.EmbeddingBag(VOCABULARY, width, mode="sum")
        self.lstm = nn.LSTM(width, hidden, batch_first=True, bidirectional=True)
        self.mix = nn.Linear(2 * hidden, head)
        self.out = nn.Linear(head, len(Label))
        # Near zero, so that a word that training never met says nothing.
        nn.init.normal_(self.embedding.weight, std=0.02)

    def forward(self, ids: Tensor) -> Tensor:
        weights = None
        if self.training:  # without its word now and then, the network learns to read shapes
            weights = torch.ones(ids.shape, device=ids.device).flatten(0, 1)
            weights[:, :2] = torch.rand_like(weights[:, :2]) > 0.06
        vectors = self.embedding(ids.flatten(0, 1), per_sample_weights=weights)
        states, _ = self.lstm(vectors.unflatten(0, ids.shape[:2]))
        return self.out(self.mix(states).relu())


def to_onnx(network: Lstm) -> onnx.ModelProto:
    """`ids` [batch, time, 3] and `lengths` [batch] in, `logits` [batch, time, 4] out."""
    state = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
    weights = {name: value for name, value in state.items() if not name.startswith("lstm.")}
    w, r, bw, br = (
        _gates(np.stack([state[f"lstm.{name}_l0{way}"] for way in ("", "_reverse")]))
        for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
    )
    weights |= {"W": w, "R": r, "B": np.concatenate([bw, br], axis=1)}
    weights |= {"mix.weight": state["mix.weight"].T, "out.weight": state["out.weight"].T}
    weights |= {"merged": np.array([0, 0, -1]), **{f"column{i}": np.array(i) for i in range(3)}}

    node, hidden = helper.make_node, network.lstm.hidden_size
    nodes = []
    for i in range(3):
        nodes.append(node("Gather", ["ids", f"column{i}"], [f"ids{i}"], axis=2))
        nodes.append(node("Gather", ["embedding.weight", f"ids{i}"], [f"vectors{i}"]))
    nodes += [
        node("Sum", ["vectors0", "vectors1", "vectors2"], ["vectors"]),
        node("Transpose", ["vectors"], ["x"], perm=[1, 0, 2]),
        node("LSTM", [*"xWRB", "lengths"], ["y"], direction="bidirectional", hidden_size=hidden),
        node("Transpose", ["y"], ["both"], perm=[2, 0, 1, 3]),
        node("Reshape", ["both", "merged"], ["states"]),
        node("MatMul", ["states", "mix.weight"], ["mixed"]),
        node("Add", ["mixed", "mix.bias"], ["shifted"]),
        node("Relu", ["shifted"], ["features"]),
        node("MatMul", ["features", "out.weight"], ["scaled"]),
        node("Add", ["scaled", "out.bias"], ["logits"]),
    ]
    value = helper.make_tensor_value_info
    graph = helper.make_graph(
        nodes,
        "lstm",
        [
            value("ids", TensorProto.INT64, ["batch", "time", 3]),
            value("lengths", TensorProto.INT32, ["batch"]),
        ],
        [value("logits", TensorProto.FLOAT, ["batch", "time", len(Label)])],
        [numpy_helper.from_array(array, name) for name, array in weights.items()],
    )
    return helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])


def _gates(weights: np.ndarray, order: list[int] = GATES) -> np.ndarray:
    return np.concatenate([np.split(weights, 4, axis=1)[i] for i in order], axis=1)
