import subprocess
from pathlib import Path

import pytest

from scripts.manual import generated

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", generated())
def test_generated_files_are_current(name):
    assert (ROOT / name).read_text("utf-8") == generated()[name], "python -m scripts.manual"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("seg --remo", "--remove-noise"), ("seg segment --pooling g", "gaussian")],
)
def test_bash_completes(typed, offered):
    script = f"""source completions/seg.bash; COMP_WORDS=({typed}); COMP_CWORD={typed.count(" ")}
    _seg; echo "${{COMPREPLY[@]}}" """
    assert subprocess.check_output(["bash", "-c", script], cwd=ROOT, text=True).strip() == offered
