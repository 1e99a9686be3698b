"""Train the classifier of hyphens: python -m recipes.hyphen CORPUS WEIGHTS."""

import argparse
from array import array
from collections import Counter
from pathlib import Path

import numpy as np

from recipes.hyphen.data import breaks, word_counts
from segcli.legal.hyphen_model import BUCKETS, SCALE, features

STEPS = 80
LEARNING_RATE = 0.7
L2 = 1.0
# Many documents break lines at real hyphens only, and to drop one of those is the worse error.
OWN_HYPHEN_WEIGHT = 6.0


def train(counts: dict[str, Counter[str]]) -> bytes:
    """Fit a logistic regression with AdaGrad, and return its weights as signed bytes."""
    buckets = array("i")
    labels = []
    row_weights = []
    for language, words in counts.items():
        for word, count in words.items():
            for head, tail, is_own in breaks(word):
                buckets.extend(features(head, tail, language))
                labels.append(is_own)
                row_weights.append(count**0.5 * (OWN_HYPHEN_WEIGHT if is_own else 1))
    columns = np.array(buckets).reshape(len(labels), -1).T.copy()
    targets = np.array(labels)
    importance = np.array(row_weights)

    weights = np.zeros(BUCKETS)
    squares = np.ones(BUCKETS)
    for _ in range(STEPS):
        logits = sum(weights[column] for column in columns)
        errors = (1 / (1 + np.exp(-logits)) - targets) * importance
        gradient = L2 * weights + sum(np.bincount(column, errors, BUCKETS) for column in columns)
        squares += gradient**2
        weights -= LEARNING_RATE * gradient / np.sqrt(squares)
    return np.clip(np.round(weights * SCALE), -127, 127).astype(np.int8).tobytes()


def main() -> None:
    """Train on a corpus folder, and write the weights."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("weights", type=Path)
    arguments = parser.parse_args()
    arguments.weights.write_bytes(train(word_counts(arguments.corpus, "train")))


if __name__ == "__main__":
    main()
