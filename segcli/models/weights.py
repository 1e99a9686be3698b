"""Checks that a network's weights and scores are numbers."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from segcli.core.types import Floats
from segcli.errors import SegError

# Field numbers of onnx.proto, and its code for float32.
GRAPH = 7
INITIALIZER = 5
DATA_TYPE = 2
FLOAT_DATA = 4
RAW_DATA = 9
FLOAT = 1


class NotFiniteError(SegError):
    """A network holds or gives NaN or infinity."""

    def __init__(self, message: str = "the model has NaN or infinite weights; copy or retrain it"):
        super().__init__(message)


def check_finite(arrays: Iterable[Floats]) -> None:
    """Raise NotFiniteError if any value is NaN or infinite."""
    if not all(np.isfinite(array).all() for array in arrays):
        raise NotFiniteError


def read_weights(path: Path) -> Iterator[Floats]:
    """Yield the float32 weights of an ONNX file, flat, without the onnx package."""
    for graph in _field(path.read_bytes(), GRAPH):
        for tensor in _field(graph, INITIALIZER):
            if _field(tensor, DATA_TYPE) == [FLOAT]:
                for data in _field(tensor, RAW_DATA) + _field(tensor, FLOAT_DATA):
                    yield np.frombuffer(data, "<f4")


def _field(message: bytes, number: int) -> list[Any]:
    """Return the values of one field of a serialized protobuf message."""
    # Imported here, as the bundled models are not checked and should not wait for it.
    from google.protobuf.empty_pb2 import Empty
    from google.protobuf.unknown_fields import UnknownFieldSet

    fields = UnknownFieldSet(Empty.FromString(message))
    return [field.data for field in fields if field.field_number == number]
