"""A vector for each passage, from any Hugging Face encoder on ONNX Runtime."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from tokenizers import Encoding

from segcli.core.types import Floats, Ints
from segcli.errors import SegError
from segcli.models.folder import NETWORK, TOKENIZER, read_config
from segcli.models.loading import folder_of, is_path
from segcli.models.runner import open_session
from segcli.models.subwords import Subwords
from segcli.models.topical import normalized
from segcli.segmenter import cpu_count

PROBE = "The appeal is allowed. O recurso foi provido. 驳回上诉。"


class Encoder:
    def __init__(self, name: str):
        folder = folder_of(name, purpose="cases")
        if (config := read_config(folder)).architecture != "embedding":
            raise SegError(f"{name}: not an encoder; give one that AutoModel loads")
        self.name = os.path.abspath(name) if is_path(name) else name
        self.session, self.size = open_session(folder / NETWORK), config.row_size
        self.subwords = Subwords.from_file(folder / TOKENIZER)

    def __call__(self, texts: list[str]) -> Floats:
        """Of unit length. A text that is too long for the encoder gets the mean of its windows."""
        found = self.subwords.truncating(self.size).encode_batch(texts)
        with ThreadPoolExecutor(cpu_count()) as pool:
            vectors = np.array(list(pool.map(self._vector, ([e, *e.overflowing] for e in found))))
        return normalized(vectors)

    def _vector(self, windows: list[Encoding]) -> Floats:
        rows = [2 * np.array([[window.ids]]) for window in windows]
        return np.sum([r.size * self.session.run(None, {"ids": r})[0][0, 0] for r in rows], axis=0)

    def signature(self) -> list[float]:
        """It tells this encoder from another, wherever its files are."""
        return self([PROBE])[0].round(5).tolist()

    def has(self, signature: list[float]) -> bool:
        own = self.signature()
        return len(own) == len(signature) and np.allclose(own, signature, atol=2e-4)


def scores(vectors: Floats, centre: Floats, edges: Ints, asked: Floats) -> tuple[Floats, Floats]:
    """A judgment's is the mean, over the query's passages, of the cosine with its nearest."""
    asked = centred(asked, centre).astype(np.float32)
    totals, best = np.zeros(len(edges) - 1), np.full(len(vectors), -1.0)
    for at in range(0, len(asked), 64):
        cosines = asked[at : at + 64] @ vectors.T
        totals += np.maximum.reduceat(cosines, edges[:-1], axis=1).sum(axis=0)
        best = np.maximum(best, cosines.max(axis=0))
    return totals / len(asked), best


def centred(vectors: Floats, centre: Floats) -> Floats:
    """All legal text is alike to an encoder, and what is left over tells it apart."""
    return normalized(vectors - centre)
