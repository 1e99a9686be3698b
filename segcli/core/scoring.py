"""Runs a network over the windows of many documents: in batches, on threads, in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from segcli.core.types import Floats, Ints
from segcli.core.windows import Window

Owner = TypeVar("Owner")
Network = Callable[[list[Ints]], list[Floats]]
Batch = list[tuple[Owner, Window]]
Scored = list[tuple[Owner, Window, Floats]]


def score(
    windows: Iterable[tuple[Owner, Window | None]],
    network: Network,
    batch_size: int,
    handful: int,
    jobs: int,
) -> Iterator[Scored[Owner]]:
    """Windows with their logits. A pause in the input brings out all that is read.

    A small batch stays in the processor's cache, but handing work to a thread has its cost,
    so a thread takes a `handful` of windows and runs them in batches.
    """

    def run(batch: Batch[Owner]) -> Scored[Owner]:
        order = sorted(range(len(batch)), key=lambda n: len(batch[n][1].ids))  # to pad little
        ids, places = [batch[n][1].ids for n in order], range(0, len(order), batch_size)
        found = (rows for at in places for rows in network(ids[at : at + batch_size]))
        logits = dict(zip(order, found, strict=True))
        return [(*entry, logits[n]) for n, entry in enumerate(batch)]

    batches = _batches(windows, size := max(handful, batch_size))
    if jobs == 1:
        yield from map(run, filter(None, batches))
        return
    running: deque[Future[Scored[Owner]]] = deque()
    with ThreadPoolExecutor(jobs) as pool:
        for batch in batches:
            if 0 < len(batch) < size and not running:  # the last, which is not worth a thread
                yield run(batch)
            elif batch:
                running.append(pool.submit(run, batch))
            # The queue keeps every thread busy while we read, and its bound keeps memory flat.
            while running and (not batch or len(running) > 2 * jobs + 2 or running[0].done()):
                yield running.popleft().result()


def _batches(windows: Iterable[tuple[Owner, Window | None]], size: int) -> Iterator[Batch[Owner]]:
    """An empty batch follows each pause, and the end."""
    batch: Batch[Owner] = []
    for owner, window in windows:
        if window:
            batch.append((owner, window))
        if len(batch) == size or not window:
            yield batch
            batch = []
        if not window:
            yield []
    yield batch
    yield []
