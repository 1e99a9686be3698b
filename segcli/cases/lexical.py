"""Lexical retrieval: BM25 on words and bigrams, with relevance feedback and citations.

docs/cases.md says how each part was chosen.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from segcli.cases.passages import Passage
from segcli.cases.terms import terms
from segcli.core.labels import Role
from segcli.core.types import Flags, Floats, Ints

K1 = 3.0
B = 0.8
QUERY_TF_POWER = 0.6  # damps the count of a term in a query
ROLE_WEIGHTS: dict[Role, float] = {"reasoning": 1.0, "fact": 0.8, "decision": 0.5, "other": 0.5}
BATCH = 64  # passages of a query that are scored at once

# Both weights are against 1 for the whole query, and 1 for its best passage.
FEEDBACK_WEIGHT = 1.6
CITATION_WEIGHT = 1.0

FEEDBACK_DOCUMENTS = 25  # the top hits that give feedback, at most
CORPUS_PER_FEEDBACK_DOCUMENT = 100  # so a small corpus has fewer
SHORT_QUERY_WORDS = 500  # a longer query gets less feedback, in proportion
CITING_DOCUMENTS = 100  # the top hits whose citations count, at most

# A bigram of a title is rare if few titles and few judgments have it.
RARE_TITLE_FREQUENCY = 3
RARE_DOCUMENT_FREQUENCY = 100
CITED_TITLE_SHARE = 0.6  # of a title's rare bigrams, which a judgment must have to cite it


class Lexicon(NamedTuple):
    """The sorted terms of a corpus, and the sparse matrices that lexical search reads."""

    terms: Ints  # in order
    scores: Any  # a row for each term, and its BM25 score in each judgment
    counts: Any  # a row for each passage, and the count of each term in it
    citations: Any  # a row for each judgment, and a one for each that cites it


def build_lexicon(passages: list[Ints], edges: Sequence[int], titles: list[Ints]) -> Lexicon:
    """Build the lexicon from the hashed words of each passage and of each title.

    `edges` has the index of each judgment's first passage, and then the total.
    """
    from bm25s import BM25

    passage_terms = [terms(words) for words in passages]
    starts = np.cumsum([0, *map(len, passage_terms)])
    vocabulary, term_ids = np.unique(np.concatenate(passage_terms), return_inverse=True)
    judgments = _LazyLists([term_ids[start:end] for start, end in pairwise(starts[edges])])
    bm25 = BM25(K1, B, csc_backend="scipy")
    matrix = bm25.build_index_from_ids(range(len(vocabulary)), judgments, show_progress=False)
    arrays = matrix["data"], matrix["indices"], matrix["indptr"]
    scores = sparse.csr_array(arrays, (len(vocabulary), len(judgments)))
    citations = _find_citations(_count_known_terms(titles, vocabulary), vocabulary, scores)
    return Lexicon(vocabulary, scores, _count_matrix(term_ids, starts, len(vocabulary)), citations)


def _find_citations(titles: Any, vocabulary: Ints, scores: Any) -> Any:
    """Return the citation matrix: a judgment cites a title if it has most of its rare bigrams."""
    title_frequency = np.bincount(titles.indices, minlength=len(vocabulary))
    document_frequency = np.diff(scores.indptr)
    is_bigram = vocabulary % 2 == 1
    is_rare = (title_frequency <= RARE_TITLE_FREQUENCY) & (
        document_frequency < RARE_DOCUMENT_FREQUENCY
    )
    titles.data = (is_bigram & is_rare)[titles.indices].astype(np.float32)
    titles.eliminate_zeros()
    shared = (titles @ scores.sign()).tocoo()
    needed = CITED_TITLE_SHARE * np.diff(titles.indptr)[shared.row]
    cites = (shared.data >= needed) & (shared.row != shared.col)
    return sparse.csr_array((cites[cites], (shared.row[cites], shared.col[cites])), shared.shape)


def _count_known_terms(texts: Sequence[Ints], vocabulary: Ints) -> Any:
    """Return a row for each text, with the count of each term of the vocabulary in it."""
    text_terms = [terms(words) for words in texts]
    starts = np.cumsum([0, *map(len, text_terms)])
    all_terms = np.concatenate(text_terms)
    term_ids = vocabulary.searchsorted(all_terms).clip(max=len(vocabulary) - 1)
    kept = np.flatnonzero(vocabulary[term_ids] == all_terms)
    return _count_matrix(term_ids[kept], kept.searchsorted(starts), len(vocabulary))


class _LazyLists:
    """Arrays that become lists one at a time, as all the lists would take five times the memory."""

    def __init__(self, parts: list[Ints]):
        self.parts = parts

    def __len__(self) -> int:
        return len(self.parts)

    def __iter__(self) -> Iterator[list[int]]:
        return (part.tolist() for part in self.parts)


def _count_matrix(term_ids: Ints, starts: Ints, columns: int) -> Any:
    """Return a sparse matrix of term counts, with a row for each range between two `starts`."""
    entries = np.ones(len(term_ids), np.uint16), term_ids, starts
    counts = _with_int32_indices(sparse.csr_array(entries, (len(starts) - 1, columns)))
    counts.sum_duplicates()
    return counts


class Searcher:
    """Scores the judgments of a lexicon against queries."""

    def __init__(self, lexicon: Lexicon, edges: Ints, is_reasoning: Flags):
        self.lexicon = lexicon
        self.edges = edges
        self.is_reasoning = is_reasoning
        self.size = len(edges) - 1
        frequency = np.diff(lexicon.scores.indptr)
        self.document_frequency = frequency
        # BM25 has the idf once. A long query needs it twice, or common words drown the rest.
        self.idf = np.log1p((self.size - frequency + 0.5) / (frequency + 0.5), dtype="f")

    def term_counts(self, query: Sequence[Passage]) -> Any:
        """Return a row of term counts for each passage of a query."""
        return _count_known_terms([passage.words for passage in query], self.lexicon.terms)

    def scores(self, query: Sequence[Passage], counts: Any, eligible: Flags) -> Floats:
        """Return each judgment's score, or -inf if it is not eligible or shares no term.

        The score adds up BM25 for the whole query and for its best passage, pseudo-relevance
        feedback, and citations by the top hits.
        """
        weights = np.array([[ROLE_WEIGHTS[passage.role] for passage in query]])
        weights /= weights.max()
        [whole] = self._bm25(sparse.csr_array(weights) @ counts) * eligible
        total = z_scores(whole) + z_scores(self._best_passage_scores(counts, weights.T, eligible))

        length = sum(len(passage.words) for passage in query)
        shortness = min(SHORT_QUERY_WORDS / max(length, 1), 1)
        feedback = self._feedback_scores(np.where(whole > 0, total, 0), eligible)
        total += FEEDBACK_WEIGHT * shortness * z_scores(feedback)

        total = z_scores(total).astype(float)
        total += CITATION_WEIGHT * self._citation_scores(total, eligible)
        return np.where(whole > 0, total, -np.inf)

    def has_phrase(self, words: Ints) -> Flags:
        """Flag the judgments that have all of these words, and each two of them in a row."""
        wanted = np.unique(terms(words))
        known = _count_known_terms([words], self.lexicon.terms).indices
        counts = np.bincount(self.lexicon.scores[known].indices, minlength=self.size)
        return (counts == len(wanted)) & (counts > 0)

    def passage_overlap(self, counts: Any, passages: slice) -> Floats:
        """Return, for each of the passages, the summed squared idf of its terms in the query."""
        rows = self.lexicon.counts[passages]
        shared = np.isin(rows.indices, counts.indices) * self.idf[rows.indices] ** 2
        return np.diff(np.append(0, shared.cumsum(dtype=float))[rows.indptr])

    def _bm25(self, counts: Any) -> Floats:
        """Return the BM25 score of every judgment, for each row of term counts."""
        queries = counts.astype(np.float32).power(QUERY_TF_POWER)
        queries.data *= self.idf[queries.indices]
        return (_with_int32_indices(queries) @ self.lexicon.scores).toarray()

    def _best_passage_scores(self, counts: Any, weights: Floats, eligible: Flags) -> Floats:
        """Return each judgment's highest weighted z-score for any one passage of the query.

        A precedent is often cited for one point, which one passage of the query makes.
        """
        best = np.zeros(self.size)
        for start in range(0, len(weights), BATCH):
            batch = slice(start, start + BATCH)
            scores = weights[batch] * z_scores(self._bm25(counts[batch]) * eligible)
            best = np.maximum(best, scores.max(axis=0))
        return best

    def _feedback_scores(self, scores: Floats, eligible: Flags) -> Floats:
        """Apply pseudo-relevance feedback: score each judgment by the reasoning of the top hits.

        A query's facts do not name the law, but the reasoning in cases with similar facts does.
        """
        count = min(FEEDBACK_DOCUMENTS, self.size // CORPUS_PER_FEEDBACK_DOCUMENT)
        *top_hits, next_best = np.argsort(-scores)[: count + 1]
        total = np.zeros(self.size)
        for hit in top_hits:
            passages = slice(self.edges[hit], self.edges[hit + 1])
            reasoning = sparse.csr_array(self.is_reasoning[None, passages].astype(float))
            counts = reasoning @ self.lexicon.counts[passages]
            counts.data *= self.document_frequency[counts.indices] < self.size / 5
            counts.eliminate_zeros()
            [similarity] = self._bm25(counts) * eligible
            # A hit would match itself best by far, so it gets the score of its nearest neighbour.
            similarity[hit] = 0
            similarity[hit] = similarity.max()
            total += (scores[hit] - scores[next_best]) ** 0.5 * z_scores(similarity)
        return total

    def _citation_scores(self, scores: Floats, eligible: Flags) -> Floats:
        """Score each judgment by the top hits that cite it, each weighted by its lead.

        What the top hits cite is likely to be cited for the query too.
        """
        count = min(CITING_DOCUMENTS, self.size // 4)
        lead = scores - np.sort(scores)[-count - 1]
        return (self.lexicon.citations @ (lead.clip(0) * eligible)) ** 0.5


def _with_int32_indices(rows: Any) -> Any:
    """Return a sparse matrix with 32-bit indices, if they fit.

    Wider ones make a product copy the whole lexicon.
    """
    return sparse.csr_array(sparse.csr_matrix((rows.data, rows.indices, rows.indptr), rows.shape))


def z_scores(rows: Floats) -> Floats:
    """Standardize each row to mean 0 and deviation 1, so that scores of any kind can be added."""
    return (rows - rows.mean(axis=-1, keepdims=True)) / (rows.std(axis=-1, keepdims=True) + 1e-9)
