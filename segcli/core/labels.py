"""What a model says of each token."""

from enum import IntEnum


class Label(IntEnum):
    NO_OP = 0
    SEGMENT = 1
    NOISE_START = 2
    NOISE_END = 3
