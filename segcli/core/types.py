"""The names of the arrays and offsets that all modules share."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]
Span = tuple[int, int]  # a start and an end, in code points
