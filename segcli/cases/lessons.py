"""The JSONL that an encoder learns from."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from segcli.errors import SegError
from segcli.io import reading, records


class Triple(NamedTuple):
    query: str
    positives: list[str]
    negatives: list[str]


def read_parts(sources: list[str], encoding: str | None) -> list[tuple[str, str, str]]:
    """The facts, the reasoning, and the articles with the decision, of each record with facts."""
    found = []
    for place, record in _records(sources, encoding):
        if not record.keys() >= {"fact", "interpretation", "judgment"}:
            raise SegError(f"{place}: give fact, interpretation and judgment; seg cases split does")
        keys = "fact", "interpretation", "articles", "judgment"
        fact, reasoning, articles, decision = (",".join(_texts(record, k, place)) for k in keys)
        found += [(fact, reasoning, f"{articles} {decision}".strip())] * bool(fact)
    if not found:
        raise SegError("no record has any facts; give what seg cases split writes")
    return found


def read_triples(sources: list[str], encoding: str | None) -> list[Triple]:
    found = []
    for place, record in _records(sources, encoding):
        query, positives, negatives = (_texts(record, key, place) for key in Triple._fields)
        if not (query and positives):
            raise SegError(
                f'{place}: give {{"query": ..., "positives": [...], "negatives": [...]}}'
            )
        found.append(Triple(" ".join(query), positives, negatives))
    if not found:
        raise SegError("there are no examples; give JSONL with query, positives and negatives")
    return found


def _records(sources: list[str], encoding: str | None) -> Iterator[tuple[str, dict[str, Any]]]:
    for source in sources:
        for number, line in enumerate(records.lines(reading.read(source, encoding)), 1):
            try:
                if line and line.strip():
                    yield f"{source}:{number}", records.as_object(line)
            except SegError as error:
                raise SegError(f"{source}:{number}: {error}") from None


def _texts(record: dict[str, Any], key: str, place: str) -> list[str]:
    value = record.get(key) or []
    items = value if isinstance(value, list) else [value]
    texts = [item.get("text") if isinstance(item, dict) else item for item in items]
    if not all(isinstance(text, str) or key == "articles" for text in texts):
        raise SegError(f"{place}: {key} must be text, or a list of texts")
    squeezed = (" ".join(str(text).split()).encode(errors="replace").decode() for text in texts)
    return list(filter(None, squeezed))
