"""The Muon optimizer in 32 bits. torch's works in bfloat16, twenty times slower on most CPUs."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.95


class Muon(torch.optim.Optimizer):
    """Momentum SGD in which each matrix's update is orthogonalized."""

    def __init__(self, matrices: Iterable[Tensor], weight_decay: float):
        super().__init__(matrices, {"lr": 1e-3, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        """Update each matrix with its orthogonalized Nesterov momentum."""
        [group] = self.param_groups
        for weights in group["params"]:
            gradient = weights.grad
            if gradient is None:
                continue
            mean = self.state[weights].setdefault("mean", torch.zeros_like(weights))
            mean.lerp_(gradient, 1 - MOMENTUM)
            update = _orthogonal(gradient.lerp(mean, MOMENTUM))
            weights.mul_(1 - group["lr"] * group["weight_decay"])
            # Scaled to the size of Adam's steps, so that one rate suits both.
            weights.add_(update, alpha=-group["lr"] * 0.2 * max(weights.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Orthogonalize a matrix by five Newton-Schulz steps, with Keller Jordan's coefficients."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * gram + 2.0315 * gram @ gram) @ matrix
    return matrix
