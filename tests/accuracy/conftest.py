import json
import subprocess

import pytest


@pytest.fixture
def evaluate(command, tmp_path):
    """Return a function that runs `seg evaluate -f json` and gives its figures."""

    def run(*arguments):
        done = subprocess.run(
            [*command, "evaluate", "-f", "json", *map(str, arguments)],
            capture_output=True,
            cwd=tmp_path,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
