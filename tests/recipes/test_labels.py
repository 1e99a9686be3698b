"""The labels that the recipes make by rule."""

from recipes.provision.mining import mine
from recipes.sentence.weak_labels import WeakLabeller
from recipes.topic.data import chapters
from segcli.training.parts import CUT, NOISE, TEXT, render


def test_lines_that_repeat_across_pages_are_mined_as_noise(bill):
    [document] = mine([bill])
    assert [part.text for part in document if part.first == NOISE] == [
        "CÂMARA MUNICIPAL DE VILA NOVA",
        "Gabinete da Presidência",
    ] * 2
    firsts = {part.text[:7]: part.first for part in document}
    assert (firsts["Art. 2º"], firsts["art. 4º"]) == (CUT, TEXT)


def test_a_laws_divisions_are_its_topics():
    lines = [
        "CAPÍTULO I",
        "Das Hortas",
        "Art. 1º Cria:",
        "I - a horta.",
        "Seção II Do Fim",
        "Art. 2º Fim.",
    ]
    text = "\n".join(lines)
    law = chapters({"id": "", "text": text, "starts": list(map(text.index, lines))})
    assert list(law.topics()) == [("CAPÍTULO I Das Hortas", lines[2:4]), (lines[4], lines[5:])]


def test_plain_text_is_labelled_by_the_habits_of_its_words():
    text = "A title\n" + "We saw Capt. Roe at the lighthouse. The quay was wet.\n" * 5
    parts = WeakLabeller([text])(text)
    assert render(parts).strip() == text.strip()
    assert [part[:3] for part in parts[:3]] == [
        ("A title", CUT, TEXT),
        ("We saw Capt. Roe at the lighthouse.", CUT, TEXT),
        ("The quay was wet.", CUT, TEXT),
    ]
