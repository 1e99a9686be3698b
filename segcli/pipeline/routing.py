"""Sends each document to its own plan, and keeps their results in order."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby

from segcli.pipeline import running
from segcli.pipeline.choosing import Document, handfuls
from segcli.pipeline.plan import Failure, Plan, Result

Route = tuple[Plan, bool]  # and whether the document is read as prose in markup


def routed(
    documents: Iterable[Document | None], plan_for: Callable[[Document], Plan], fail: Failure
) -> Iterator[Result]:
    def route(document: Document) -> Route:
        return plan_for(document), bool(document.markup) and document.unit != "topic"

    def routes(handful: list[Document | None]) -> set[Route]:
        return set(map(route, filter(None, handful)))

    for ways, alike in groupby(handfuls(documents), routes):
        if len(ways) == 1:  # one run, which keeps the threads busy
            yield from _results(next(iter(ways)), chain.from_iterable(alike), fail)
            continue
        for handful in alike:
            pairs = [(route(document), document) for document in handful if document]
            runs = {way: _results(way, [d for w, d in pairs if w == way], fail) for way in ways}
            for way, _ in pairs:
                yield from iter(runs[way].__next__, None)
                yield None


def _results(route: Route, documents: Iterable[Document | None], fail: Failure) -> Iterator[Result]:
    plan, is_prose = route
    if not is_prose:
        return running.results(plan, documents, fail)
    from segcli.pipeline import passages

    return passages.results(plan, documents, fail)
