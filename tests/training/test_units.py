import json
from random import Random

from segcli import Segmenter
from segcli.data.loading import read_examples

NOUNS = ["boat", "train", "keeper", "harbour", "ticket", "lantern", "valley", "bridge"]


def test_a_writers_file_gives_its_prose_and_its_breaks(tmp_path):
    (path := tmp_path / "a.md").write_text("# A b\n\n> We left,\n> it rained.\n\n```\nc\nd\n```\n")
    [example] = read_examples([str(path)], unit="line")
    assert (example.text, example.starts) == ("We left, it rained.", [0, 9])
    assert example.place(9).endswith("a.md:4")


def test_a_writers_style_is_learnt(seg, tmp_path):
    def paragraph(rng):  # this writer breaks before "near", and nowhere else in a sentence
        clause = "The {} is\nnear the {}, but the {} is not."
        return "\n".join(clause.format(*rng.sample(NOUNS, 3)) for _ in range(2)) + "\n"

    rng = Random(0)
    (tmp_path / "mine.tex").write_text("\n".join(paragraph(rng) for _ in range(40)))
    assert seg("finetune", "mine.tex", "-o", "mine", "--epochs", 5).returncode == 0
    unseen = paragraph(rng)
    assert Segmenter(rewrap=True).reflow(unseen) != unseen
    assert Segmenter(model=tmp_path / "mine").reflow(" ".join(unseen.split()) + "\n") == unseen
    assert json.loads(seg("evaluate", "mine.tex", "-m", "mine", "-f", "json").stdout)["f1"] == 1


def test_a_convention_for_sentences_is_learnt(seg, tmp_path):
    lines = [line for a in NOUNS for line in (f"The {a} is old;", f"it is not the {a} we knew.")]
    (tmp_path / "mine.txt").write_text("\n".join(lines))
    assert (
        seg("finetune", "-u", "sentence", "mine.txt", "-o", "mine", "--epochs", 3).returncode == 0
    )
    found = Segmenter(model=tmp_path / "mine")("The road is old; it is not the road we knew.")
    assert [(s.text[-1], s.section) for s in found] == [(";", None), (".", None)]
