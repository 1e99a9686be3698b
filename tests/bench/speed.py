"""Times every unit through every interface, beside its baseline, and prints a Markdown table.

    python tests/bench/speed.py provision=bills.txt topic=terms.txt --peer 'provision=COMMAND'

Each text is repeated to each size. A peer's command gets a file, and ends by printing its own
rate, as in "32000 bytes/s".
"""

import argparse
import http.client
import json
import shlex
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

from onnxruntime import InferenceSession
from timing import MB, SEG, post, row, run, served, timed

from segcli import Segmenter

PARAGRAPH, DOCUMENT, SMALL, COUNT, LARGE = 600, 30_000, 2000, 1000, 20 * MB


def inputs(data):
    """The texts of each job. Slices start at a line, as documents do."""
    data *= LARGE // len(data) + 2

    def sliced(at, size):
        start = data.index(b"\n", at) + 1
        return data[start : start + size].decode(errors="ignore")

    many = [sliced(n * SMALL, SMALL) for n in range(COUNT)]
    return [sliced(0, PARAGRAPH)], [sliced(0, DOCUMENT)], many, [sliced(0, LARGE)]


def saved(folder, texts):
    folder = Path(tempfile.mkdtemp(dir=folder))
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, "utf-8")
    return folder


def in_python(unit, texts):
    segmenter = Segmenter(unit, outline=False)
    return list(map(segmenter.reflow, texts) if unit == "line" else segmenter.pipe(texts))


def by_server(address, unit, texts):
    connection = http.client.HTTPConnection(address)
    # A request has a limit, so the largest text goes in two.
    for part in (
        text[at : at + LARGE // 2] for text in texts for at in range(0, len(text), LARGE // 2)
    ):
        request = {"text": part, "unit": unit, "format": "reflow" if unit == "line" else "lines"}
        assert post(connection, json.dumps(request, ensure_ascii=False))[0] == 200


def network_share(action):
    """Of the processor time that it takes, the share inside ONNX Runtime."""
    spent, bare = [], InferenceSession.run

    def counted(*arguments):
        began = time.thread_time()
        result = bare(*arguments)
        spent.append(time.thread_time() - began)
        return result

    with patch.object(InferenceSession, "run", counted):
        began = time.process_time()
        action()
        return sum(spent) / (time.process_time() - began)


def rate_of(peer, file):
    return float(subprocess.check_output([*shlex.split(peer), file]).split()[-2])


def measure(unit, data, peer, address, folder):
    jobs = inputs(data)
    sample = saved(folder, [jobs[-1][0][:100_000]]) / "0.txt"
    ways = {
        "command": [partial(run, [*SEG, "-u", unit, saved(folder, texts)]) for texts in jobs],
        "Python": [partial(in_python, unit, texts) for texts in jobs],
        "server": [partial(by_server, address, unit, texts) for texts in jobs],
    }
    base = rate_of(peer, sample) if peer else 0
    share = network_share(partial(in_python, unit, [jobs[-1][0][: 2 * MB]]))
    for way, actions in ways.items():
        rounds = 9, 9, 1, 3 if unit == "provision" else 1
        seconds = [median(timed(a) for _ in range(n)) for a, n in zip(actions, rounds, strict=True)]
        rates = COUNT * SMALL / seconds[2], LARGE / seconds[3]
        cells = [f"{1000 * took:.1f}" for took in seconds[:2]] + [f"{r / MB:.1f}" for r in rates]
        row(
            unit,
            way,
            *cells,
            f"{rates[1] / base:.0f}" if base else "",
            f"{share:.0%}" * (way == "Python"),
        )
    if base:
        row(unit, "baseline", "", "", "", f"{base / MB:.3f}", 1, "")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", metavar="UNIT=FILE")
    parser.add_argument("--peer", action="append", default=[], metavar="UNIT=COMMAND")
    arguments = parser.parse_args()
    peers = dict(pair.split("=", 1) for pair in arguments.peer)
    sizes = "Paragraph, ms", "Document, ms", "Small files, MB/s", "20 MB, MB/s"
    row("Unit", "Through", *sizes, "Times the baseline", "Network's share")
    row(*["---"] * 8)
    bare = partial(run, [sys.executable, "-c", "import onnxruntime, typer"])
    row(
        "",
        "`import onnxruntime, typer`",
        f"{1000 * median(timed(bare) for _ in range(15)):.1f}",
        *[""] * 5,
    )
    with tempfile.TemporaryDirectory() as folder, served() as address:
        for unit, file in (pair.split("=", 1) for pair in arguments.texts):
            measure(unit, Path(file).read_bytes(), peers.get(unit), address, folder)


if __name__ == "__main__":
    main()
