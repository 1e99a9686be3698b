"""A unit, a reader or a writer is one module and one line in a table."""

import subprocess
import sys

MODULE = """
from segcli.io.readers.base import Reader
from segcli.io.writers.base import Writer
from segcli.units.base import Unit


class Claim(Unit):
    bundled_model = "sentence"


class Offsets(Writer):
    def write(self, result):
        return f"{result.start} {result.text}\\n"


def read_backwards(stream, settings):
    yield stream.read().decode()[::-1]


UNIT, WRITER, READER = Claim(), Offsets, Reader(read_backwards, (".back",))
"""
COMMAND = """
from segcli import registry
registry.UNITS["claim"] = registry.WRITERS["offsets"] = registry.READERS["back"] = "extra"
from segcli.cli.app import run
run()
"""


def test_the_command_offers_what_the_tables_list(tmp_path):
    (tmp_path / "extra.py").write_text(MODULE)
    (tmp_path / "a.back").write_text("We left early. It was raining."[::-1])
    command = [sys.executable, "-c", COMMAND, "-u", "claim", "-f", "offsets", "a.back"]
    shown = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert shown == "0 We left early.\n15 It was raining.\n"
