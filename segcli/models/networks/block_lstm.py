"""The network for topics and roles: a Bi-LSTM over rows of block features."""

from pathlib import Path
from typing import NamedTuple

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn.functional import gelu, normalize, pad

from segcli.core import block_features
from segcli.core.labels import Label
from segcli.core.tokens import SHAPES
from segcli.models.networks.tracing import trace

# Each member also learns small word embeddings of its own, in a hashed table.
OWN_ROWS = 2**13
OWN_WIDTH = 16
TOKEN_WIDTH = 32
WIDTH = 128
NEIGHBOURS = 6  # blocks on each side that a block is compared with
RUN_LENGTHS = (2, 4, 8)  # runs of blocks that are compared across a gap
BUCKETS = 2**11  # for counting the words that blocks share
DROPOUT = 0.25
WORD_DROPOUT = 0.2
CONTENT_DROPOUT = 0.5


class EmbeddedBlocks(NamedTuple):
    """The input of each ensemble member: block features, with their fixed word vectors."""

    ids: Tensor  # the rows of block features
    edge: Tensor  # the word ids of the first and last tokens
    edge_vectors: Tensor
    bag: Tensor  # the word ids of the bag
    weights: Tensor  # the weight of each of those words
    whole: Tensor  # the normalized, weighted sum of their vectors
    lead: Tensor  # the same for the first few


class BlockLstm(nn.Module):
    """An ensemble of Bi-LSTMs over blocks, which share fixed, 8-bit word vectors and weights.

    A network that `compares` blocks with their neighbours finds topics; any other finds roles.
    The `members` learn apart and are averaged, which steadies what few examples teach.
    """

    vectors: Tensor
    weights: Tensor

    def __init__(self, width: int, hidden: int, compares: bool, members: int):
        super().__init__()
        self.register_buffer(
            "vectors", torch.zeros(2**block_features.BITS, width, dtype=torch.int8)
        )
        self.register_buffer("weights", torch.ones(2**block_features.BITS))
        # Random vectors tell words apart, until a recipe gives them meaning.
        self.set_word_vectors(torch.randn(self.vectors.shape) / width**0.5)
        self.members = nn.ModuleList(
            EnsembleMember(width, hidden, compares) for _ in range(members)
        )

    def set_word_vectors(self, table: Tensor) -> None:
        """Store a vector for each word id: its direction in 8 bits, and its norm as its weight."""
        directions = normalize(table, dim=1)
        self.vectors[:] = (directions * 127 / directions.abs().max()).round()
        self.weights[:] = table.norm(dim=1)
        self.vectors[0] = self.weights[0] = 0

    def forward(self, ids: Tensor) -> Tensor:
        """Return the members' mean logits, or in training those of one member at random."""
        edge = self._drop_words(ids[..., block_features.EDGE_WORDS])
        bag = self._drop_words(ids[..., block_features.BAG])
        weights = self.weights[bag]
        vectors = self.vectors[bag].float()
        lead = block_features.LEAD
        blocks = EmbeddedBlocks(
            ids=ids,
            edge=edge,
            edge_vectors=_normalize(self.vectors[edge].float()),
            bag=bag,
            weights=weights,
            whole=_weighted_direction(weights, vectors),
            lead=_weighted_direction(weights[..., :lead], vectors[..., :lead, :]),
        )
        if self.training:
            return self.members[int(torch.randint(len(self.members), ()))](blocks)
        return torch.stack([member(blocks) for member in self.members]).mean(0)

    def _drop_words(self, words: Tensor) -> Tensor:
        """Apply word dropout: in training, replace some ids by zero."""
        if not self.training:
            return words
        return words * (torch.rand(words.shape, device=words.device) > WORD_DROPOUT)

    def export(self, path: Path) -> None:
        """Write the network as an ONNX graph that keeps the names of its weights."""
        columns = block_features.BAG.start + 2 * block_features.LEAD
        trace(self, torch.ones((1, 20, columns), dtype=torch.long), path, keeps_names=True)

    @classmethod
    def from_onnx(cls, path: Path) -> "BlockLstm":
        """Rebuild a network from the graph that `export` wrote."""
        graph = onnx.load(path).graph
        state = {t.name: torch.tensor(numpy_helper.to_array(t)) for t in graph.initializer}
        copies = (node for node in graph.node if node.op_type == "Identity")  # of equal weights
        state |= {node.output[0]: state[node.input[0]] for node in copies if node.input[0] in state}
        network = cls(
            width=state["vectors"].shape[1],
            hidden=state["members.0.lstm.weight_hh_l0"].shape[1],
            compares="members.0.likeness.mix.bias" in state,
            members=sum(name.endswith("out.bias") for name in state),
        )
        network.load_state_dict(state)
        return network


class EnsembleMember(nn.Module):
    """One Bi-LSTM of the ensemble. Its attributes' names are keys in saved models."""

    def __init__(self, width: int, hidden: int, compares: bool):
        super().__init__()
        self.own_embedding = _embedding(OWN_ROWS, OWN_WIDTH)
        self.shape_embedding = _embedding(SHAPES, OWN_WIDTH)
        self.length_embedding = _embedding(block_features.LENGTHS, WIDTH)
        self.clause_embedding = _embedding(block_features.CLAUSE_KINDS, WIDTH)
        self.token = nn.Linear(width + OWN_WIDTH, TOKEN_WIDTH)
        self.content = nn.Linear(block_features.EDGE * TOKEN_WIDTH + 2 * width + OWN_WIDTH, WIDTH)
        self.place = nn.Linear(4, WIDTH)
        self.likeness = NeighbourSimilarity(width) if compares else None
        self.dropout = nn.Dropout(DROPOUT)
        self.lstm = nn.LSTM(WIDTH, hidden, 2, batch_first=True, bidirectional=True, dropout=DROPOUT)
        self.out = nn.Linear(2 * hidden, 2 if compares else len(Label))

    def forward(self, blocks: EmbeddedBlocks) -> Tensor:
        """Return the logits of each block."""
        ids = blocks.ids
        own_sum = self.own_embedding(blocks.bag % OWN_ROWS).sum(2)
        own_bag = own_sum / (1 + (blocks.bag > 0).sum(2, keepdim=True)).sqrt()
        own_edge = self.own_embedding(blocks.edge % OWN_ROWS)
        forms = own_edge + self.shape_embedding(ids[..., block_features.EDGE_SHAPES])
        tokens = self.token(torch.cat([2 * blocks.edge_vectors, 3 * forms], -1))
        content = torch.cat([tokens.flatten(2), 4 * blocks.whole, 4 * blocks.lead, own_bag], -1)

        mixed = self.content(self.dropout(content))
        mixed = mixed + self.length_embedding(ids[..., block_features.LENGTH])
        if self.likeness and self.training:  # or it learns the documents by heart
            mixed = mixed * (torch.rand_like(mixed[:, :1, :1]) > CONTENT_DROPOUT)
        mixed = mixed + self.clause_embedding(ids[..., block_features.CLAUSE_KIND])
        mixed = mixed + self.place(_position_features(ids))
        if self.likeness:
            mixed = mixed + self.likeness(blocks, tokens)

        states, _ = self.lstm(self.dropout(gelu(mixed)))
        return self.out(self.dropout(states))


class NeighbourSimilarity(nn.Module):
    """Features of how similar each block is to its neighbours: in words, meaning and form.

    These carry over to any subject and language, where the words themselves do not.
    """

    def __init__(self, width: int):
        super().__init__()
        self.turn = nn.Linear(width, width)  # a learned projection of a block's meaning
        self.mix = nn.Linear(8 * (2 * NEIGHBOURS + 1) + 3 * len(RUN_LENGTHS) + 8, WIDTH)

    def forward(self, blocks: EmbeddedBlocks, tokens: Tensor) -> Tensor:
        """Return a vector for each block. `tokens` has the vectors of its edge tokens."""
        tfidf, lead_tfidf = _tfidf(blocks)
        common = 0.7 * blocks.whole.mean(1, keepdim=True)
        meaning = _normalize(blocks.whole - common)
        lead_meaning = _normalize(blocks.lead - common)
        projection = _normalize(self.turn(blocks.whole))
        opening = _normalize(tokens[:, :, :3].flatten(2))
        ending = _normalize(tokens[:, :, -2:].flatten(2))

        # Each is a similarity matrix, [batch, block, block].
        lexical = _dot_products(3 * tfidf, tfidf)
        semantic = _dot_products(3 * meaning, meaning)
        learned = _dot_products(3 * projection, projection)
        matrices = [
            lexical,
            semantic,
            learned,
            _dot_products(3 * lead_tfidf, tfidf),
            _dot_products(3 * lead_meaning, meaning),
            _dot_products(opening, opening),
            _dot_products(ending, ending),
            _same_clause(blocks.ids[..., block_features.CLAUSE]),
        ]

        positions = torch.arange(tokens.shape[1], device=tokens.device)
        offsets = positions - positions[:, None]  # how far each column is ahead of each row
        band = positions[:, None] + torch.arange(2 * NEIGHBOURS + 1, device=tokens.device)
        band = band.expand(tokens.shape[0], -1, -1)
        features = [pad(matrix, (NEIGHBOURS, NEIGHBOURS)).gather(2, band) for matrix in matrices]
        for matrix in (lexical, semantic, learned):
            features += [_cosine_across_gap(matrix, offsets, length) for length in RUN_LENGTHS]
        # The greatest and the mean similarity to all earlier blocks, and to all later ones.
        for side in ((offsets < 0).float(), (offsets > 0).float()):
            for matrix in (lexical, semantic):
                masked = matrix * side
                mean = masked.sum(2, keepdim=True) / (side.sum(1, keepdim=True) + 1)
                features += [masked.amax(2, keepdim=True), 2 * mean]
        return self.mix(torch.cat(features, -1))


def _tfidf(blocks: EmbeddedBlocks) -> tuple[Tensor, Tensor]:
    """Return hashed TF-IDF vectors of each block's bag, and of its first words.

    A word's fixed weight stands for its frequency, and the window's blocks are the documents.
    """
    bag = blocks.bag
    lead = block_features.LEAD
    zeros = blocks.whole.new_zeros(bag.shape[0], bag.shape[1], BUCKETS)
    terms = zeros.scatter(2, bag % BUCKETS, blocks.weights)
    lead_terms = zeros.scatter(2, bag[..., :lead] % BUCKETS, blocks.weights[..., :lead])
    document_frequency = terms.sign().sum(1, keepdim=True)
    idf = ((bag.shape[1] + 1) / (document_frequency + 0.5)).log()
    return _normalize(terms * idf), _normalize(lead_terms * idf)


def _dot_products(rows: Tensor, columns: Tensor) -> Tensor:
    """Return the dot product of each vector of `rows` with each of `columns`."""
    return rows @ columns.transpose(1, 2)


def _same_clause(clause: Tensor) -> Tensor:
    """Compare each two blocks' top-level clause: 1 if equal, -1 if not, 0 if either has none."""
    is_same = clause[:, :, None] == clause[:, None]
    both_numbered = (clause[:, :, None] * clause[:, None]).sign()
    return (2 * is_same - 1.0) * both_numbered


def _cosine_across_gap(similarity: Tensor, offsets: Tensor, length: int) -> Tensor:
    """Return the scaled cosine between the `length` blocks before each gap and those after it."""
    before = ((-length <= offsets) & (offsets < 0)).float()
    after = ((offsets >= 0) & (offsets < length)).float()
    left = before @ similarity
    right = after @ similarity
    norms = (left * before).sum(2, keepdim=True) * (right * after).sum(2, keepdim=True)
    return 3 * (left * after).sum(2, keepdim=True) / norms.clamp(min=1e-3).sqrt()


def _position_features(ids: Tensor) -> Tensor:
    """Return each block's distance from both ends, its relative position, and the block count."""
    position = torch.ones_like(ids[..., 0], dtype=torch.float).cumsum(1)
    count = position[:, -1:].expand_as(position)
    from_start = position.log() / 2
    from_end = (count - position + 1).log() / 2
    return torch.stack([from_start, from_end, 2 * position / count, count.log() - 3], -1) - 1


def _weighted_direction(weights: Tensor, vectors: Tensor) -> Tensor:
    """Return the normalized, weighted sum of each block's word vectors."""
    return _normalize((weights[..., None, :] @ vectors)[..., 0, :])


def _normalize(vectors: Tensor) -> Tensor:
    """Scale each vector to an L2 norm of one, leaving a zero vector as it is."""
    return vectors * ((vectors * vectors).sum(-1, keepdim=True) + 1e-9).rsqrt()


def _embedding(rows: int, width: int) -> nn.Embedding:
    """Return an embedding table that starts near zero."""
    table = nn.Embedding(rows, width)
    nn.init.normal_(table.weight, std=0.02)  # so that a word that training never met says nothing
    return table
