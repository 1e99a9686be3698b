"""Documents in sections, laid out afresh each time that they are read."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, repeat
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from segcli.core.blocks import LONG, Featurizer
from segcli.data.example import Example
from segcli.errors import SegError
from segcli.segmenter import Segmenter
from segcli.training.batches import IGNORED, TokenBatch, bucket_by_length
from segcli.training.datasets.base import DEV_ONE_IN, Dataset, Split, choose_dev

NUMBER = re.compile(r"\d+(?:\.\d+)*\.?\)?\s+")
_STYLES = ["{}", "{}", "{}", "# {}", "## {}", "## {}", "### {}", "**{}**", "{1}. {0}", "{1}. {0}"]
_STYLES += ["## {1}. {0}", "{1} {0}", "{}:", "\\section{{{}}}", "== {}", "{}\n--------"]
HEADED, IN_SENTENCES, NUMBERED, RENUMBERED = 0.2, 0.14, 0.3, 0.06  # shares of the documents
DROPPED = 0.2

Item = TypeVar("Item")


class TopicSection(NamedTuple):
    heading: str
    paragraphs: list[list[str]]  # the sentences of each


TopicSections = list[TopicSection]


def outlines(examples: list[Example]) -> list[TopicSections]:
    """Return each example's sections, with their paragraphs split into sentences.

    A text with no paragraph breaks has a paragraph for each sentence.
    """
    topics = [list(example.topics()) for example in examples]
    texts = [text for document in topics for _, paragraphs in document for text in paragraphs]
    cut = ([s.text for s in found] for found in Segmenter("sentence", markup="text").pipe(texts))
    found = []
    for document in topics:
        outline = [TopicSection(heading, [next(cut) for _ in texts]) for heading, texts in document]
        if all(len(section.paragraphs) == 1 for section in outline):
            outline = [TopicSection(h, [[s] for s in sentences]) for h, [sentences] in outline]
        found.append(outline)
    return found


def thinned(outline: TopicSections, rng: Random) -> TopicSections:
    """Drop some sections, paragraphs and sentences, so that the rest get new neighbours."""

    def some(items: list[Item]) -> list[Item]:
        return items[:1] + [item for item in items[1:] if rng.random() > DROPPED]

    return [TopicSection(heading, list(map(some, some(texts)))) for heading, texts in some(outline)]


def laid_out(outline: TopicSections, rng: Random) -> tuple[list[str], list[bool]]:
    """Return a document's blocks in a random layout, and whether each opens a topic."""
    style = rng.choice(_STYLES) if rng.random() < HEADED else None
    is_fine, is_numbered = rng.random() < IN_SENTENCES, rng.random() < NUMBERED
    label = rng.choice(["{}.{} ", "{}.{}. "]) * (rng.random() < RENUMBERED)
    gap = rng.choice([" ", "\n"]) if is_fine else "\n\n"
    stands_alone = gap == "\n" or gap == "\n\n" and rng.random() < 0.75
    shouts, stray = rng.random() < 0.3, 0.1 * is_fine * (rng.random() < 0.3)
    texts: list[str] = []
    opens: list[bool] = []
    for number, (heading, paragraphs) in enumerate(outline, 1):
        own = []
        for clause, (first, *rest) in enumerate(paragraphs, 1):
            first = first if is_numbered and not label else _unnumbered(first)
            first = label.format(number, clause) + first
            parts = [("\n\n" if rng.random() < stray else gap) + first, *(" " + s for s in rest)]
            own += parts if is_fine or sum(map(len, parts)) > LONG else ["".join(parts)]
        if style and heading:
            title = gap + style.format(_unnumbered(heading.upper() if shouts else heading), number)
            own[:1] = [title, own[0]] if stands_alone else [f"{title} {own[0].lstrip()}"]
        texts += own
        opens += [True, *[False] * (len(own) - 1)]
    return texts, opens


def _unnumbered(text: str) -> str:
    return text[found.end() :] if (found := NUMBER.match(text)) else text


def excerpts(
    outlines: Iterable[TopicSections], featurize: Featurizer, window: int, rng: Random
) -> Iterator[TokenBatch]:
    """Yield each document's rows and targets, in equal parts that fit a window."""
    for outline in outlines:
        texts, opens = laid_out(thinned(outline, rng) if rng.random() < 0.6 else outline, rng)
        edges = np.linspace(0, len(texts), -(-len(texts) // window) + 1).astype(int)
        for start, end in pairwise(edges):
            if end > start + 1:
                ids = featurize(texts[max(start - 1, 0) : end])[min(start, 1) :]
                yield TokenBatch(ids, np.array([IGNORED, *opens[start + 1 : end]], np.float32))


def pairs(outline: TopicSections) -> Iterator[tuple[list[str], bool]]:
    """Yield each two neighbouring paragraphs, and whether the topic changes between them."""
    marked = [
        (_unnumbered(" ".join(sentences)), not at)
        for section in outline
        for at, sentences in enumerate(section.paragraphs)
    ]
    return (([first, second], opens) for (first, _), (second, opens) in pairwise(marked))


class TopicDataset(Dataset):
    """Whole documents, with and without their headings, in paragraphs or sentences."""

    def _prepare(self, examples: list[Example], rng: Random) -> None:
        examples = [example for example in examples if len(list(example.topics())) > 1]
        if not examples or len(examples) == 1 and len(examples[0].starts) < 4:
            raise SegError("too few examples: give two documents with headings, or one with four")
        self.featurize = self.trainable.model().featurize
        self.all = outlines(examples)
        self.size = sum(len(section.paragraphs) for outline in self.all for section in outline)
        if len(examples) == 1:  # its last topics stand for another document
            topics = list(examples[0].topics())
            dev_count = max(len(self.all[0]) // DEV_ONE_IN, 2)
            self.train = [self.all[0][:-dev_count]]
            self.dev = [Example.from_topics(topics[-dev_count:], "")]
        else:
            dev = choose_dev(len(examples), rng)
            self.train = [outline for n, outline in enumerate(self.all) if n not in dev]
            self.dev = [examples[n] for n in dev]

    def batches(self, split: Split, window: int, size: int, rng: Random) -> Iterator[TokenBatch]:
        """Yield batches of documents in random layouts without end."""
        documents = self._documents(split)
        epochs = (rng.sample(documents, len(documents)) for _ in repeat(None))
        rows = excerpts(chain.from_iterable(epochs), self.featurize, window, rng)
        return bucket_by_length(rows, window * size, rng)

    def _documents(self, split: Split) -> list[TopicSections]:
        if split == "dev":
            return outlines(self.dev)
        return self.all if split == "all" else self.train


class PairDataset(TopicDataset):
    """Consecutive paragraphs, for a classifier that says whether two share a topic."""

    def batches(self, split: Split, window: int, size: int, rng: Random) -> Iterator[TokenBatch]:
        """Yield batches of pairs without end."""
        found = [pair for outline in self._documents(split) for pair in pairs(outline)]
        # Those of like length go together, which then need little padding.
        found.sort(key=lambda pair: sum(map(len, pair[0])) * rng.uniform(0.9, 1.1))
        groups = [found[at : at + window * size] for at in range(0, len(found), window * size)]
        while True:
            for group in rng.sample(groups, len(groups)):
                ids = np.stack([self.featurize(texts)[1] for texts, _ in group])
                targets = np.array([[opens for _, opens in group]], np.float32)
                # In few widths, as a CPU builds its kernels again for each.
                width = math.ceil((ids >= 0).sum(axis=1).max() / 16) * 16
                yield TokenBatch(ids[None, :, :width], targets)
