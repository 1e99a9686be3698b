"""The one training loop."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor, nn

from segcli.formats.files import atomic_file
from segcli.training.batches import Batch

CHECKPOINT_SECONDS = 30


@dataclass(frozen=True)
class Schedule:
    steps: int
    learning_rate: float
    seed: int = 0

    def rate(self, step: int) -> float:
        """A short warm-up, a plateau, then a long fall to zero."""
        warm_up = min(50, self.steps / 10)
        return self.learning_rate * min((step + 1) / warm_up, 1, (1 - step / self.steps) / 0.7)


def token_losses(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy against a set of allowed labels: any of them is right."""
    allowed = (targets[..., None] >> torch.arange(logits.shape[-1], device=logits.device)) & 1 > 0
    return logits.logsumexp(-1) - logits.masked_fill(~allowed, -1e4).logsumexp(-1)


def fit(
    network: nn.Module,
    batches: Callable[[Random], Iterator[Batch]],
    schedule: Schedule,
    checkpoint: Path,
) -> Iterator[tuple[int, float]]:
    """Trains as it is iterated, giving each step and its loss. Resumes from `checkpoint`."""
    optimizers, first = _optimizers(network), 0
    holders: list[Any] = [network, *optimizers]
    if checkpoint.exists():
        first, *states = torch.load(checkpoint, weights_only=True)
        for holder, state in zip(holders, states, strict=True):
            holder.load_state_dict(state)
    torch.manual_seed(schedule.seed + first)
    supply, saved = batches(Random(f"{schedule.seed} {first}")), time.monotonic()

    for step in range(first, schedule.steps):
        network.train().zero_grad()
        ids, targets = map(torch.from_numpy, next(supply))
        loss = token_losses(network(ids), targets).mean()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 0.1)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = schedule.rate(step)
            optimizer.step()
        if time.monotonic() - saved > CHECKPOINT_SECONDS:
            with atomic_file(checkpoint) as stream:
                torch.save([step + 1, *(h.state_dict() for h in holders)], stream)
            saved = time.monotonic()
        yield step + 1, loss.item()


def _optimizers(network: nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the inner matrices, which gave a fifth fewer errors than Adam in as many steps."""
    inner: list[Tensor] = []
    others: list[Tensor] = []
    for name, weights in network.named_parameters():
        is_inner = weights.dim() == 2 and not name.startswith(("embedding", "out"))
        (inner if is_inner else others).append(weights)
    return [
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
        torch.optim.Muon(inner, weight_decay=0.02, adjust_lr_fn="match_rms_adamw"),
    ]
