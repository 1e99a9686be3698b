import json
import lzma
import textwrap
from itertools import islice
from random import Random

import pytest

from recipes.provision.data import BillSampler
from recipes.provision.mining import mine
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


def test_lines_that_repeat_across_pages_are_mined_as_noise(bill):
    [document] = mine([bill])
    assert [part.text for part in document if part.first == NOISE] == [
        "CÂMARA MUNICIPAL DE VILA NOVA",
        "Gabinete da Presidência",
    ] * 2
    firsts = {part.text[:7]: part.first for part in document}
    assert (firsts["Art. 2º"], firsts["art. 4º"]) == (CUT, TEXT)


@pytest.fixture
def corpus(tmp_path, bill, provisions):
    def record(lines):
        text = "\n".join(lines)
        return {"id": "x", "text": text, "starts": [text.index(line + "\n") for line in lines[:-1]]}

    law = record([*provisions[:3], "Art. 1º Fica criado o Parque.", "FULANO BELTRANO"])
    law["optional"] = [[len(law["text"]) - 15, len(law["text"]) - 14]]
    justified = record(provisions)
    justified["justification"] = justified["starts"][9]
    files = {
        "clean/pt-a.train": [law, justified],
        "pdf/pt-a.train": [{"id": "y", "text": bill, "starts": [0], "noise": [[0, 87]]}],
        "unlabelled/pt-a": [{"text": bill}],
    }
    for name, records in files.items():
        path = tmp_path / f"provision/{name}.jsonl.xz"
        path.parent.mkdir(parents=True)
        path.write_bytes(lzma.compress("\n".join(map(json.dumps, records)).encode()))
    return tmp_path


def test_the_recipe_is_seeded_and_makes_a_model_that_learns(corpus, tmp_path):
    from recipes.provision.__main__ import train
    from segcli import Segmenter

    bills = BillSampler(corpus)
    assert list(islice(bills.documents(Random(1)), 20)) == list(
        islice(bills.documents(Random(1)), 20)
    )
    train(corpus, tmp_path / "model", steps=80)
    unseen = [
        "Art. 1º Fica proibida a pesca no lago de que trata o art. 7º do Código de Posturas.",
        "Art. 2º São deveres do visitante:",
        "I - recolher o seu lixo; e",
        "II - respeitar as placas.",
        "Parágrafo único. A multa será fixada em regulamento.",
        "Art. 3º Revogam-se as disposições em contrário.",
    ]
    wrapped = "\n".join(textwrap.fill(provision, 40) for provision in unseen)
    found = {segment.text for segment in Segmenter(model=tmp_path / "model")(wrapped)}
    assert len(found.intersection(unseen)) >= 4  # a cut at every line break would get three
