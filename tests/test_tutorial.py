import os
import re
import shlex
import subprocess
from pathlib import Path

TUTORIAL = Path(__file__).parents[1] / "docs/tutorial.md"


def test_the_tutorials_commands_do_what_it_says(command, tmp_path, bill):
    (tmp_path / "bill.txt").write_text(bill, "utf-8")
    blocks = re.findall(r"```sh\n(.*?)```", TUTORIAL.read_text("utf-8"), re.DOTALL)
    script = f'seg() {{ {shlex.join(command)} "$@"; }}\n' + "".join(blocks)
    shown = subprocess.check_output(["bash", "-ec", script], cwd=tmp_path, text=True)

    assert "fixed.txt:6: extra: " in shown and "agreement" in shown
    made = {
        name: (tmp_path / f"{name}.txt").read_bytes() for name in ("examples", "fixed", "after")
    }
    assert made["examples"] != made["fixed"] == made["after"]
    assert {"model", "small", "fixed.csv"} < set(os.listdir(tmp_path))
