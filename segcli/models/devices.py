"""Chooses the processor that runs or trains a network."""

import os
import platform
import sys
from importlib.util import find_spec
from typing import Literal

from segcli.errors import SegError, needs_extra

Device = Literal["auto", "cpu", "cuda", "mps"]


def choose(device: Device, is_large: bool) -> str:
    """Return the torch device for the `--device` option, or raise if it is missing.

    `auto` looks for a GPU only for a large network, as merely importing torch takes seconds.
    """
    if device == "cpu":
        return "cpu"
    if device == "auto" and not (is_large and _may_have_gpu()):
        return "cpu"
    with needs_extra("train", f"--device {device}"):
        import torch
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    if device == "auto":
        return next((name for name in present if present[name]), "cpu")
    if not present[device]:
        raise SegError(f"torch {torch.__version__} finds no {device} device; use --device cpu")
    return device


def _may_have_gpu() -> bool:
    """Return whether torch is installed and a GPU may be present, without importing torch."""
    apple = sys.platform == "darwin" and platform.machine() == "arm64"
    nvidia = sys.platform == "win32" or any(map(os.path.exists, ["/dev/nvidiactl", "/dev/dxg"]))
    return (apple or nvidia) and find_spec("torch") is not None
