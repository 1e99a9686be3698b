"""Pair classifiers and sentence encoders as models of topics, and a vote among several."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from segcli.core.breaks import logit
from segcli.core.labels import Label
from segcli.core.scoring import Network
from segcli.core.types import Floats, Ints
from segcli.models.folder import Config
from segcli.models.runner import Model
from segcli.models.subwords import Subwords

Run = Callable[[Ints], Floats]

# From a cosine, in deviations below its window's mean, to the log odds of a change.
SLOPE, BIAS = 1.0, -1.2
SPAN = 3  # paragraphs on each side; with one, Pk is hardly better than chance
LEAST_DEVIATION = 0.05  # or a text on one subject would be cut at its least cosine all the same


def subword_rows(texts: list[str], subwords: Subwords, config: Config) -> Ints:
    """Twice each subword's id, plus its token type, and then -1. A pair is a text and the last."""
    size = config.row_size
    texts = [
        " ".join(text[: 12 * size].split()).encode(errors="replace").decode() for text in texts
    ]
    given = list(pairwise(["", *texts])) if config.architecture == "pair" else texts
    rows = np.full((len(texts), size), -1)
    for row, found in zip(rows, subwords.truncating(size).encode_batch(given), strict=True):
        row[: len(found.ids)] = 2 * np.array(found.ids) + found.type_ids
    return rows


def by_paragraph(run: Run, config: Config) -> Network:
    """Each row goes in alone, so that nothing is padding."""

    def score(window: Ints) -> Floats:
        results = np.concatenate([run(row[row >= 0][None, None])[0] for row in window])
        return results if config.architecture == "pair" else _by_cosine(results)

    return lambda windows: list(map(score, windows))


def _by_cosine(vectors: Floats) -> Floats:
    """Between the paragraphs before each gap and those after it, less what all have in common."""
    vectors = normalized(vectors)
    vectors = vectors - vectors.mean(axis=0)
    sums, gaps = np.vstack([0 * vectors[0], vectors.cumsum(axis=0)]), np.arange(1, len(vectors))
    before = sums[gaps] - sums[(gaps - SPAN).clip(0)]
    after = sums[(gaps + SPAN).clip(max=len(vectors))] - sums[gaps]
    cosines, changes = (
        (normalized(before) * normalized(after)).sum(axis=1),
        np.full(len(vectors), BIAS),
    )
    if len(cosines):
        changes[1:] += SLOPE * (cosines.mean() - cosines) / max(cosines.std(), LEAST_DEVIATION)
    return _logits(changes)


def normalized(vectors: Floats) -> Floats:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


def _logits(changes: Floats) -> Floats:
    return np.column_stack([np.zeros_like(changes), changes])


def voted(models: Sequence[Model]) -> Model:
    """The median of how far each is from its threshold: the majority, or in a tie the surer."""
    edges = np.cumsum([model.featurize(["."]).shape[1] for model in models])[:-1]

    def margins(model: Model, ids: Ints) -> Floats:
        [logits] = model.network([np.ascontiguousarray(ids)])
        change = logits[:, Label.SEGMENT] - logits[:, Label.NO_OP]
        return change - logit(model.config.threshold or 0.5)

    def score(window: Ints) -> Floats:
        votes = list(map(margins, models, np.split(window, edges, axis=1)))
        return _logits(np.median(votes, axis=0))

    def featurize(texts: list[str]) -> Ints:
        return np.hstack([model.featurize(texts) for model in models])

    config = Config("topic", "pair", 128, 0.75, label_count=2, noise="none")
    return Model(
        config, models[0].tokenize, lambda windows: list(map(score, windows)), 1, 1, featurize
    )
