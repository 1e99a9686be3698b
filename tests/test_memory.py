"""The command's peak memory does not grow with the size of its input."""

import json
import subprocess
import sys

import pytest

MB = 1_000_000
# Bytes of memory for each added byte of input. Keeping even one copy of the input would be 1.
ALLOWED_GROWTH = 0.7

# A child starts with its parent's peak, and pytest's is far above the command's. So a small
# process in between starts the command and reports on it.
REPORT_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@pytest.fixture
def growth(command, tmp_path):
    """Return a function that gives the rise in peak RSS per added byte, from N bytes to 8N.

    The input is `piece` repeated. N is `size`, which must be enough to fill the command's buffers.
    """

    def peak(piece, size, arguments):
        source = tmp_path / "input"
        output = tmp_path / "output"
        data = piece.encode()
        source.write_bytes(data * (size // len(data)))
        with source.open("rb") as stdin, output.open("wb") as stdout:
            done = subprocess.run(
                [sys.executable, "-c", REPORT_PEAK, *command, *arguments],
                stdin=stdin,
                stdout=stdout,
                stderr=subprocess.PIPE,
                cwd=tmp_path,
            )
        assert done.returncode == 0, done.stderr
        assert output.stat().st_size > size / 2, "the command left out part of its input"
        return int(done.stderr.split()[-1]) * RSS_UNIT

    def measure(piece, *arguments, size=2 * MB):
        small = peak(piece, size, arguments)
        large = peak(piece, 8 * size, arguments)
        return (large - small) / (7 * size)

    return measure


def test_memory_is_flat_for_provisions(growth, bill):
    assert growth(bill, "-u", "provision", size=4 * MB) < ALLOWED_GROWTH


def test_memory_is_flat_for_sentences_with_no_line_break(growth, bare_terms):
    assert growth(" ".join(bare_terms.split()) + " ", "-u", "sentence") < ALLOWED_GROWTH


def test_memory_is_flat_for_a_reflow(growth, bare_terms):
    arguments = ["-u", "line", "-f", "reflow", "--markup", "text"]
    assert growth(bare_terms + "\n\n", *arguments) < ALLOWED_GROWTH


def test_memory_is_flat_for_jsonl_records(growth, bill):
    record = json.dumps({"text": bill}, ensure_ascii=False) + "\n"
    arguments = ["-u", "provision", "--input-format", "jsonl"]
    # With many short documents, the peak levels off only after several megabytes.
    assert growth(record, *arguments, size=6 * MB) < ALLOWED_GROWTH
