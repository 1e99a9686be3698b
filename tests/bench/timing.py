"""What the benchmarks share."""

import http.client
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

SEG = [str(Path(sys.executable).with_name("seg"))]
MB = 10**6


def timed(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def run(command):
    """The peak megabytes of its process."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_maxrss / (MB if sys.platform == "darwin" else 1000)


@contextmanager
def served():
    """The address of a server on loopback."""
    with subprocess.Popen([*SEG, "serve", "--port", "0"], stderr=subprocess.PIPE) as server:
        try:
            yield server.stderr.readline().decode().strip().rpartition("/")[2]
        finally:
            server.terminate()


def post(connection: http.client.HTTPConnection, body: str):
    connection.request("POST", "/segment", body.encode(), {"Content-Type": "application/json"})
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
