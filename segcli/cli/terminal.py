"""What a person at a terminal sees beside the data: errors and progress, on stderr."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from segcli.formats.writing import harmless

if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE = 0.5  # seconds of work before a bar is worth drawing, and rich worth importing


def complain(message: str) -> None:
    if sys.stderr:  # with stderr closed, print would fall back on stdout
        print(f"seg: {harmless(message)}", file=sys.stderr)


def is_styled(descriptor: int) -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return os.isatty(descriptor) and not plain


class Bar:
    """A progress bar that shows only for long work, and only on a terminal."""

    def __init__(self, label: str, total: int | None, in_logs: bool = False):
        """With `in_logs`, a stderr that takes no bar gets a plain line at each tenth."""
        self.label, self.total, self.done = label, total, 0
        self.in_logs = in_logs and not is_styled(2)
        self.due = time.monotonic() + PATIENCE if is_styled(2) else float("inf")
        self.progress: Progress | None = None

    def __enter__(self) -> "Bar":
        return self

    def __exit__(self, *_: object) -> None:
        if self.progress:
            self.progress.stop()

    def advance(self, amount: int) -> None:
        self.done += amount
        if not self.progress and time.monotonic() > self.due:
            from rich.console import Console
            from rich.progress import Progress

            self.progress = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self.task = self.progress.add_task(self.label, total=self.total)
            self.progress.start()
        if self.progress:
            self.progress.update(self.task, completed=self.done, total=self.total)

    def reach(self, done: int, total: int) -> None:
        if self.in_logs and 10 * done // total > 10 * self.done // total:
            print(f"{self.label}: step {done} of {total}", file=sys.stderr)
        self.total = total
        self.advance(done - self.done)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Takes the bar down while something else writes to its terminal."""
        if self.progress:
            self.progress.stop()
        yield
        if self.progress:
            self.progress.start()
