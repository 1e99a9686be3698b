"""Keeps training from changing torch's global state for the program that calls it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import torch


def flushes_denormals() -> bool:
    """Return whether this thread rounds denormal floats to zero, which torch has no getter for."""
    return sys.float_info.min / 2 == 0


@contextmanager
def preserved_torch_state() -> Iterator[None]:
    """Enable gradients, then restore the thread count, the CPU's generator and denormals."""
    threads = torch.get_num_threads()
    flushes = flushes_denormals()
    try:
        with torch.random.fork_rng(devices=[]), torch.enable_grad():
            yield
    finally:
        torch.set_num_threads(threads)
        torch.set_flush_denormal(flushes)
