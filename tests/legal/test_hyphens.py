"""Words that a line end broke are joined, and lose the hyphen only if it was the page's."""

import json
from unicodedata import normalize

import pytest

from segcli import Segmenter
from segcli.core.text import Slice
from segcli.data.records import from_json
from segcli.legal import hyphens
from segcli.legal.hyphens import Spellings, WordJoiner
from segcli.legal.noise import text_and_noise

BREAKS = [
    ("pt", "o pro-\ngrama", "o pro-grama", "o programa"),
    ("pt", "a informa-  \n  ção", "a informa-ção", "a informação"),
    ("pt", "MUNICÍ-\nPIO", "MUNICÍ-PIO", "MUNICÍPIO"),
    ("pt", "aplica-\nse", "aplica-se", "aplica-se"),
    ("pt", "aplica-\n-se", "aplica--se", "aplica-se"),
    ("pt", "pagar\u00ad\n\u2011lhes", "pagar\u00ad\u2011lhes", "pagar\u2011lhes"),
    ("pt", "segundas-\nfeiras", "segundas-feiras", "segundas-feiras"),
    ("pt", "far-se-\ná", "far-se-á", "far-se-á"),
    ("pt", "o pagamen-\nto será", "o pagamen-to será", "o pagamento será"),
    ("pt", "pro\u00ad\ngrama", "pro\u00adgrama", "programa"),
    ("pt", "I -\nos prazos", "I - os prazos", "I - os prazos"),
    ("pt", "II-\nos prazos", "II- os prazos", "II- os prazos"),
    ("pt", "II-\nIII- os", "II- III- os", "II- III- os"),
    ("pt", "www.a.example/pro-\ngrama", "www.a.example/pro-grama", "www.a.example/pro-grama"),
    ("pt", "Diretor-\n\nGeral", "Diretor-Geral", "Diretor-Geral"),
    ("pt", "COVID-\n19", "COVID-19", "COVID-19"),
    ("en", "pre-\nand post-war", "pre- and post-war", "pre- and post-war"),
    ("en", "two-\nto five-year", "two- to five-year", "two- to five-year"),
    ("en", "self-\nemployed per-\nsons", "self-employed per-sons", "self-employed persons"),
    ("de", "Ein-\nund Aus-\nfuhr", "Ein- und Aus-fuhr", "Ein- und Ausfuhr"),
    ("de", "Baden-\nWürttemberg", "Baden-Württemberg", "Baden-Württemberg"),
    ("fr", "ci-\ndessus pré-\nvu", "ci-dessus pré-vu", "ci-dessus prévu"),
    ("es", "el regla-\nmento", "el regla-mento", "el reglamento"),
    ("it", "la dispo-\nsizione", "la dispo-sizione", "la disposizione"),
]


@pytest.mark.parametrize(("language", "raw", "kept", "dropped"), BREAKS)
@pytest.mark.parametrize(("form", "line_end"), [("NFC", "\n"), ("NFD", "\r\n")])
def test_a_break(language, raw, kept, dropped, form, line_end):
    raw = normalize(form, raw).replace("\n", line_end)
    assert WordJoiner(language).read(raw) == normalize(form, kept)
    assert WordJoiner(language, drops_hyphens=True).read(raw) == normalize(form, dropped)


@pytest.mark.parametrize("spelling", ["co-operation", "cooperation"])
def test_the_spelling_of_the_document_decides(spelling):
    joiner = WordJoiner("en", drops_hyphens=True)
    joiner.read(f"Duties ({spelling.title()}).")
    assert joiner.read("in co-\noperation") == f"in {spelling}"


def test_old_spellings_are_forgotten(monkeypatch):
    monkeypatch.setattr(hyphens, "MOST_SPELLINGS", 10)
    spellings = Spellings()
    for number in range(100):
        spellings.add(f"word{number}")
    assert spellings.has("word99")
    assert not spellings.has("word0")


def test_a_word_joins_across_noise_only_if_that_goes():
    raw = "o pro-\n12 grama de hor-\ntas\nPágina dois\nfim"
    piece = Slice(0, raw, 1.0, ((7, 9), (28, 39)))
    join = WordJoiner("pt", drops_hyphens=True).join
    assert text_and_noise(piece, 2, join) == ("o programa de hortas Página dois fim", ((21, 32),))
    text, noise = text_and_noise(piece, 0, WordJoiner("pt").join)
    assert text == "o pro- 12 grama de hor-tas Página dois fim"
    assert [text[start:end] for start, end in noise] == ["12", "Página dois"]


@pytest.mark.parametrize("unit", ["provision", "sentence", "topic", "role", "line"])
def test_a_soft_hyphen_joins_in_every_unit(unit):
    [segment] = Segmenter(unit=unit)("A new pro\u00ad\ngram starts.")
    assert segment.text == "A new pro\u00adgram starts."


def test_markup_keeps_its_space():
    [segment] = Segmenter(unit="sentence", markup="markdown")("A new pro-\ngram starts.")
    assert segment.text == "A new pro- gram starts."


@pytest.mark.parametrize("limit", [12, 16, 20, 24])
def test_max_length_cuts_around_a_broken_word(limit):
    segmenter = Segmenter(unit="provision", max_length=limit)
    texts = [s.text for s in segmenter("Art. 1º Fica criado o pro-\ngrama de hortas.")]
    assert max(map(len, texts)) <= limit
    assert any("pro-grama" in text for text in texts)


def test_joined_output_reads_back_with_its_noise(tmp_path):
    source = tmp_path / "law.txt"
    source.write_text("o pro-\ngrama\nFolha 2\nfim", "utf-8")
    record = {"source": str(source), "start": 0, "end": 24, "noise": [[13, 20]]}
    line = json.dumps(record | {"text": "o pro-grama Folha 2 fim"})
    [example] = from_json([("out.jsonl:1", line)], "provision")
    assert [example.text[start:end] for start, end in example.noise] == ["Folha 2"]
