from random import Random

import pytest

from segcli.core.tokens import tokenize
from segcli.data.example import Example
from segcli.training import layouts
from segcli.training.parts import (
    CUT,
    EITHER,
    NOISE,
    NOISE_END,
    TEXT,
    Part,
    from_example,
    render,
    targets,
)
from segcli.training.phrases import Phrases


def labelled(document):
    text = render(document)
    tokens = tokenize(text)
    rows = zip(tokens.starts, tokens.ends, targets(document, tokens.starts), strict=True)
    return [(text[start:end], target) for start, end, target in rows]


def test_an_example_becomes_targets():
    example = Example("a b\n7\nc d e", [0, 8], noise=[(4, 5)], optional=[(10, 11)])
    assert labelled(from_example(example)) == [
        *[("a", CUT), ("b", TEXT), ("7", NOISE)],
        *[("c", NOISE_END), ("d", CUT), ("e", EITHER)],
    ]


@pytest.mark.parametrize("layout", [layouts.wrapped, layouts.typed, layouts.unwrapped])
@pytest.mark.parametrize("seed", range(5))
def test_a_layout_keeps_the_words_and_the_cuts(provisions, layout, seed):
    document = [Part(line) for line in provisions]
    laid = layout(document, Random(seed))
    assert [part.text.split()[0] for part in laid if part.first == CUT] == [
        line.split()[0] for line in provisions
    ]

    def letters(parts):
        return [c for c in render(parts) if c.isalnum()]

    assert letters(laid) == letters(document)


def test_every_phrase_can_be_said():
    phrases = Phrases(person=["Fulano"], place=["Vila"], word=["vila"])
    for template in (phrase for slot in phrases.slots.values() for phrase in slot):
        said = phrases.expand(template, Random(0))
        assert said and not set(said) & set("<>[]#%"), template
