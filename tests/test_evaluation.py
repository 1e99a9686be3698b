import pytest

from segcli.data.example import Example
from segcli.data.markers import parse_markers
from segcli.data.metrics import evaluate
from segcli.data.uncertainty import most_uncertain
from segcli.models.loading import load

TEXT = "Art. 1º Fica criada a horta.\nArt. 2º O prazo é de um ano.\nArt. 3º Revoga-se a Lei 7."
SECOND, THIRD, PRAZO = (TEXT.index(word) for word in ("Art. 2º", "Art. 3º", "prazo"))


@pytest.mark.parametrize("flat", [False, True])
def test_figures_and_mistakes(segmenter, flat):
    tally = evaluate(segmenter, [Example(TEXT, [0, SECOND, PRAZO, PRAZO + 6])], flat)
    assert tally.metrics() == {
        "documents": 1,
        "cuts": 3,
        "precision": 0.5,
        "recall": 1 / 3,
        "f1": 0.4,
    }
    found = [(mistake.kind, mistake.after[:7]) for mistake in tally.mistakes]
    assert found == [("missed", "prazo é"), ("missed", "é de um"), ("extra", "Art. 3º")]


@pytest.mark.parametrize("doubt", [{"optional": [(THIRD, THIRD + 1)]}, {"until": THIRD}])
def test_unlabelled_places_do_not_count(segmenter, doubt):
    assert evaluate(segmenter, [Example(TEXT, [0, SECOND], **doubt)]).metrics()["f1"] == 1


def test_noise_that_opens_a_line_moves_its_cut_and_a_mistake_names_its_line(segmenter):
    first, second, third = TEXT.splitlines()
    stamp = "[NOISE_START] *CD254594220200* [NOISE_END] "
    lines = [("1", stamp + first), ("2", stamp), ("3", stamp + second + " " + third)]
    tally = evaluate(segmenter, [parse_markers(lines)])
    assert [(mistake.place, mistake.kind) for mistake in tally.mistakes] == [("3", "extra")]


def test_the_passage_in_most_doubt_comes_first(provisions):
    plain = " ".join(provisions[3:9])
    odd = "Art. 1º Compete: 1 Fazer a feira Dois Abrir a praça; B Cuidar da horta. Item Novo - Fim"
    first, *others = most_uncertain(load("provision"), [plain, odd, plain], 2)
    assert all(text in odd for text, _ in first) and len(others) == 1
