"""A Bi-LSTM over paragraphs or sentences, each of them a row from core/bags.py."""

from pathlib import Path
from typing import NamedTuple

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn.functional import gelu, normalize, pad

from segcli.core import bags
from segcli.core.labels import Label
from segcli.core.tokens import SHAPES
from segcli.models.networks.tracing import trace

OWN_ROWS, OWN_WIDTH, TOKEN_WIDTH, WIDTH = 2**13, 16, 32, 128
REACH, SPANS = 6, (2, 4, 8)  # stretches on each side that one is compared with, and runs of them
BUCKETS = 2**11  # for counting the words that stretches share
DROPOUT, WORD_DROPOUT, CONTENT_DROPOUT = 0.25, 0.2, 0.5


class Words(NamedTuple):
    ids: Tensor  # the rows
    edge: Tensor  # the ids of the first and last tokens, and then their vectors
    edge_vectors: Tensor
    bag: Tensor  # the ids of the words, and then their weights
    weights: Tensor
    whole: Tensor  # the sum of their vectors, and that of the first few
    lead: Tensor


class Bags(nn.Module):
    """Words have fixed vectors, in 8 bits, and weights. A network that `compares` finds topics.

    Several `members` learn apart and are averaged, which steadies what few examples teach.
    """

    vectors: Tensor
    weights: Tensor

    def __init__(self, width: int, hidden: int, compares: bool, members: int):
        super().__init__()
        self.register_buffer("vectors", torch.zeros(2**bags.BITS, width, dtype=torch.int8))
        self.register_buffer("weights", torch.ones(2**bags.BITS))
        # Random vectors tell words apart, until a recipe gives them meaning.
        self.know(torch.randn(self.vectors.shape) / width**0.5)
        self.members = nn.ModuleList(Member(width, hidden, compares) for _ in range(members))

    def know(self, table: Tensor) -> None:
        """Takes a vector for each word, whose length is its weight."""
        directions = normalize(table, dim=1)
        self.vectors[:] = (directions * 127 / directions.abs().max()).round()
        self.weights[:] = table.norm(dim=1)
        self.vectors[0] = self.weights[0] = 0

    def forward(self, ids: Tensor) -> Tensor:
        edge, bag = self._thinned(ids[..., bags.WORDS]), self._thinned(ids[..., bags.BAG])
        weights, vectors = self.weights[bag], self.vectors[bag].float()
        sums = (
            _unit((weights[..., None, :size] @ vectors[..., :size, :])[..., 0, :])
            for size in (None, bags.LEAD)
        )
        words = Words(ids, edge, _unit(self.vectors[edge].float()), bag, weights, *sums)
        if self.training:
            return self.members[int(torch.randint(len(self.members), ()))](words)
        return torch.stack([member(words) for member in self.members]).mean(0)

    def _thinned(self, words: Tensor) -> Tensor:
        if not self.training:
            return words
        return words * (torch.rand(words.shape, device=words.device) > WORD_DROPOUT)

    def export(self, path: Path) -> None:
        trace(
            self,
            torch.ones((1, 20, bags.BAG.start + 2 * bags.LEAD), dtype=torch.long),
            path,
            keeps_names=True,
        )

    @classmethod
    def from_onnx(cls, path: Path) -> "Bags":
        """The graph has each weight under its name."""
        graph = onnx.load(path).graph
        state = {t.name: torch.tensor(numpy_helper.to_array(t)) for t in graph.initializer}
        copies = (node for node in graph.node if node.op_type == "Identity")  # of equal weights
        state |= {node.output[0]: state[node.input[0]] for node in copies if node.input[0] in state}
        shape = state["vectors"].shape[1], state["members.0.lstm.weight_hh_l0"].shape[1]
        members = sum(name.endswith("out.bias") for name in state)
        network = cls(*shape, "members.0.likeness.mix.bias" in state, members)
        network.load_state_dict(state)
        return network


class Member(nn.Module):
    def __init__(self, width: int, hidden: int, compares: bool):
        super().__init__()
        self.own_embedding = _embedding(OWN_ROWS, OWN_WIDTH)
        self.shape_embedding = _embedding(SHAPES, OWN_WIDTH)
        self.length_embedding = _embedding(bags.LENGTHS, WIDTH)
        self.clause_embedding = _embedding(bags.CLAUSE_KINDS, WIDTH)
        self.token = nn.Linear(width + OWN_WIDTH, TOKEN_WIDTH)
        self.content = nn.Linear(bags.EDGE * TOKEN_WIDTH + 2 * width + OWN_WIDTH, WIDTH)
        self.place = nn.Linear(4, WIDTH)
        self.likeness = Likeness(width) if compares else None
        self.dropout = nn.Dropout(DROPOUT)
        self.lstm = nn.LSTM(WIDTH, hidden, 2, batch_first=True, bidirectional=True, dropout=DROPOUT)
        self.out = nn.Linear(2 * hidden, 2 if compares else len(Label))

    def forward(self, words: Words) -> Tensor:
        ids, edge, edge_vectors, bag, _, whole, lead = words
        own = self.own_embedding(bag % OWN_ROWS).sum(2) / (1 + (bag > 0).sum(2, True)).sqrt()
        forms = self.own_embedding(edge % OWN_ROWS) + self.shape_embedding(ids[..., bags.FORMS])
        tokens = self.token(torch.cat([2 * edge_vectors, 3 * forms], -1))
        content = torch.cat([tokens.flatten(2), 4 * whole, 4 * lead, own], -1)
        mixed = self.content(self.dropout(content)) + self.length_embedding(ids[..., bags.LENGTH])
        if self.likeness and self.training:  # or it learns the documents by heart
            mixed = mixed * (torch.rand_like(mixed[:, :1, :1]) > CONTENT_DROPOUT)
        mixed = mixed + self.clause_embedding(ids[..., bags.CLAUSE_KIND]) + self.place(_places(ids))
        if self.likeness:
            mixed = mixed + self.likeness(words, tokens)
        return self.out(self.dropout(self.lstm(self.dropout(gelu(mixed)))[0]))


class Likeness(nn.Module):
    """How like its neighbours each stretch is: in words, in meaning, and in form.

    This carries over to any subject and language, where the words themselves do not.
    """

    def __init__(self, width: int):
        super().__init__()
        self.turn = nn.Linear(width, width)
        self.mix = nn.Linear(8 * (2 * REACH + 1) + 3 * len(SPANS) + 8, WIDTH)

    def forward(self, words: Words, tokens: Tensor) -> Tensor:
        (*_, bag, weights, whole, lead), clause = words, words.ids[..., bags.CLAUSE]
        blank = whole.new_zeros(bag.shape[0], bag.shape[1], BUCKETS)
        counts, first_counts = (
            blank.scatter(2, bag[..., :size] % BUCKETS, weights[..., :size])
            for size in (None, bags.LEAD)
        )
        rarity = ((bag.shape[1] + 1) / (counts.sign().sum(1, True) + 0.5)).log()
        common = 0.7 * whole.mean(1, True)
        shared, first_shared = _unit(counts * rarity), _unit(first_counts * rarity)
        meant, first_meant = _unit(whole - common), _unit(lead - common)
        opening, ending = _unit(tokens[:, :, :3].flatten(2)), _unit(tokens[:, :, -2:].flatten(2))
        main = [3 * v @ v.transpose(1, 2) for v in (shared, meant, _unit(self.turn(whole)))]
        others = [
            3 * first_shared @ shared.transpose(1, 2),
            3 * first_meant @ meant.transpose(1, 2),
            *(v @ v.transpose(1, 2) for v in (opening, ending)),
            (2 * (clause[:, :, None] == clause[:, None]) - 1.0)
            * (clause[:, :, None] * clause[:, None]).sign(),
        ]
        at = torch.arange(bag.shape[1], device=bag.device)
        ahead, near = at - at[:, None], at[:, None] + torch.arange(2 * REACH + 1, device=bag.device)
        near = near.expand(bag.shape[0], -1, -1)
        features = [pad(table, (REACH, REACH)).gather(2, near) for table in main + others]
        features += [_across(table, ahead, span) for table in main for span in SPANS]
        for side in ((ahead < 0).float(), (ahead > 0).float()):
            for table in main[:2]:
                mean = (table * side).sum(2, True) / (side.sum(1, True) + 1)
                features += (table * side).amax(2, True), 2 * mean
        return self.mix(torch.cat(features, -1))


def _across(table: Tensor, ahead: Tensor, span: int) -> Tensor:
    """The cosine between the `span` stretches before each gap and as many after it."""
    before, after = (
        ((-span <= ahead) & (ahead < 0)).float(),
        ((ahead >= 0) & (ahead < span)).float(),
    )
    left, right = before @ table, after @ table
    norms = (left * before).sum(2, True) * (right * after).sum(2, True)
    return 3 * (left * after).sum(2, True) / norms.clamp(min=1e-3).sqrt()


def _places(ids: Tensor) -> Tensor:
    done = torch.ones_like(ids[..., 0], dtype=torch.float).cumsum(1)
    count = done[:, -1:].expand_as(done)
    columns = done.log() / 2, (count - done + 1).log() / 2, 2 * done / count, count.log() - 3
    return torch.stack(columns, -1) - 1


def _unit(vectors: Tensor) -> Tensor:
    return vectors * ((vectors * vectors).sum(-1, True) + 1e-9).rsqrt()


def _embedding(rows: int, width: int) -> nn.Embedding:
    table = nn.Embedding(rows, width)
    nn.init.normal_(table.weight, std=0.02)  # so that a word that training never met says nothing
    return table
