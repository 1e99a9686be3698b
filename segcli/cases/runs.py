"""TREC's files of hits and of judgments of relevance, and the figures from them."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import ir_measures

from segcli.errors import OptionError, SegError
from segcli.formats import reading

Table = dict[str, dict[str, Any]]  # by query, then by judgment
MEASURES = ["MAP", "P@5", "R@5", "P@10", "nDCG@10", "nDCG@20", "nDCG@30", "MRR"]


def read_qrels(source: str) -> Table:
    return _read(source, "QUERY 0 ID RELEVANCE", 3, _grade)


def read_run(source: str) -> Table:
    return _read(source, "QUERY Q0 ID RANK SCORE NAME", 4, _score)


def _grade(text: str) -> int:
    if not (value := float(text)).is_integer() or abs(value) > 1000:
        raise ValueError
    return int(value)


def _score(text: str) -> float:
    if math.isnan(value := float(text)):
        raise ValueError
    return value


def _read(source: str, shape: str, column: int, number: Callable[[str], float]) -> Table:
    table: Table = defaultdict(dict)
    text = unicodedata.normalize("NFC", "".join(reading.read(source)))
    for line, words in enumerate(map(str.split, re.split(r"\r\n?|\n", text)), 1):
        try:
            if words and len(words) != len(shape.split()):
                raise ValueError
            if words and table[words[0]].setdefault(words[2], v := number(words[column])) != v:
                raise SegError(f"{source}:{line}: {words[2]} comes twice for {words[0]}; keep one")
        except ValueError:
            raise SegError(f"{source}:{line}: not a TREC line, which is {shape}") from None
    return dict(table)


def figures(qrels: Table, run: Table, names: list[str]) -> dict[str, float]:
    """Means over the queries that both have, as trec_eval takes them."""
    if not (shared := qrels.keys() & run.keys()):
        raise SegError("the run and the judgments of relevance have no query in common")
    judged = {query: qrels[query] for query in shared}
    measures = {name: _measure(name) for name in names}
    found = ir_measures.pytrec_eval.calc_aggregate(set(measures.values()), judged, run)
    return {"queries": len(shared), **{name: float(found[m]) for name, m in measures.items()}}


def _measure(name: str) -> Any:
    try:
        measure = ir_measures.parse_measure(re.sub(r"^\w+", _spelled, name))
        if (
            ir_measures.pytrec_eval.supports(measure)
            and 0 < measure.params.get("cutoff", 1) < 10**6
        ):
            return measure
    except (ValueError, NameError, KeyError, AssertionError, TypeError):
        pass
    raise OptionError(f"{name!r} is no measure of trec_eval's; give one such as MAP or nDCG@10")


def _spelled(word: re.Match[str]) -> str:
    return {name.lower(): name for name in ir_measures.measures.registry}.get(
        word[0].lower(), word[0]
    )
