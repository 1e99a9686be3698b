"""The one training loop."""

import hashlib
import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor, nn

from segcli.core.labels import Label
from segcli.errors import SegError
from segcli.files import atomic_file
from segcli.models.networks.trainable import Trainable
from segcli.training import processes
from segcli.training.batches import IGNORED, TokenBatch
from segcli.training.muon import Muon

CHECKPOINT_SECONDS = 5.0

# Reduces the losses of a batch's tokens to one number, given also their ids and targets.
LossReduction = Callable[[Tensor, Tensor, Tensor], Tensor]


@dataclass(frozen=True)
class Schedule:
    """The length, learning rate and other hyperparameters of one training run."""

    steps: int
    learning_rate: float
    seed: int = 0
    accumulation: int = 1  # batches in a step
    error_weight: float = 0.0  # extra weight on the tokens that the network gets wrong
    full_rate_loss: float = 0.0  # below this loss, the rate falls with the loss
    bfloat16: bool = False  # twice as fast for a BERT on a CPU that has it, and far slower if not

    def rate(self, step: int) -> float:
        """Return the learning rate at a step: a short warm-up, a plateau, then linear decay."""
        warm_up = min(50, self.steps / 10)
        return self.learning_rate * min((step + 1) / warm_up, 1, (1 - step / self.steps) / 0.7)


def token_losses(logits: Tensor, targets: Tensor, error_weight: float = 0.0) -> Tensor:
    """Return each token's cross-entropy, against a probability or a set of allowed labels."""
    if targets.is_floating_point():
        log_probs = logits.log_softmax(-1)
        losses = (
            -targets * log_probs[..., Label.SEGMENT] - (1 - targets) * log_probs[..., Label.NO_OP]
        )
        wrong = (targets > 0.5) != (logits.argmax(-1) == Label.SEGMENT)
        return losses * (targets != IGNORED) * (1 + error_weight * wrong)
    allowed = (targets[..., None] >> torch.arange(logits.shape[-1], device=logits.device)) & 1 > 0
    losses = logits.logsumexp(-1) - logits.masked_fill(~allowed, -1e4).logsumexp(-1)
    wrong = (targets >> logits.argmax(-1)) & 1 == 0
    return losses * (1 + error_weight * wrong)


def mean_loss(losses: Tensor, ids: Tensor, targets: Tensor) -> Tensor:
    """Return the plain mean of the tokens' losses."""
    return losses.mean()


def train_tagger(
    trainable: Trainable,
    batches: Callable[[Random], Iterator[TokenBatch]],
    schedule: Schedule,
    checkpoint: Path,
    reduce_losses: LossReduction = mean_loss,
) -> Iterator[tuple[int, float]]:
    """Run `train` on a model that labels tokens. By default each token counts the same."""

    def loss(network: nn.Module, ids: Tensor, targets: Tensor) -> Tensor:
        losses = token_losses(network(ids).float(), targets, schedule.error_weight)
        return reduce_losses(losses, ids, targets)

    return train(trainable.network, loss, batches, schedule, checkpoint, trainable.is_large)


def train(
    network: nn.Module,
    compute_loss: Callable[..., Tensor],
    batches: Callable[[Random], Iterator[Any]],
    schedule: Schedule,
    checkpoint: Path,
    is_pretrained: bool = True,
) -> Iterator[tuple[int, float]]:
    """Train as this is iterated, yielding each step and its loss. Resume from `checkpoint`."""
    optimizers = _optimizers(network, is_pretrained)
    device = next(network.parameters()).device
    stateful: list[Any] = [network, *optimizers]
    first = _restore(stateful, checkpoint)
    parallel = processes.data_parallel(network)
    rank = processes.rank()
    torch.set_flush_denormal(True)  # tiny gradients would slow a CPU many times over
    torch.manual_seed(schedule.seed + first + rank)
    batch_stream = batches(Random(f"{schedule.seed} {first}" + "+" * rank))
    due = time.monotonic() + CHECKPOINT_SECONDS

    for step in range(first, schedule.steps):
        network.zero_grad()
        total = 0.0
        for _ in range(schedule.accumulation):
            batch = (torch.from_numpy(array).to(device) for array in next(batch_stream))
            with torch.autocast(device.type, torch.bfloat16, schedule.bfloat16):
                loss = compute_loss(parallel.train(), *batch) / schedule.accumulation
            loss.backward()
            total += loss.item()
        if not nn.utils.clip_grad_norm_(network.parameters(), 0.1).isfinite():
            raise SegError("training diverged; lower --learning-rate")
        loss_scale = min(1, (total + 1e-12) / (schedule.full_rate_loss + 1e-12))
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = schedule.rate(step) * loss_scale
            optimizer.step()
        began = time.monotonic()
        if rank == 0 and (began > due or step + 1 == schedule.steps):
            _save([step + 1, *(item.state_dict() for item in stateful)], checkpoint)
            # Less often for a large network, so that saving stays a small share of the time.
            due = began + CHECKPOINT_SECONDS * max(1, 8 * (time.monotonic() - began))
        yield step + 1, total


def checkpoint_folder(output: Path, job: object, network: nn.Module) -> Path:
    """Return a folder for checkpoints beside the output, emptied if another job left it."""
    digest = hashlib.sha256(ascii(job).encode())
    for weights in network.parameters():
        digest.update(weights.detach().cpu().numpy().tobytes())
    output = output.resolve()
    folder = output.with_name(f".{output.name}.resume")
    stamp = folder / digest.hexdigest()
    if folder.exists() and not stamp.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True, exist_ok=True)
    stamp.touch()
    return folder


def _save(state: list[Any], checkpoint: Path) -> None:
    """Write a checkpoint atomically."""
    try:
        with atomic_file(checkpoint) as stream:
            torch.save(state, stream)
    except (OSError, RuntimeError):  # torch hides the first behind the second
        raise SegError(f"cannot write {checkpoint}; free some space, and run it again") from None


def _restore(stateful: list[Any], checkpoint: Path) -> int:
    """Load the checkpoint, if any, into the network and optimizers. Return the steps done."""
    try:
        is_there = processes.is_first() and checkpoint.exists()
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True) if is_there else [0]
        step, *states = processes.broadcast(saved)
        for item, state in zip(stateful, states, strict=bool(step)):
            item.load_state_dict(state)
    except Exception:  # an unpickler can raise anything
        raise SegError(f"{checkpoint}: cannot resume from it; delete it to start again") from None
    return step


def _optimizers(network: nn.Module, is_pretrained: bool) -> list[torch.optim.Optimizer]:
    """Return AdamW, and Muon for the inner matrices of a small network.

    Muon makes a fifth fewer errors in as many steps.
    A large network is pretrained with Adam, and keeps to it.
    """
    inner: list[Tensor] = []
    others: list[Tensor] = []
    for name, weights in network.named_parameters():
        is_outer = "embedding" in name or {"out", "classifier"} & {*name.split(".")}
        if is_pretrained or is_outer or weights.dim() != 2:
            others.append(weights)
        else:
            inner.append(weights)
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    if not inner:
        return [adam]
    return [adam, Muon(inner, weight_decay=0.02)]
