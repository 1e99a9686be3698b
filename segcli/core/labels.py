"""What a model says of each token."""

from enum import IntEnum
from typing import Literal, get_args

Role = Literal["other", "fact", "reasoning", "decision"]
ROLES: tuple[Role, ...] = get_args(Role)  # in the order of a model's labels


class Label(IntEnum):
    NO_OP = 0
    SEGMENT = 1
    NOISE_START = 2
    NOISE_END = 3
