"""The Bi-LSTM over tokens: in torch for training, and as an ONNX graph for running."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from segcli.core.labels import Label
from segcli.core.tokens import WORD_BITS, vocabulary_size

WORD_DROPOUT = 0.06
DIRECTIONS = "", "_reverse"  # the suffixes of torch's weights
_LSTM_WEIGHTS = "weight_ih", "weight_hh", "bias_ih", "bias_hh"
# torch has its gates as (input, forget, cell, output), and ONNX as (input, output, forget, cell).
TO_ONNX = [0, 3, 1, 2]
TO_TORCH = [0, 2, 3, 1]


class Lstm(nn.Module):
    """Summed embeddings, a Bi-LSTM, and a small head that weighs both directions.

    With no head it has the shape of Ulysses's, which reads one subword id a token.
    """

    def __init__(
        self,
        rows: int = vocabulary_size(WORD_BITS),
        width: int = 24,
        hidden: int = 40,
        layers: int = 1,
        head: int = 32,
    ):
        super().__init__()
        self.columns = 3 if head else 1  # the ids that it reads of each token
        self.word_dropout = WORD_DROPOUT
        # A wide table of hashed words is saved in 8 bits, or it would be most of the wheel.
        self.saves_int8 = bool(head) and rows > vocabulary_size(WORD_BITS)
        self.embedding = nn.EmbeddingBag(rows, width, mode="sum")
        self.lstm = nn.LSTM(width, hidden, layers, batch_first=True, bidirectional=True)
        self.mix = nn.Linear(2 * hidden, head) if head else None
        self.out = nn.Linear(head or 2 * hidden, len(Label))
        # Near zero, so that a word that training never met says nothing.
        nn.init.normal_(self.embedding.weight, std=0.02)

    @classmethod
    def from_state(cls, state: dict[str, Tensor]) -> "Lstm":
        """Build a network from a state dict, whose shapes give its sizes."""
        layers = sum(name.startswith("lstm.weight_hh") for name in state) // 2
        hidden = state["lstm.weight_hh_l0"].shape[1]
        head = len(state.get("mix.bias", ()))
        rows, width = state["embedding.weight"].shape
        network = cls(rows, width, hidden, layers, head)
        network.load_state_dict(state)
        return network

    def forward(self, ids: Tensor) -> Tensor:
        """Return the logits of each token."""
        rows = ids[..., : self.columns].flatten(0, 1)
        weights = None
        if self.training:  # without its word now and then, the network learns to read shapes
            weights = torch.ones(rows.shape, device=ids.device)
            weights[:, :2] = torch.rand_like(weights[:, :2]) > self.word_dropout
        vectors = self._embed(rows, weights)
        states, _ = self.lstm(vectors.unflatten(0, ids.shape[:2]))
        return self.out(self.mix(states).relu() if self.mix else states)

    def _embed(self, rows: Tensor, weights: Tensor | None) -> Tensor:
        """Return the weighted sum of the vectors of each row's ids."""
        if not rows.is_mps:
            return self.embedding(rows, per_sample_weights=weights)
        # EmbeddingBag has no MPS kernel in torch 2.9.
        vectors = nn.functional.embedding(rows, self.embedding.weight)
        if weights is not None:
            vectors = vectors * weights[..., None]
        return vectors.sum(dim=1)

    def export(self, path: Path) -> None:
        """Write an ONNX graph from `ids` [batch, time, ids] and `lengths` [batch] to `logits`."""
        arrays = graph_weights(self) | {"merged": np.array([0, 0, -1])}
        arrays |= {f"column{i}": np.array(i) for i in range(self.columns)}
        if self.saves_int8:
            table = arrays["embedding.weight"]
            arrays["step"] = np.array(np.abs(table).max() / 127, np.float32)
            arrays["embedding.weight"] = np.round(table / arrays["step"]).astype(np.int8)
        save_graph(path, self._nodes(), arrays, TensorProto.INT64)

    @classmethod
    def from_onnx(cls, path: Path) -> "Lstm":
        """Rebuild a network from its graph, so that a folder needs no second copy of weights."""
        return cls.from_state(read_state(path))

    def _nodes(self) -> list[onnx.NodeProto]:
        """Return the ONNX operators that compute `forward`."""
        node = helper.make_node
        nodes = []
        vectors: list[str] = []
        for i in range(self.columns):
            nodes.append(node("Gather", ["ids", f"column{i}"], [f"ids{i}"], axis=2))
            nodes.append(node("Gather", ["embedding.weight", f"ids{i}"], [f"rows{i}"]))
            if self.saves_int8:
                nodes.append(node("DequantizeLinear", [f"rows{i}", "step"], [f"vectors{i}"]))
            vectors += nodes[-1].output
        nodes.append(node("Sum", vectors, ["x0"]))
        layers = self.lstm.num_layers
        size = self.lstm.hidden_size
        for k in range(layers):
            inputs = [f"t{k}", f"W{k}", f"R{k}", f"B{k}", "lengths"]
            nodes += [
                node("Transpose", [f"x{k}"], [f"t{k}"], perm=[1, 0, 2]),
                node("LSTM", inputs, [f"y{k}"], direction="bidirectional", hidden_size=size),
                node("Transpose", [f"y{k}"], [f"z{k}"], perm=[2, 0, 1, 3]),
                node("Reshape", [f"z{k}", "merged"], [f"x{k + 1}"]),
            ]
        if self.mix:
            nodes += [
                node("MatMul", [f"x{layers}", "mix.weight"], ["mixed"]),
                node("Add", ["mixed", "mix.bias"], ["shifted"]),
                node("Relu", ["shifted"], ["features"]),
            ]
        nodes.append(node("MatMul", [nodes[-1].output[0], "out.weight"], ["scaled"]))
        return [*nodes, node("Add", ["scaled", "out.bias"], ["logits"])]


def graph_weights(network: nn.Module) -> dict[str, np.ndarray]:
    """Return a Bi-LSTM's weights by their names in the graph, laid out as ONNX wants them."""
    state = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
    arrays = {name: _transposed(name, a) for name, a in state.items() if "lstm" not in name}
    for k in range(sum(name.startswith("lstm.weight_hh") for name in state) // 2):
        w, r, *biases = (
            _reorder_gates(
                np.stack([state[f"lstm.{name}_l{k}{suffix}"] for suffix in DIRECTIONS]), TO_ONNX
            )
            for name in _LSTM_WEIGHTS
        )
        arrays |= {f"W{k}": w, f"R{k}": r, f"B{k}": np.concatenate(biases, axis=1)}
    return arrays


def read_state(path: Path) -> dict[str, Tensor]:
    """Return the state dict of the Bi-LSTM in a graph, which undoes `graph_weights`."""
    arrays = {t.name: numpy_helper.to_array(t) for t in onnx.load(path).graph.initializer}
    state = {name: _transposed(name, array) for name, array in arrays.items() if "." in name}
    if "step" in arrays:
        state["embedding.weight"] = state["embedding.weight"] * arrays["step"]
    for k in range(sum(name.startswith("W") for name in arrays)):
        stacks = arrays[f"W{k}"], arrays[f"R{k}"], *np.split(arrays[f"B{k}"], 2, axis=1)
        for name, stack in zip(_LSTM_WEIGHTS, stacks, strict=True):
            directions = zip(DIRECTIONS, _reorder_gates(stack, TO_TORCH), strict=True)
            state |= {f"lstm.{name}_l{k}{suffix}": array for suffix, array in directions}
    return {name: torch.tensor(array) for name, array in state.items()}


def save_graph(
    path: Path, nodes: list[onnx.NodeProto], arrays: dict[str, np.ndarray], id_type: int
) -> None:
    """Write the graph of a Bi-LSTM that takes padded windows and their lengths."""
    value = helper.make_tensor_value_info
    inputs = [
        value("ids", id_type, ["batch", "time", "columns"]),
        value("lengths", TensorProto.INT32, ["batch"]),
    ]
    outputs = [value("logits", TensorProto.FLOAT, ["batch", "time", len(Label)])]
    weights = [numpy_helper.from_array(array, name) for name, array in arrays.items()]
    graph = helper.make_graph(nodes, "lstm", inputs, outputs, weights)
    opsets = [helper.make_opsetid("", 17)]
    onnx.save(helper.make_model(graph, ir_version=8, opset_imports=opsets), path)


def _reorder_gates(weights: np.ndarray, order: list[int]) -> np.ndarray:
    """Reorder the four gates of an LSTM's weights, which are stacked on axis 1."""
    return np.concatenate([np.split(weights, 4, axis=1)[i] for i in order], axis=1)


def _transposed(name: str, array: np.ndarray) -> np.ndarray:
    """Transpose a linear layer's weights between torch and MatMul; leave the embedding as is."""
    return array if name == "embedding.weight" else array.T
