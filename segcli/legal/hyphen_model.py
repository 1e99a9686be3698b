"""A logistic regression that tells a word's own hyphen from one that a line end put there."""

from functools import cache
from pathlib import Path
from zlib import crc32

BUCKETS = 2**17
SCALE = 16  # a stored weight is a signed byte, in sixteenths of a logit
WEIGHTS = Path(__file__).with_name("hyphen_weights.bin")


def features(head: str, tail: str, language: str) -> list[int]:
    """Return the hashed features of the two halves of a word, which are in lower case and NFC.

    A half may have hyphens of its own, as in "dar-se" and "á".
    """
    earlier, _, left = head.rpartition("-")
    right, _, later = tail.partition("-")
    shared = [f"pair {left} {right}", f"word {left}{right}", f"left {left}", f"right {right}"]
    own = [
        *shared,
        "bias",
        f"others {bool(earlier)} {bool(later)} {min(len(left), 4)}",
        f"lengths {min(len(left), 8)} {min(len(right), 8)}",
        f"end {left[-2:]}",
        f"ending {left[-4:]}",
        f"opening {right[:4]}",
        f"seam {left[-1:]} {right[:1]}",
        f"wide seam {left[-2:]} {right[:2]}",
        f"widest seam {left[-3:]} {right[:3]}",
        f"prefix {left} {right[:1]}",
        f"suffix {left[-1:]} {right}",
        f"long suffix {left[-3:]} {right}",
    ]
    # The shared ones still help when a short text is given the wrong language.
    names = shared + [f"{language} {name}" for name in own]
    return [crc32(name.encode()) % BUCKETS for name in names]


def own_hyphen_logit(head: str, tail: str, language: str) -> float:
    """Return the log odds that the two halves are written with a hyphen."""
    weights = _weights()
    return sum(weights[bucket] for bucket in features(head, tail, language)) / SCALE


@cache
def _weights() -> memoryview:
    return memoryview(WEIGHTS.read_bytes()).cast("b")
