import re
from pathlib import Path

import pytest

from segcli import Segmenter

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_first_example_is_what_seg_prints():
    dirty, clean = blocks("README.md", "text")
    assert [s.text for s in Segmenter(remove_noise=True)(dirty)] == clean.splitlines()


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_python_examples_run(page, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    for code in blocks(page, "python"):
        exec(code, {})
    assert "Art. 1º" in capsys.readouterr().out
