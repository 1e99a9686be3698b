"""Write and read the index folder: `index.json`, and the arrays that docs/cases.md lists."""

import json
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from segcli.cases import lexical
from segcli.cases.dense import Encoder, centred
from segcli.cases.judgments import INDEX_MARK, Judgment
from segcli.cases.passages import Passage, split_passages, title_words
from segcli.core.labels import ROLES
from segcli.core.text import collapse_spaces
from segcli.errors import SegError, first_line
from segcli.files import atomic_folder, check_free

FORMAT = 1
HEADER = "index.json"
MATRICES = ["scores", "counts", "citations"]  # the sparse fields of a lexicon
CSR_PARTS = ["data", "indices", "indptr"]
MATRIX_ARRAYS = [f"{name}-{part}" for name in MATRICES for part in CSR_PARTS]
LEXICAL_ARRAYS = ["edges", "places", "text", "terms", *MATRIX_ARRAYS]
ARRAYS = [*LEXICAL_ARRAYS, "vectors", "centre"]


@dataclass(frozen=True)
class Index:
    """An index that has been read and checked. Its arrays are mapped from the disk."""

    header: dict[str, Any]
    arrays: dict[str, np.ndarray]
    lexicon: lexical.Lexicon

    def passage(self, number: int) -> tuple[str, str, int, int]:
        """Return a passage's text, its role, and its start and end in the judgment."""
        start, end, role, first, last = self.arrays["places"][number].tolist()
        return self.arrays["text"][first:last].tobytes().decode(), ROLES[role], start, end


def write(
    judgments: Iterable[Judgment],
    folder: Path,
    encoder: Encoder | None,
    force: bool,
    advance: Callable[[int], object] = int,
) -> tuple[int, int]:
    """Index judgments into a folder, and return the numbers of judgments and of passages.

    `advance` is called with 1 after each judgment, to show progress.
    """
    check_free(folder, force, INDEX_MARK, "an index")
    header, arrays = _build(judgments, encoder, advance)
    stored = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    header["sums"] = _checksums(stored)
    with atomic_folder(folder, _own_files(folder) if force else ()) as draft:
        for name, array in stored.items():
            np.save(draft / name, array, allow_pickle=False)
        (draft / HEADER).write_text(json.dumps(header) + "\n", "utf-8")
    return len(header["ids"]), len(arrays["places"])


def _own_files(folder: Path) -> list[str]:
    """List the files that seg wrote for the index in a folder."""
    try:
        has_vectors = bool(json.loads((folder / HEADER).read_bytes())["encoder"])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        has_vectors = False  # a damaged index vouches for none
    names = ARRAYS if has_vectors else LEXICAL_ARRAYS
    return [HEADER, *(f"{name}.npy" for name in names)]


def _build(
    judgments: Iterable[Judgment], encoder: Encoder | None, advance: Callable[[int], object]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the header and the arrays of an index, skipping judgments that have no text."""
    # Of each judgment:
    ids = []
    titles = []
    fingerprints = []
    edges = [0]
    # Of each passage:
    places = []
    words = []
    vectors = []
    text = bytearray()
    for judgment, passages in split_passages(judgments):
        texts = [
            collapse_spaces(judgment.text[passage.start : passage.end]) for passage in passages
        ]
        for passage, passage_text in zip(passages, texts, strict=True):
            first_byte = len(text)
            text += passage_text.encode()
            role = ROLES.index(passage.role)
            places.append((passage.start, passage.end, role, first_byte, len(text)))
            words.append(passage.words)
        if passages:
            ids.append(judgment.id)
            titles.append(title_words(judgment.text))
            fingerprints.append(fingerprint(passages))
            edges.append(len(places))
            if encoder:
                vectors.append(encoder(texts))
        advance(1)
    if not any(map(len, words)):
        raise SegError("there is no text to index; give a folder of text files, or JSONL")

    lexicon = lexical.build_lexicon(words, edges, titles)
    arrays = {"edges": edges, "places": places, "text": text, "terms": lexicon.terms}
    for name in MATRICES:
        matrix = getattr(lexicon, name)
        arrays |= {f"{name}-{part}": getattr(matrix, part) for part in CSR_PARTS}
    header: dict[str, Any] = {
        "format": FORMAT,
        "encoder": None,
        "ids": ids,
        "fingerprints": fingerprints,
    }
    if encoder:
        header["encoder"] = {"name": encoder.name, "signature": encoder.signature()}
        stacked = np.concatenate(vectors)
        centre = stacked.mean(axis=0)
        arrays |= {"vectors": centred(stacked, centre), "centre": centre}
    return header, arrays


def _checksums(arrays: dict[str, np.ndarray]) -> dict[str, int]:
    """Return the CRC-32 of each array."""
    return {name: zlib.crc32(array.data) for name, array in arrays.items()}


def fingerprint(passages: list[Passage]) -> int:
    """Return a hash of a judgment's words that its layout and encoding do not change."""
    return int(sum(passage.words.sum() for passage in passages))


def _is_list_of(value: Any, kind: type) -> bool:
    """Say whether a value is a list whose items all have exactly this type."""
    return isinstance(value, list) and all(type(item) is kind for item in value)


def _is_encoder(value: Any) -> bool:
    """Say whether a value describes an encoder as `write` does."""
    return (
        isinstance(value, dict)
        and isinstance(value.get("name"), str)
        and _is_list_of(value.get("signature"), float)
    )


def _check_header(header: dict[str, Any]) -> None:
    """Raise a ValueError that names the first key that is missing or has a wrong type."""
    encoder = header.get("encoder")
    is_valid = {
        "ids": _is_list_of(header.get("ids"), str),
        "fingerprints": _is_list_of(header.get("fingerprints"), int),
        "encoder": encoder is None or _is_encoder(encoder),
        "sums": isinstance(header.get("sums"), dict),
    }
    for key in is_valid:
        if key not in header or not is_valid[key]:
            raise ValueError(f"{HEADER} has no valid {key}")
    if len(header["ids"]) != len(header["fingerprints"]):
        raise ValueError(f"{HEADER} has unequal numbers of ids and fingerprints")


def _load_lexicon(arrays: dict[str, np.ndarray]) -> lexical.Lexicon:
    """Assemble the lexicon's sparse matrices from the stored arrays, and validate them."""
    judgments = len(arrays["edges"]) - 1
    passages = len(arrays["places"])
    terms = len(arrays["terms"])
    shapes = {
        "scores": (terms, judgments),
        "counts": (passages, terms),
        "citations": (judgments, judgments),
    }
    matrices = {}
    for name, shape in shapes.items():
        matrix = sparse.csr_array(tuple(arrays[f"{name}-{part}"] for part in CSR_PARTS), shape)
        matrix.check_format()  # scipy trusts the indices, and would write past its memory
        matrices[name] = matrix
    return lexical.Lexicon(arrays["terms"], **matrices)


def read(folder: Path) -> Index:
    """Open an index, or raise an error if it is missing, damaged or of a newer format."""
    if not (folder / HEADER).is_file():
        raise SegError(f"{folder}: not an index; make one: seg cases index CORPUS -o {folder}")
    try:
        header = json.loads((folder / HEADER).read_bytes())
        if not isinstance(header, dict) or type(header.get("format")) is not int:
            raise ValueError(f"{HEADER} has no valid format")
        version = header["format"]
        if version > FORMAT:
            raise SegError(f"{folder}: index format {version} is newer than this seg; upgrade seg")
        _check_header(header)
        names = ARRAYS if header["encoder"] else LEXICAL_ARRAYS
        arrays = {name: np.load(folder / f"{name}.npy", "r", allow_pickle=False) for name in names}
        if _checksums(arrays) != header["sums"] or len(arrays["edges"]) != len(header["ids"]) + 1:
            raise ValueError("its files have changed")
        return Index(header, arrays, _load_lexicon(arrays))
    except (OSError, ValueError, EOFError, LookupError, TypeError, RecursionError) as error:
        raise SegError(f"{folder}: damaged ({first_line(error)}); index the corpus again") from None
