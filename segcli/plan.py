"""A model, with every option that it leaves open settled."""

from functools import partial

from segcli.core.batching import Batcher
from segcli.core.breaks import Abbreviations
from segcli.core.pooling import Pool
from segcli.core.windows import shift_in_tokens
from segcli.models.runner import Model
from segcli.options import MAX_WINDOW, Options, as_list


class Plan:
    """What every document that goes to one model shares."""

    def __init__(self, options: Options, model: Model):
        config = model.config
        self.options = options
        self.model = model
        self.window = min(options.window or config.window, config.max_window or MAX_WINDOW)
        self.shift = shift_in_tokens(options.shift or config.shift, self.window)
        self.pooling = options.pooling or config.pooling
        self.threshold = config.threshold if options.threshold is None else options.threshold
        self.abbreviations = Abbreviations(as_list(options.abbreviations))
        may_grow = not (options.batch_size or config.reads_blocks)
        self.batcher = Batcher(
            network=partial(model.score, size=self.window),
            batch_size=options.batch_size or model.batch_size,
            batch_tokens=model.batch_size * self.window if may_grow else 0,
            job_tokens=model.job_tokens,
        )

    @property
    def longest_removed_noise(self) -> int:
        """The length up to which noise is removed."""
        if not (self.options.remove_noise or self.options.only_noise):
            return 0
        if self.options.max_noise_length is None:
            return self.model.config.max_noise_length
        return self.options.max_noise_length

    def new_pool(self) -> Pool:
        """Return a pool for the windows of one sequence."""
        marks_ends = self.model.config.labels == "sat"
        return Pool(self.pooling, self.window, self.shift, marks_ends)
