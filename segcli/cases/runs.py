"""TREC's files of hits and of judgments of relevance, and the figures from them."""

import io
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from typing import Any

import ir_measures

from segcli.errors import OptionError, SegError
from segcli.io import reading

Table = dict[str, dict[str, Any]]  # by query, then by judgment
MEASURES = ["MAP", "P@5", "R@5", "P@10", "nDCG@10", "nDCG@20", "nDCG@30", "MRR"]
# The parser of ir-measures ignores what follows a number, and would read P_5x as P_5.
TREC_NAME = re.compile(r"[A-Za-z_]+(\.?\d+([.,]\d+)*)?")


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
    measures: dict[str, Any] = {}
    for name in names:
        measures |= _measures(name)
    found = ir_measures.pytrec_eval.calc_aggregate(set(measures.values()), judged, run)
    return {"queries": len(shared), **{name: float(found[m]) for name, m in measures.items()}}


def _measures(name: str) -> dict[str, Any]:
    """Return the measures that a name stands for, by the label to print for each."""
    try:
        measures = _parse_measures(name)
        is_valid = bool(measures) and all(map(_is_supported, measures))
    except (ValueError, NameError, KeyError, AssertionError, TypeError):
        is_valid = False
    if not is_valid:
        raise OptionError(
            f"{name!r} is no measure that seg computes; give one such as map, P_5 or nDCG@10"
        )
    if len(measures) == 1:
        return {name: measures[0]}
    return {str(measure): measure for measure in measures}


def _parse_measures(name: str) -> list[Any]:
    """Parse a name of trec_eval's, such as P_5 or P.5,10, or else one of ir-measures'."""
    if TREC_NAME.fullmatch(name):
        # The parser prints to stdout what it skips of a set such as all_trec.
        with suppress(ValueError), redirect_stdout(io.StringIO()):
            return ir_measures.parse_trec_measure(name)
    return [ir_measures.parse_measure(re.sub(r"^\w+", _spelled, name))]


def _is_supported(measure: Any) -> bool:
    """Say whether trec_eval can compute the measure."""
    cutoff = measure.params.get("cutoff", 1)
    return ir_measures.pytrec_eval.supports(measure) and 0 < cutoff < 10**6


def _spelled(word: re.Match[str]) -> str:
    return {name.lower(): name for name in ir_measures.measures.registry}.get(
        word[0].lower(), word[0]
    )
