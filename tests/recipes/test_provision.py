"""The provision recipe is seeded, and its model learns."""

import json
import lzma
import textwrap
from itertools import islice
from random import Random

import pytest


@pytest.fixture
def corpus(tmp_path, bill, provisions):
    def record(lines):
        text = "\n".join(lines)
        return {"id": "x", "text": text, "starts": [text.index(line + "\n") for line in lines[:-1]]}

    law = record([*provisions[:3], "Art. 1º Fica criado o Parque.", "FULANO BELTRANO"])
    law["optional"] = [[len(law["text"]) - 15, len(law["text"]) - 14]]
    justified = record(provisions)
    justified["justification"] = justified["starts"][9]
    foreign = record(["1. Hives", "(1) A keeper shall register each hive.", "End."])
    files = {
        "clean/pt-a.train": [law, justified],
        "pdf/pt-a.train": [{"id": "y", "text": bill, "starts": [0], "noise": [[0, 87]]}],
        "pages/acts.train": [{"id": "z", "text": bill, "noise": [[0, 87]]}],
        "clean/en-a.train": [foreign | {"lang": "en"}],
        "unlabelled/pt-a": [{"text": bill}],
    }
    for name, records in files.items():
        path = tmp_path / f"provision/{name}.jsonl.xz"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(lzma.compress("\n".join(map(json.dumps, records)).encode()))
    return tmp_path


def test_the_recipe_is_seeded_and_makes_a_model_that_learns(corpus, tmp_path):
    from recipes.provision.__main__ import SETTINGS, LawSampler, train
    from segcli import Segmenter

    laws = LawSampler(corpus, SETTINGS["lstm"], hold_out=False, leave_out=[])
    first, second = (list(islice(laws.documents(Random(1)), 20)) for _ in range(2))
    assert first == second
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
