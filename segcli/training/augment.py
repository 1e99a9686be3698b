"""A user's examples as training data: split, laid out afresh, and honest about noise."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import groupby
from random import Random

from segcli.training import layouts
from segcli.training.furniture import add_furniture
from segcli.training.parts import (
    NOISE,
    TEXT,
    UNKNOWN,
    Part,
    Parts,
    render,
)
from segcli.training.phrases import Phrases

REACH = 5  # segments on each side of an excerpt's middle
LONG = 1200  # characters

Layout = Callable[[Parts, Random], Parts]  # lays out paragraphs afresh


def augmented_excerpts(
    documents: list[list[Parts]], hard: Collection[str], rehearse: bool, rng: Random, layout: Layout
) -> Iterator[Parts]:
    """Yield excerpts without end, half of them around the `hard` segments.

    Most are laid out afresh by `layout`. With `rehearse`, some get page furniture,
    so that the model does not forget it.
    """
    places = [(document, at) for document in documents for at in range(len(document))]
    urgent = [(document, at) for document, at in places if render(document[at]) in hard] or places
    phrases = _phrases(documents)
    while True:
        document, at = rng.choice(rng.choice([places, urgent]))
        segments = document[max(at - rng.randint(1, REACH), 0) : at + rng.randint(1, REACH) + 1]
        excerpt = [part for segment in segments for part in _shortened(segment, rng)]
        draw = rng.random()
        if draw < 0.3 and any("\n" in part.gap for part in excerpt):
            lines = excerpt  # a real layout is worth more than any of ours
        else:
            lines = layout(_paragraphs(excerpt), rng)
        if rehearse and rng.random() < 0.15:  # what stands beside furniture and is not
            said = phrases.lines("[<title>¶<author>¶<enact>|<closing>¶<signer>|<e_rule>]", rng)
            lines = lines + [Part(line, UNKNOWN, UNKNOWN) for line in said]
        if rehearse and rng.random() < 0.4:
            form_feeds = rng.random() < 0.5
            lines = add_furniture(lines, phrases, [[]], rng, TEXT | NOISE, form_feeds)
        yield layouts.flat(lines) if draw > 0.65 else lines


def _shortened(segment: Parts, rng: Random) -> Parts:
    """Drop some of a long segment's middle, or cuts would be too rare to learn."""
    if len(segment) > 1 or len((part := segment[0]).text) < LONG:
        return segment
    words = part.text.split(" ")
    head = rng.randint(min(8, len(words) // 3), min(80, len(words) // 3))
    middle = rng.randrange(head, len(words) - head + 1)
    tail = max(middle + 100, len(words) - head)
    return [part.with_text(" ".join(words[:head] + words[middle : middle + 100] + words[tail:]))]


def _paragraphs(excerpt: Parts) -> Parts:
    """Join wrapped lines, and put each part of noise on a line of its own."""
    runs = groupby(excerpt, lambda part: part.first == NOISE)
    return [
        part
        for is_noise, run in runs
        for part in ([p.with_gap("\n") for p in run] if is_noise else layouts.unwrap(list(run)))
    ]


def _phrases(documents: list[list[Parts]]) -> Phrases:
    """Return a phrase maker whose names and places are made of the documents' words."""
    text = " ".join(part.text for document in documents for parts in document for part in parts)
    words = sorted(set(re.findall(r"[^\W\d_]{5,}", text.lower()))) or ["vila"]
    people = [f"{a} {b}".title() for a, b in zip(words, reversed(words), strict=True)]
    return Phrases(person=people, place=[word.title() for word in words], word=words)
