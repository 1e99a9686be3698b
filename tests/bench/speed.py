"""Times `seg` beside its baselines in one run, and prints a Markdown table.

    python tests/bench/speed.py BILLS.txt [--peer 'COMMAND']

BILLS.txt is repeated to each size. A peer's command gets a file, and ends by printing its own
rate in bytes a second.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

SEG = [str(Path(sys.executable).with_name("seg"))]
API = [sys.executable, "-c", "import sys, segcli; segcli.Segmenter()(open(sys.argv[1]).read())"]
IMPORT = [sys.executable, "-c", "import onnxruntime, typer"]
MB = 10**6


def run(command):
    """Seconds and peak megabytes of the whole process."""
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - began, usage.ru_maxrss / (MB if sys.platform == "darwin" else 1000)


def race(commands, rounds):
    """Medians, with the commands taking turns so that a busy machine slows them alike."""
    runs = [[run(command) for command in commands] for _ in range(rounds)]
    return [
        [median(column) for column in zip(*same, strict=True)] for same in zip(*runs, strict=True)
    ]


def sample(folder, text, size, name=""):
    path = Path(folder, f"{size}{name}.txt")
    with path.open("wb") as stream:  # by blocks: a child's peak memory counts its parent's
        while (left := size - stream.tell()) > 3:
            stream.write(text[:left].decode(errors="ignore").encode())
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bills", type=Path)
    parser.add_argument("--peer")
    arguments = parser.parse_args()
    text = arguments.bills.read_bytes()
    print("| Job | Seconds | Peak MB | Against the baseline |\n|---|---|---|---|")

    def row(job, seconds, peak, ratio=""):
        print(f"| {job} | {seconds:.2f} | {peak:.0f} | {ratio} |", flush=True)

    with tempfile.TemporaryDirectory() as folder:
        short = sample(folder, text, 8000)
        bare, *timed = race([IMPORT, [*SEG, short], [*API, short]], 15)
        row("`import onnxruntime, typer`", *bare)
        for name, (seconds, peak) in zip(["command", "Python"], timed, strict=True):
            row(f"8 KB, {name}", seconds, peak, f"{seconds / bare[0]:.2f} times the import")

        long = sample(folder, text, 20 * MB)
        small = [sample(folder, text[n * 8000 % len(text) :][:8000], 8000, n) for n in range(2500)]
        jobs = {
            "20 MB, command": [*SEG, long],
            "20 MB, command, JSONL": [*SEG, "-f", "jsonl", long],
            "20 MB, command, one thread": [*SEG, "-j", "1", long],
            "20 MB, Python": [*API, long],
            "2,500 files of 8 KB, command": [*SEG, *small],
        }
        rates, rounds = [], []
        for _ in range(3):  # the peer runs in every round, as a shared machine's speed drifts
            if arguments.peer:
                peer = [*shlex.split(arguments.peer), sample(folder, text, 200_000)]
                rates.append(float(subprocess.check_output(peer).split()[-2]))
            rounds.append([run(command) for command in jobs.values()])
        for name, runs in zip(jobs, zip(*rounds, strict=True), strict=True):
            seconds, peaks = zip(*runs, strict=True)
            ratios = [20 * MB / took / rate for took, rate in zip(seconds, rates, strict=False)]
            ratio = f"{median(ratios):.0f} times the peer" if rates else ""
            row(name, median(seconds), median(peaks), ratio)

        for size in (8, 80):
            row(f"{size} MB, command", *run([*SEG, sample(folder, text, size * MB)]))
        row("50 MB with no white space", *run([*SEG, sample(folder, b"abc" * MB, 50 * MB)]))
        row("A million dots", *run([*SEG, sample(folder, b"." * MB, MB)]))
    if rates:
        print(f"\nThe peer ran at {median(rates) / 1000:.0f} KB/s.")


if __name__ == "__main__":
    main()
