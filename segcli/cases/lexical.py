"""BM25 on words and phrases, asked in several ways. docs/cases.md says how each was chosen."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from segcli.cases.passages import Passage
from segcli.cases.terms import terms
from segcli.core.labels import Role
from segcli.core.types import Flags, Floats, Ints

K1, B = 3.0, 0.8
REPEATS = 0.6  # the power of a term's count in a query
ROLE_WEIGHTS: dict[Role, float] = {"reasoning": 1.0, "fact": 0.8, "decision": 0.5, "other": 0.5}
BORROWED, CITED = 1.6, 1.0  # against 1 for the whole query, and 1 for its passages
LENDERS, AMONG = 25, 100  # the best hits lend their reasoning, but only one in so many judgments
CITERS = 100  # the best hits, whose citations count
NAMESAKES, MENTIONS, NAMED = 3, 100, 0.6  # see _citations
SHORT = 500  # words of a query up to which it borrows in full
BATCH = 64  # passages of a query that are scored at once


class Lexicon(NamedTuple):
    terms: Ints  # in order
    scores: Any  # a row for each term, and its BM25 score in each judgment
    counts: Any  # a row for each passage, and the count of each term in it
    citations: Any  # a row for each judgment, and a one for each that cites it


def built(passages: list[Ints], edges: Sequence[int], titles: list[Ints]) -> Lexicon:
    """`passages` has the words of each, and `edges` where each judgment's begin."""
    from bm25s import BM25

    found = [terms(words) for words in passages]
    starts = np.cumsum([0, *map(len, found)])
    known, numbers = np.unique(np.concatenate(found), return_inverse=True)
    judgments = _Lists([numbers[start:end] for start, end in pairwise(starts[edges])])
    bm25 = BM25(K1, B, csc_backend="scipy")
    made = bm25.build_index_from_ids(range(len(known)), judgments, show_progress=False)
    arrays = made["data"], made["indices"], made["indptr"]
    scores = sparse.csr_array(arrays, (len(known), len(judgments)))
    citations = _citations(_looked_up(titles, known), known, scores)
    return Lexicon(known, scores, _counted(numbers, starts, len(known)), citations)


def _citations(titles: Any, known: Ints, scores: Any) -> Any:
    """One judgment cites another if it has most of the rare phrases of that one's title."""
    namesakes, spread = np.bincount(titles.indices, minlength=len(known)), np.diff(scores.indptr)
    is_rare = (known % 2 == 1) & (namesakes <= NAMESAKES) & (spread < MENTIONS)
    titles.data = is_rare[titles.indices].astype(np.float32)
    titles.eliminate_zeros()
    found = (titles @ scores.sign()).tocoo()
    kept = (found.data >= NAMED * np.diff(titles.indptr)[found.row]) & (found.row != found.col)
    return sparse.csr_array((kept[kept], (found.row[kept], found.col[kept])), found.shape)


def _looked_up(texts: Sequence[Ints], known: Ints) -> Any:
    """A row for each text's words, and the count of each known term in it."""
    found = [terms(words) for words in texts]
    numbers = known.searchsorted(asked := np.concatenate(found)).clip(max=len(known) - 1)
    kept = np.flatnonzero(known[numbers] == asked)
    return _counted(numbers[kept], kept.searchsorted(np.cumsum([0, *map(len, found)])), len(known))


class _Lists:
    """One at a time, as all of them would take five times the memory of their arrays."""

    def __init__(self, parts: list[Ints]):
        self.parts = parts

    def __len__(self) -> int:
        return len(self.parts)

    def __iter__(self) -> Iterator[list[int]]:
        return (part.tolist() for part in self.parts)


def _counted(numbers: Ints, starts: Ints, columns: int) -> Any:
    entries = np.ones(len(numbers), np.uint16), numbers, starts
    counts = _narrow(sparse.csr_array(entries, (len(starts) - 1, columns)))
    counts.sum_duplicates()
    return counts


class Searcher:
    def __init__(self, lexicon: Lexicon, edges: Ints, is_reasoning: Flags):
        self.lexicon, self.edges, self.is_reasoning = lexicon, edges, is_reasoning
        self.spread, self.size = np.diff(lexicon.scores.indptr), len(edges) - 1
        # BM25 has the rarity once. A long query needs it twice, or common words drown the rest.
        self.rarity = np.log1p((self.size - self.spread + 0.5) / (self.spread + 0.5), dtype="f")

    def counts(self, query: Sequence[Passage]) -> Any:
        """A row for each of its passages, as in the lexicon."""
        return _looked_up([passage.words for passage in query], self.lexicon.terms)

    def scores(self, query: Sequence[Passage], counts: Any, others: Flags) -> Floats:
        """Of the judgments among `others` that share a term with the query, and else -inf."""
        weights = np.array([[ROLE_WEIGHTS[passage.role] for passage in query]])
        weights /= weights.max()
        [whole] = self._asked(sparse.csr_array(weights) @ counts) * others
        # A precedent is often cited for one point, which one passage of the query makes.
        best = np.zeros(self.size)
        for part in (slice(at, at + BATCH) for at in range(0, len(query), BATCH)):
            each = weights.T[part] * standard(self._asked(counts[part]) * others)
            best = np.maximum(best, each.max(axis=0))
        total = standard(whole) + standard(best)
        lack = min(SHORT / max(sum(len(passage.words) for passage in query), 1), 1)
        total += BORROWED * lack * standard(self._borrowed(np.where(whole > 0, total, 0), others))
        # What the best hits cite is likely to be cited for the query too.
        total = standard(total).astype(float)
        lead = total - np.sort(total)[-min(CITERS, self.size // 4) - 1]
        total += CITED * (self.lexicon.citations @ (lead.clip(0) * others)) ** 0.5
        return np.where(whole > 0, total, -np.inf)

    def matches(self, counts: Any, passages: slice) -> Floats:
        """How much of the query each of these passages has."""
        own = self.lexicon.counts[passages]
        shared = np.isin(own.indices, counts.indices) * self.rarity[own.indices] ** 2
        return np.diff(np.append(0, shared.cumsum(dtype=float))[own.indptr])

    def _asked(self, counts: Any) -> Floats:
        asked = counts.astype(np.float32).power(REPEATS)
        asked.data *= self.rarity[asked.indices]
        return (_narrow(asked) @ self.lexicon.scores).toarray()

    def _borrowed(self, scores: Floats, others: Flags) -> Floats:
        """Facts do not name the law. The reasoning in cases with like facts does."""
        *lenders, next_best = np.argsort(-scores)[: min(LENDERS, self.size // AMONG) + 1]
        total = np.zeros(self.size)
        for lender in lenders:
            part = slice(*self.edges[lender : lender + 2])
            counts = (
                sparse.csr_array(1.0 * self.is_reasoning[None, part]) @ self.lexicon.counts[part]
            )
            counts.data *= self.spread[counts.indices] < self.size / 5
            counts.eliminate_zeros()
            [found] = self._asked(counts) * others
            found[lender] = 0
            found[lender] = found.max()  # as like itself as the likest other, and no more
            total += (scores[lender] - scores[next_best]) ** 0.5 * standard(found)
        return total


def _narrow(rows: Any) -> Any:
    """With indices of 32 bits if they fit. Wider ones make a product copy the whole lexicon."""
    return sparse.csr_array(sparse.csr_matrix((rows.data, rows.indices, rows.indptr), rows.shape))


def standard(rows: Floats) -> Floats:
    """In deviations from each row's mean, so that scores of any kind can be added."""
    return (rows - rows.mean(axis=-1, keepdims=True)) / (rows.std(axis=-1, keepdims=True) + 1e-9)
