"""Combines several topic models into one by majority vote."""

from collections.abc import Sequence

import numpy as np

from segcli.core.breaks import logit
from segcli.core.labels import Label
from segcli.core.types import Floats, Ints
from segcli.errors import OptionError
from segcli.models.folder import Config
from segcli.models.runner import Model

ENSEMBLE = Config(
    unit="topic", architecture="pair", window=128, shift=0.75, label_count=2, noise="none"
)


def majority_vote(models: Sequence[Model]) -> Model:
    """Return a model whose log odds of a cut are the median of the models' margins.

    So the majority wins, and in a tie the surer side does.
    """
    if any(model.config.unit != ENSEMBLE.unit for model in models):
        raise OptionError("only models of --unit topic can vote; give -m once")
    widths = [model.featurize(["."]).shape[1] for model in models]
    column_splits = np.cumsum(widths)[:-1]

    def featurize(blocks: list[str]) -> Ints:
        """Return the rows of all the models, side by side."""
        return np.hstack([model.featurize(blocks) for model in models])

    def score(window: Ints) -> Floats:
        """Give each model its own columns of a window, and return the logits of the vote."""
        inputs = np.split(window, column_splits, axis=1)
        margins = [_margins(model, ids) for model, ids in zip(models, inputs, strict=True)]
        log_odds = np.median(margins, axis=0)
        return np.column_stack([np.zeros_like(log_odds), log_odds])

    def network(windows: list[Ints]) -> list[Floats]:
        return [score(window) for window in windows]

    return Model(ENSEMBLE, models[0].tokenize, network, batch_size=1, block_featurizer=featurize)


def _margins(model: Model, window: Ints) -> Floats:
    """Return how far above its own threshold a model puts a cut at each block, in log odds."""
    [logits] = model.network([np.ascontiguousarray(window)])
    log_odds = logits[:, Label.SEGMENT] - logits[:, Label.NO_OP]
    return log_odds - logit(model.config.threshold or 0.5)
