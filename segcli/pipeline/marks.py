"""Hides the byte order mark that may open a Python string."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from segcli.core.types import Span
from segcli.pipeline.choosing import Input
from segcli.pipeline.plan import Result
from segcli.segment import Reflowed

BOM = "\ufeff"


class ByteOrderMarks:
    """Takes the mark off each document, and makes its results fit the text as it was given."""

    def __init__(self) -> None:
        self.is_marked: deque[bool] = deque()

    def strip(self, given: Input) -> Input:
        chunks = iter(given.chunks)
        first = next(filter(None, chunks), "")
        self.is_marked.append(first.startswith(BOM))
        return given._replace(chunks=chain(filter(None, [first.removeprefix(BOM)]), chunks))

    def restore(self, results: Iterable[Result]) -> Iterator[Result]:
        for result in results:
            if result is None:
                self.is_marked.popleft()
            elif self.is_marked[0] and isinstance(result, Reflowed):
                result = result._replace(before=BOM + result.before, after=BOM + result.after)
                self.is_marked[0] = False
            elif self.is_marked[0] and not isinstance(result, Reflowed):
                result = replace(
                    result,
                    start=result.start + 1,
                    end=result.end + 1,
                    noise=_shifted(result.noise),
                    tokens=_shifted(result.tokens),
                )
            yield result


def _shifted(spans: tuple[Span, ...] | None) -> tuple[Span, ...] | None:
    return spans and tuple((start + 1, end + 1) for start, end in spans)
