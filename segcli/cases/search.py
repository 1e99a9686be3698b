"""The judgments of an index that are most like each query."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from segcli.cases import dense, lexical
from segcli.cases.dense import Encoder
from segcli.cases.index import Index, fingerprint
from segcli.cases.judgments import Judgment
from segcli.cases.passages import cut
from segcli.core.labels import ROLES
from segcli.core.text import collapse_spaces
from segcli.errors import OptionError, SegError


class Hit(NamedTuple):
    query: str
    rank: int
    id: str
    score: float
    passage: str = ""  # the one that matched best
    role: str = ""
    start: int = 0
    end: int = 0


def encoder_of(index: Index, name: str | None) -> Encoder | None:
    """`name` says where the index's own encoder is now."""
    if not (own := index.header["encoder"]):
        if name:
            raise OptionError("this index has no vectors; give -m to seg cases index")
        return None

    try:
        encoder = Encoder(name or own["name"])
    except SegError as error:
        raise SegError(f"{error}; -m says where the index's encoder is now") from None
    if not encoder.has(own["signature"]):
        raise SegError(f"{encoder.name} is not the encoder that made this index; index it again")
    return encoder


def search(
    index: Index,
    queries: Iterable[Judgment],
    top: int,
    encoder: Encoder | None,
    share: float,
    shows: bool,
) -> Iterator[tuple[str, list[Hit]]]:
    """Each query's id and hits, with their passages if it `shows` them.

    A judgment of the index does not find itself.
    """
    ids, edges = index.header["ids"], np.asarray(index.arrays["edges"])
    known = {pair: n for n, pair in enumerate(zip(ids, index.header["fingerprints"], strict=False))}
    is_reasoning = index.arrays["places"][:, 2] == ROLES.index("reasoning")
    searcher = lexical.Searcher(index.lexicon, edges, is_reasoning)
    for query, passages in cut(queries):
        if not passages:
            yield query.id, []
            continue
        others = np.arange(len(ids)) != known.get((query.id, fingerprint(passages)))
        counts, cosines = searcher.counts(passages), None
        scores = searcher.scores(passages, counts, others)
        if encoder:
            asked = encoder([collapse_spaces(query.text[p.start : p.end]) for p in passages])
            near, cosines = dense.scores(
                index.arrays["vectors"], index.arrays["centre"], edges, asked
            )
            scores = np.where(others, _fused(scores, near, share), -np.inf)
        hits = []
        for rank, n in enumerate(np.argsort(-scores, kind="stable")[:top].tolist(), 1):
            if scores[n] == -np.inf:
                break
            hit = Hit(query.id, rank, ids[n], round(float(scores[n]), 6))
            if shows:
                own = slice(*edges[n : n + 2])
                matches = searcher.matches(counts, own)
                matches = matches if cosines is None else _fused(matches, cosines[own], share)
                hit = Hit(*hit[:4], *index.passage(own.start + matches.argmax()))
            hits.append(hit)
        yield query.id, hits


def _fused(words: np.ndarray, meanings: np.ndarray, share: float) -> np.ndarray:
    """What shares no word with the query stands just below all that does."""
    floor = words[np.isfinite(words)].min(initial=0) - 1
    return np.array([1 - share, share]) @ lexical.standard(np.array([words.clip(floor), meanings]))
