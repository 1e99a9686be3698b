import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from segcli import Segmenter

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

DATA = Path(__file__).parent / "data"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


@pytest.fixture(scope="session")
def bill():
    return (DATA / "bill.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def provisions():
    """The segments of the bill, without its noise."""
    return (DATA / "bill.lines").read_text("utf-8").splitlines()


@pytest.fixture(scope="session")
def segmenter():
    return Segmenter("provision")


@pytest.fixture(scope="session")
def command():
    return [sys.executable, "-m", "segcli"]


@pytest.fixture
def seg(command, tmp_path, bill):
    """Runs the real command in a folder that holds bill.txt."""
    (tmp_path / "bill.txt").write_text(bill, "utf-8")

    def run(*arguments, stdin=b"", **env):
        return subprocess.run(
            [*command, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | env,
            timeout=300,
        )

    return run


@pytest.fixture(scope="session")
def terms():
    """Five topics under headings."""
    return (DATA / "terms.md").read_text("utf-8")


@pytest.fixture(scope="session")
def bare_terms(terms):
    return "\n\n".join(p for p in terms.split("\n\n") if not p.startswith("#"))
