"""A vector for each word, such that a paragraph's sum is near what a sentence encoder gives it."""

import re
from collections import Counter
from functools import cache
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, embedding_bag, normalize
from transformers import AutoModel, AutoTokenizer

from segcli.core import block_features
from segcli.core.tokens import tokenize

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
OTHERS = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORDS, SUBWORDS, BRIDGE = 90_000, 96, 4000
HEADING_SHARE = 0.5  # a paragraph is drawn towards its heading, which says its topic
EPOCHS, RATE, DROPOUT = 8, 1.5e-2, 0.15

_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+")


class DistillationText(NamedTuple):
    text: str
    heading: str
    is_english: bool


def distilled(passages: list[DistillationText], texts: dict[bool, list[str]], width: int) -> Tensor:
    """Return word vectors fitted to the teacher's vectors of the passages.

    `texts` give the vocabulary, and are keyed by whether they are in English.
    """
    english, other = _shares(texts[True]), _shares(texts[False])
    words, shares = zip(*(english + other).most_common(WORDS), strict=True)
    bridge = [p.text for p in passages if p.is_english]
    bridge = Random(0).sample(bridge, min(BRIDGE, len(bridge))) + list(english)[:BRIDGE]
    teacher = _Teacher(bridge)

    meanings = teacher(list(words), [english[word] >= other[word] for word in words])
    flags = [passage.is_english for passage in passages]
    targets = teacher([p.text for p in passages], flags)
    headed = torch.tensor([bool(p.heading) for p in passages])[:, None]
    targets += HEADING_SHARE * headed * teacher([p.heading.lower() for p in passages], flags)

    weights = torch.tensor(shares) / 2
    table = _hashed(words, meanings * (1e-3 / (1e-3 + weights))[:, None], weights)
    rows = [
        block_features.featurize_blocks(
            ["\n\n" + p.text for p in passages[at : at + 500]], SUBWORDS
        )[:, block_features.BAG]
        for at in range(0, len(passages), 500)
    ]
    ids, targets = torch.tensor(np.concatenate(rows)), _principal(targets, width)
    return _fitted(table @ _regression(normalize(_sums(ids, table)), targets), ids, targets)


def _shares(texts: list[str]) -> Counter[str]:
    counts = Counter(word for text in texts for word in _WORD.findall(text.lower()))
    total = counts.total()
    shares: Any = {word: count / total for word, count in counts.most_common()}
    return Counter(shares)


class _Teacher:
    """The English encoder, and for other languages a multilingual one mapped onto it."""

    def __init__(self, bridge: list[str]):
        self.turn = _regression(*(_centred(encoded(name, bridge)) for name in (OTHERS, ENGLISH)))

    def __call__(self, texts: list[str], is_english: list[bool]) -> Tensor:
        own = torch.tensor(is_english)
        english, other = ([t for t, e in zip(texts, own, strict=True) if e == s] for s in (1, 0))
        vectors = torch.zeros(len(texts), self.turn.shape[1])
        vectors[own] = _centred(encoded(ENGLISH, english))
        vectors[~own] = normalize(_centred(encoded(OTHERS, other)) @ self.turn)
        return vectors


@cache
def _encoder(name: str) -> tuple[Any, Any]:
    return AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).bfloat16()


@torch.no_grad()
def encoded(name: str, texts: list[str]) -> Tensor:
    """Return the named encoder's mean vector for each text."""
    (tokenizer, encoder), unique = _encoder(name), list(dict.fromkeys(texts))
    rows = tokenizer(unique, truncation=True, max_length=SUBWORDS)["input_ids"]
    found: dict[str, Tensor] = {}
    for length, group in groupby(
        sorted(zip(map(len, rows), rows, unique, strict=True)), lambda r: r[0]
    ):
        same = list(group)
        for at in range(0, len(same), size := 1024 // length):
            _, ids, names = zip(*same[at : at + size], strict=True)
            found.update(zip(names, encoder(torch.tensor(ids))[0].float().mean(1), strict=True))
    return torch.stack([found[text] for text in texts])


def _centred(vectors: Tensor) -> Tensor:
    vectors = normalize(vectors)
    return normalize(vectors - vectors.mean(0))


def _regression(given: Tensor, wanted: Tensor) -> Tensor:
    gram = given.T @ given
    ridge = 0.1 * gram.diag().mean() * torch.eye(len(gram))
    return torch.linalg.solve(gram + ridge, given.T @ wanted)


def _principal(vectors: Tensor, width: int) -> Tensor:
    """Project onto the main axes, half whitened so that broad subjects do not drown the rest."""
    vectors = _centred(vectors)
    spread, axes = torch.linalg.eigh(vectors.T @ vectors)
    return normalize(vectors @ axes[:, -width:] / spread[-width:] ** 0.25)


def _hashed(words: tuple[str, ...], vectors: Tensor, shares: Tensor) -> Tensor:
    """Return a table of hashed rows, in which words that collide mix by how common they are."""
    rows = torch.tensor([tokenize(word, True, block_features.BITS).ids[0, 0] for word in words])
    table, totals = (
        torch.zeros(2**block_features.BITS, vectors.shape[1]),
        torch.full([2**block_features.BITS], 1e-12),
    )
    table.index_add_(0, rows, vectors * shares[:, None])
    return table / totals.index_add_(0, rows, shares)[:, None]


def _sums(ids: Tensor, table: Tensor, weights: Tensor | None = None) -> Tensor:
    return embedding_bag(ids, table, mode="sum", padding_idx=0, per_sample_weights=weights)


def _fitted(table: Tensor, ids: Tensor, targets: Tensor) -> Tensor:
    table = (table / table.norm(dim=1).mean()).requires_grad_()
    gains = torch.zeros(len(table), requires_grad=True)
    optimizer = torch.optim.Adam([table, gains], RATE, eps=1e-5, fused=True)
    batches = [rows for _ in range(EPOCHS) for rows in torch.randperm(len(ids)).split(1024)]
    for step, rows in enumerate(batches):
        optimizer.param_groups[0]["lr"] = RATE * (1 - step / len(batches))
        optimizer.zero_grad()
        words = ids[rows] * (torch.rand(ids[rows].shape) > DROPOUT)
        (
            -cosine_similarity(_sums(words, table, gains[words].exp()), targets[rows]).mean()
        ).backward()
        optimizer.step()
    table = (table * gains.exp()[:, None]).detach()
    usual = table.norm(dim=1).mean()
    # A word that no text had still counts when two paragraphs share it.
    unknown = normalize(torch.randn_like(table)) * usual
    return 0.8 * torch.where(table.any(1, True), table, unknown) / usual
