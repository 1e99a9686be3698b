"""Chooses the model that fine-tuning starts from."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from segcli.core.tokens import vocabulary_size
from segcli.data.example import Example
from segcli.errors import OptionError
from segcli.models.devices import choose
from segcli.models.folder import Config, bundled
from segcli.models.networks.loading import load_trainable
from segcli.models.networks.lstm import Lstm
from segcli.models.networks.trainable import PRESETS, Trainable, untrained
from segcli.models.runner import own_tokenizer, steps_of
from segcli.training.settings import FinetuneSettings

Warn = Callable[[str], object]

MOST_UNREACHABLE = 0.1  # the share of the examples' cuts that may be at no candidate


def initial_model(settings: FinetuneSettings, examples: list[Example], warn: Warn) -> Trainable:
    """Return the model to train, on its device. It can cut where the examples do, or it warns."""
    if settings.from_scratch:
        texts = (example.text for example in examples)
        trainable = untrained(settings.arch or "lstm", texts, settings.unit)
        trainable.config = replace(trainable.config, noise="none")
    else:
        trainable = _adapted_base(settings)
    if trainable.config.reads_candidates:
        share = unreachable_share(trainable, examples)
        if share > MOST_UNREACHABLE:
            trainable = _fall_back(trainable, settings, share, warn)
    return trainable.on(choose(settings.device, trainable.is_large))


def unreachable_share(trainable: Trainable, examples: list[Example]) -> float:
    """Return the share of the examples' cuts that are at tokens the network has no step for."""
    missed = 0
    total = 0
    for example in examples:
        tokens = trainable.tokenize(example.text, True)
        rows = tokens.ends.searchsorted(example.cuts(), "right")
        rows = rows[(rows > 0) & (rows < len(tokens.ends))]
        missed += np.isin(rows, steps_of(tokens, trainable.config).rows, invert=True).sum()
        total += len(rows)
    return missed / max(total, 1)


def _fall_back(
    trainable: Trainable, settings: FinetuneSettings, share: float, warn: Warn
) -> Trainable:
    """Return a network with a step for every token, unless the user chose this very one."""
    problem = f"{share:.0%} of the cuts are in mid-sentence, where this LSTM cuts only at a newline"
    if settings.from_scratch:
        warn(f"{problem}; training one that reads every token, and is slower")
        config = Config(unit=settings.unit, noise="none")
        return Trainable(Lstm(vocabulary_size(config.word_bits)), config, own_tokenizer(config))
    if f"{settings.unit}-bert" not in bundled():
        warn(f"{problem}; to learn them, give --from-scratch or --base line")
        return trainable
    if settings.base or settings.arch:
        warn(f"{problem}; to learn them, give --from-scratch, or neither --base nor --arch")
        return trainable
    warn(f"{problem}; starting from the bundled BERT, which is slower (--arch lstm prevents it)")
    return _adapted_base(replace(settings, arch="bert"))


def _adapted_base(settings: FinetuneSettings) -> Trainable:
    """Load the base model, and make it one of the unit."""
    unit = settings.unit
    base = settings.base or (f"{unit}-bert" if settings.arch == "bert" else unit)
    if not settings.base and base not in bundled():
        raise OptionError(f"there is no bundled BERT of --unit {unit}; give --base an encoder")
    trainable = load_trainable(base, settings.tokenizer, as_base=True, purpose=unit)
    config = trainable.config
    if settings.arch not in (None, config.architecture):
        raise OptionError(f"the base is of --arch {config.architecture}, not {settings.arch}")
    if unit == config.unit:
        return trainable
    own = PRESETS[unit].config
    # Lines of a set length must be able to end at any word.
    needs_every_token = config.reads_candidates and own.line_lengths
    if config.reads_blocks or own.reads_blocks or needs_every_token:
        raise OptionError(f"{base} cannot become a model of --unit {unit}; leave out --base")
    trainable.config = replace(config, unit=unit, threshold=own.threshold, noise="none")
    return trainable
