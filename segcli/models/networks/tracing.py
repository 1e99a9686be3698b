"""Exports a torch network as an ONNX graph by tracing it."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn


def trace(network: nn.Module, ids: Tensor, path: Path, keeps_names: bool = False) -> None:
    """Write the graph from `ids` [batch, time, ids] to `logits` [batch, time, labels].

    `ids` is a sample input. With `keeps_names`, the weights keep their names in torch.
    """
    with warnings.catch_warnings(action="ignore"):
        # The tracer takes a second, where torch.export takes many and another package.
        torch.onnx.export(
            network.cpu().eval(),
            (ids,),
            path,
            input_names=["ids"],
            output_names=["logits"],
            dynamic_axes={
                "ids": {0: "batch", 1: "time", 2: "ids"},
                "logits": {0: "batch", 1: "time"},
            },
            do_constant_folding=not keeps_names,  # folding renames the weights
            opset_version=17,
            dynamo=False,
        )
