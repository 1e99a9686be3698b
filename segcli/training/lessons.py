"""A user's examples as training data: split, laid out afresh, and honest about noise."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby
from random import Random

import numpy as np

from segcli.core.labels import Label
from segcli.core.text import collapse_spaces
from segcli.core.types import Floats, Ints
from segcli.data.example import Example
from segcli.models.folder import Unit
from segcli.segmenter import Segmenter
from segcli.training import layouts
from segcli.training.parts import (
    CUT,
    NOISE,
    NOISE_END,
    TEXT,
    UNKNOWN,
    Document,
    Part,
    from_example,
    render,
    to_example,
)
from segcli.training.provision.furniture import furnished
from segcli.training.provision.phrases import Phrases

HELD_SHARE = 5  # one passage in this many is held back
REACH = 5  # segments on each side of an excerpt's middle
LONG = 1200  # characters


def as_segments(example: Example, noise_is_open: bool) -> list[Document]:
    """The parts of each labelled segment. If it marks no noise, any of them may be noise."""
    segments: list[Document] = []
    for part in from_example(example):
        if part.first == UNKNOWN:
            break
        if part.first == CUT or not segments:
            segments.append([])
        segments[-1].append(part)
    if example.noise is None and noise_is_open:
        return [[_open(part) for part in segment] for segment in segments]
    return segments


def _open(part: Part) -> Part:
    return Part(part.text, part.first | NOISE, part.rest | NOISE, part.gap)


def split(
    documents: list[list[Document]], rng: Random
) -> tuple[list[list[Document]], list[Example]]:
    """What to learn from, and the passages held back: runs of segments from all over."""
    size = min(max(sum(map(len, documents)) // (4 * HELD_SHARE), 3), 12)
    passages = [(n, at) for n, d in enumerate(documents) for at in range(0, len(d) - 1, size)]
    held = set(rng.sample(passages, max(len(passages) // HELD_SHARE, 1)))
    kept = [
        [segment for at, segment in enumerate(document) if (n, at - at % size) not in held]
        for n, document in enumerate(documents)
    ]
    back = [[p for segment in documents[n][at : at + size] for p in segment] for n, at in held]
    return [document for document in kept if document] or documents, list(map(to_example, back))


def laid_out(
    documents: list[list[Document]], hard: Collection[str], rehearse: bool, rng: Random, unit: Unit
) -> Iterator[Document]:
    """Excerpts without end, half of them around the `hard` segments.

    To `rehearse` adds page furniture, so that the model does not forget it.
    """
    places = [(document, at) for document in documents for at in range(len(document))]
    urgent = [(document, at) for document, at in places if render(document[at]) in hard] or places
    phrases = _phrases(documents)
    while True:
        document, at = rng.choice(rng.choice([places, urgent]))
        segments = document[max(at - rng.randint(1, REACH), 0) : at + rng.randint(1, REACH) + 1]
        excerpt = [part for segment in segments for part in _shortened(segment, rng)]
        chance = rng.random()
        if chance < 0.3 and any("\n" in part.gap for part in excerpt):
            lines = excerpt  # a real layout is worth more than any of ours
        elif unit == "sentence":  # which seldom starts a line
            lines = layouts.filled(layouts.typed(_paragraphs(excerpt), rng), rng)
        else:
            layout = rng.choices([layouts.wrapped, layouts.unwrapped, layouts.typed], [6, 1, 1])
            lines = layout[0](_paragraphs(excerpt), rng)
        if rehearse and rng.random() < 0.15:  # what stands beside furniture and is not
            said = phrases.lines("[<title>¶<author>¶<enact>|<closing>¶<signer>|<e_rule>]", rng)
            lines = lines + [Part(line, UNKNOWN, UNKNOWN) for line in said]
        if rehearse and rng.random() < 0.4:
            lines = furnished(lines, phrases, [[]], rng, target=TEXT | NOISE)
        yield layouts.flat(lines) if chance > 0.65 else lines


def _shortened(segment: Document, rng: Random) -> Document:
    """A long segment loses some of its middle, or cuts would be too rare to learn."""
    if len(segment) > 1 or len((part := segment[0]).text) < LONG:
        return segment
    words = part.text.split(" ")
    head = rng.randint(min(8, len(words) // 3), min(80, len(words) // 3))
    middle = rng.randrange(head, len(words) - head + 1)
    tail = max(middle + 100, len(words) - head)
    return [part.saying(" ".join(words[:head] + words[middle : middle + 100] + words[tail:]))]


def mistaken(documents: list[list[Document]], segmenter: Segmenter) -> set[str]:
    """The segments that a model does not find as they are."""
    hard = set()
    for document in documents:
        texts = [render(segment) for segment in document]
        found = {segment.text for segment in segmenter("".join(texts))}
        hard |= {text for text in texts if collapse_spaces(text) not in found}
    return hard


def _paragraphs(excerpt: Document) -> Document:
    """Wrapped lines joined, and each stretch of noise on a line of its own."""
    runs = groupby(excerpt, lambda part: part.first == NOISE)
    return [
        part
        for is_noise, run in runs
        for part in ([p.after("\n") for p in run] if is_noise else layouts.unwrap(list(run)))
    ]


def _phrases(documents: list[list[Document]]) -> Phrases:
    text = " ".join(part.text for document in documents for parts in document for part in parts)
    words = sorted(set(re.findall(r"[^\W\d_]{5,}", text.lower()))) or ["vila"]
    people = [f"{a} {b}".title() for a, b in zip(words, reversed(words), strict=True)]
    return Phrases(person=people, place=[word.title() for word in words], word=words)


def as_base_would(targets: Ints, logits: Floats) -> Ints:
    """Where the examples leave noise open, the base model's answer stands if it is sure."""
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    probs = odds / odds.sum(-1, keepdims=True)
    is_open = (targets & NOISE > 0) & (targets != NOISE)
    for label, bit in ((Label.NOISE_START, NOISE), (Label.NOISE_END, NOISE_END)):
        fits = is_open & (targets & bit > 0)
        targets = np.where(fits & (probs[..., label] < 0.1), targets & ~bit, targets)
        targets = np.where(fits & (probs[..., label] > 0.9), bit, targets)
    return targets


def as_edges(targets: Ints) -> Ints:
    """For a model that marks only the first token of noise, as Ulysses's do."""
    inside = (targets == NOISE) & (np.roll(targets, 1, axis=-1) == NOISE)
    return np.where(inside, TEXT, targets)
