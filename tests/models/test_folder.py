import shutil

import pytest

from segcli import SegError, Segmenter
from segcli.models.folder import BUNDLED
from segcli.models.loading import load


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(BUNDLED / "provision", tmp_path / "model")


def test_a_copied_folder_runs(folder, segmenter, bill):
    assert Segmenter(model=folder)(bill) == segmenter(bill)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("seg.json", '{"format": 99}', "upgrade seg"),
        ("seg.json", "[", "damaged"),
        ("seg.json", '{"format": 3, "window": 0}', "damaged"),
        ("seg.json", '{"format": 3, "window": "9"}', "damaged"),
        ("seg.json", '{"format": 3, "unit": "x"}', "damaged"),
        ("seg.json", '{"format": 3, "word_bits": 20}', "does not fit"),
        ("seg.json", '{"format": 3, "label_count": 2}', "does not fit"),
        ("model.onnx", "half", "damaged"),
    ],
)
def test_an_unusable_folder_says_why(folder, name, content, message):
    (folder / name).write_text(content)
    with pytest.raises(SegError, match=message):
        Segmenter(model=folder)


def test_only_a_model_of_blocks_featurizes_them():
    assert len(load("topic").featurize(["One.", "\n\nTwo."])) == 2
    with pytest.raises(SegError, match="reads words"):
        load("provision").featurize(["One."])
