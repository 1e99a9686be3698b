"""How each unit's examples are split, and fed to the training loop."""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, repeat
from random import Random
from typing import Any

import numpy as np

from segcli.core.text import collapse_spaces
from segcli.data.example import Example
from segcli.errors import SegError
from segcli.models.folder import Unit
from segcli.models.networks.trainable import Trainable
from segcli.segmenter import Segmenter
from segcli.training import lessons
from segcli.training.batches import Batch, alike, batches
from segcli.training.line.paragraphs import paragraphs, rows, shuffled
from segcli.training.parts import render
from segcli.training.role.judgments import readings, thinned
from segcli.training.topic import sections

CALM = 0.04
WINDOW = 128  # tokens, or sentences, that count as one window of a batch


class Segments:
    """Provisions and sentences: running text, laid out in many ways."""

    def __init__(self, trainable: Trainable, examples: list[Example], rng: Random):
        self.trainable, knows_noise = trainable, trainable.config.noise != "none"
        self.base = copy.deepcopy(trainable) if knows_noise else None
        documents = [lessons.as_segments(example, knows_noise) for example in examples]
        if all(len(document) < 2 for document in documents):  # a blank line after every segment
            documents = [[segment for document in documents for segment in document]]
        if sum(map(len, documents)) < 3:
            raise SegError("too few examples: give at least three segments, one a line")
        self.all = [document for document in documents if document]
        self.size = _size(trainable, ("".join(map(render, document)) for document in self.all))
        self.hard = lessons.mistaken(self.all, Segmenter(model=trainable.model(), jobs=1))
        self.kept, self.held = lessons.split(self.all, rng)
        # Optimizers take full steps however small the loss. On examples that the model mostly
        # gets right, those steps would only wear away what it knows of other documents.
        wrong = len(self.hard) / len({render(segment) for d in self.all for segment in d})
        self.calm = CALM * (1 - wrong) ** 2

    def batches(self, part: str, window: int, size: int, rng: Random) -> Iterator[Batch]:
        """`part` is "kept", "held" or "all"."""
        config, documents = self.trainable.config, self.all if part == "all" else self.kept
        if part == "held":
            documents = [lessons.as_segments(example, bool(self.base)) for example in self.held]
        supply = lessons.laid_out(documents, self.hard, bool(self.base), rng, config.unit)
        for ids, targets in batches(supply, self.trainable.tokenize, window, size, rng):
            if config.noise == "edges":
                targets = lessons.as_edges(targets)
            if self.base:
                targets = lessons.as_base_would(targets, self.base.logits(ids))
            yield Batch(ids, targets)


class Lines:
    """Semantic lines: each paragraph alone and on one line, as the model will meet it."""

    calm = 0.0

    def __init__(self, trainable: Trainable, examples: list[Example], rng: Random):
        self.trainable = trainable
        self.all = [paragraph for example in examples for paragraph in paragraphs(example)]
        broken = [n for n, paragraph in enumerate(self.all) if paragraph.probs[1:].any()]
        if len(broken) < 2:
            raise SegError("too few examples: give paragraphs that are broken into lines")
        self.size = _size(trainable, (paragraph.text for paragraph in self.all))
        held = {rng.choice(broken)} | {
            n for n in range(len(self.all)) if rng.random() < 1 / lessons.HELD_SHARE
        }
        held -= {rng.choice(broken)} if held.issuperset(broken) else set()
        self.kept = [paragraph for n, paragraph in enumerate(self.all) if n not in held]
        self.held = [self.all[n].example() for n in sorted(held)]

    def batches(self, part: str, window: int, size: int, rng: Random) -> Iterator[Batch]:
        chosen = self.all if part == "all" else self.kept
        if part == "held":
            chosen = [paragraph for example in self.held for paragraph in paragraphs(example)]
        return shuffled(list(rows(chosen, self.trainable.tokenize, window)), window * size, rng)

    def learn_lengths(self) -> None:
        """A writer who keeps long sentences whole should not have them broken for length."""
        slices = (piece for paragraph in self.all for piece in paragraph.example().slices())
        short, long = np.percentile([len(collapse_spaces(piece.raw)) for piece in slices], [10, 90])
        lengths = max(round(short), 1), round(long)
        self.trainable.config = replace(self.trainable.config, line_lengths=lengths)


class Topics:
    """Whole documents, with and without their headings, in paragraphs or sentences."""

    calm = 0.0

    def __init__(self, trainable: Trainable, examples: list[Example], rng: Random):
        examples = [example for example in examples if len(list(example.topics())) > 1]
        if not examples or len(examples) == 1 and len(examples[0].starts) < 4:
            raise SegError("too few examples: give two documents with headings, or one with four")
        self.featurize, self.all = trainable.model().featurize, sections.outlines(examples)
        self.size = sum(len(section.paragraphs) for outline in self.all for section in outline)
        if len(examples) == 1:  # its last topics stand for another document
            topics, kept = (
                list(examples[0].topics()),
                -max(len(self.all[0]) // lessons.HELD_SHARE, 2),
            )
            self.kept, self.held = [self.all[0][:kept]], [Example.from_topics(topics[kept:], "")]
        else:
            held = _held(len(examples), rng)
            self.kept = [outline for n, outline in enumerate(self.all) if n not in held]
            self.held = [examples[n] for n in held]

    def batches(self, part: str, window: int, size: int, rng: Random) -> Iterator[Batch]:
        drawn = chain.from_iterable(rng.sample(same, len(same)) for same in repeat(self._of(part)))
        return alike(sections.excerpts(drawn, self.featurize, window, rng), window * size, rng)

    def _of(self, part: str) -> list[sections.Outline]:
        return {"all": self.all, "kept": self.kept}.get(part) or sections.outlines(self.held)


class Pairs(Topics):
    """For a pair classifier: each two paragraphs that follow each other."""

    def batches(self, part: str, window: int, size: int, rng: Random) -> Iterator[Batch]:
        pairs = [pair for outline in self._of(part) for pair in sections.pairs(outline)]
        # Those of like length go together, which then need little padding.
        pairs.sort(key=lambda pair: sum(map(len, pair[0])) * rng.uniform(0.9, 1.1))
        groups = [pairs[at : at + window * size] for at in range(0, len(pairs), window * size)]
        while True:
            for group in rng.sample(groups, len(groups)):
                ids = np.stack([self.featurize(texts)[1] for texts, _ in group])
                targets = np.array([[opens for _, opens in group]], np.float32)
                # In few widths, as a CPU builds its kernels again for each.
                width = -(-(ids >= 0).sum(axis=1).max() // 16) * 16
                yield Batch(ids[None, :, :width], targets)


class Roles:
    """Whole judgments."""

    calm = 0.0

    def __init__(self, trainable: Trainable, examples: list[Example], rng: Random):
        if len(examples) < 2:
            raise SegError("too few examples: give at least two judgments")
        self.all = [readings(example, trainable.model().featurize) for example in examples]
        self.size = sum(len(layouts[0].ids) for layouts in self.all)
        self.numbers = _held(len(examples), rng)
        self.held = [examples[n] for n in self.numbers]

    def batches(self, part: str, window: int, size: int, rng: Random) -> Iterator[Batch]:
        wanted = ("all", "kept"), ("all", "held")
        own = [r for n, r in enumerate(self.all) if part in wanted[n in self.numbers]]
        rows = (thinned(rng.choice(own), window, rng) for _ in repeat(None))
        return alike(chain.from_iterable(rows), WINDOW * size, rng, keeps_ends=True)


COURSES: dict[Unit, Any] = {
    "provision": Segments,
    "sentence": Segments,
    "line": Lines,
    "topic": Topics,
    "role": Roles,
}


def _held(count: int, rng: Random) -> list[int]:
    """The numbers of the documents to hold back."""
    return rng.sample(range(count), max(count // lessons.HELD_SHARE, 1))


def _size(trainable: Trainable, texts: Iterable[str]) -> int:
    return sum(len(trainable.tokenize(text, True).ids) for text in texts)
