"""The index folder: `index.json`, and arrays in numpy's format. docs/cases.md lists them."""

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
from segcli.cases.passages import Passage, cut, title
from segcli.core.labels import ROLES
from segcli.core.text import collapse_spaces
from segcli.errors import SegError, first_line
from segcli.files import atomic_folder, check_free

FORMAT, HEADER = 1, "index.json"
MATRICES = [
    f"{name}-{part}"
    for name in lexical.Lexicon._fields[1:]
    for part in ("data", "indices", "indptr")
]
ARRAYS = ["edges", "places", "text", "terms", *MATRICES, "vectors", "centre"]


@dataclass(frozen=True)
class Index:
    header: dict[str, Any]
    arrays: dict[str, np.ndarray]
    lexicon: lexical.Lexicon

    def passage(self, number: int) -> tuple[str, str, int, int]:
        """Its text, its role, and its offsets in the judgment."""
        start, end, role, first, last = self.arrays["places"][number].tolist()
        return self.arrays["text"][first:last].tobytes().decode(), ROLES[role], start, end


def write(
    judgments: Iterable[Judgment],
    folder: Path,
    encoder: Encoder | None,
    force: bool,
    count: Callable[[int], object] = int,
) -> tuple[int, int]:
    """Says how many judgments and passages it took. `count` hears of each judgment."""
    check_free(folder, force, INDEX_MARK, "an index")
    header, arrays = _built(judgments, encoder, count)
    stored = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    header["sums"] = _sums(stored)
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
    names = ARRAYS if has_vectors else ARRAYS[:-2]
    return [HEADER, *(f"{name}.npy" for name in names)]


def _built(
    judgments: Iterable[Judgment], encoder: Encoder | None, count: Callable[[int], object]
) -> tuple[dict[str, Any], dict[str, Any]]:
    ids, titles, fingerprints, edges = [], [], [], [0]  # of each judgment
    places, words, vectors, text = [], [], [], bytearray()  # of each passage
    for judgment, passages in cut(judgments):
        texts = [
            collapse_spaces(judgment.text[passage.start : passage.end]) for passage in passages
        ]
        for (start, end, role, own), shown in zip(passages, texts, strict=True):
            first = len(text)
            text += shown.encode()
            places.append((start, end, ROLES.index(role), first, len(text)))
            words.append(own)
        if passages:
            ids.append(judgment.id)
            titles.append(title(judgment.text))
            fingerprints.append(fingerprint(passages))
            edges.append(len(places))
            vectors += [encoder(texts)] if encoder else []
        count(1)
    if not any(map(len, words)):
        raise SegError("there is no text to index; give a folder of text files, or JSONL")

    lexicon = lexical.built(words, edges, titles)
    arrays = {"edges": edges, "places": places, "text": text, "terms": lexicon.terms}
    parts = (
        part for matrix in lexicon[1:] for part in (matrix.data, matrix.indices, matrix.indptr)
    )
    arrays |= dict(zip(MATRICES, parts, strict=True))
    header: dict[str, Any] = {"format": FORMAT, "encoder": None}
    header |= {"ids": ids, "fingerprints": fingerprints}
    if encoder:
        header["encoder"] = {"name": encoder.name, "signature": encoder.signature()}
        centre = (stacked := np.concatenate(vectors)).mean(axis=0)
        arrays |= {"vectors": centred(stacked, centre), "centre": centre}
    return header, arrays


def _sums(arrays: dict[str, np.ndarray]) -> dict[str, int]:
    return {name: zlib.crc32(array.data) for name, array in arrays.items()}


def fingerprint(passages: list[Passage]) -> int:
    """Of a judgment's words, however it was saved."""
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


def read(folder: Path) -> Index:
    if not (folder / HEADER).is_file():
        raise SegError(f"{folder}: not an index; make one: seg cases index CORPUS -o {folder}")
    try:
        header = json.loads((folder / HEADER).read_bytes())
        if not isinstance(header, dict) or type(header.get("format")) is not int:
            raise ValueError(f"{HEADER} has no valid format")
        if (version := header["format"]) > FORMAT:
            raise SegError(f"{folder}: index format {version} is newer than this seg; upgrade seg")
        _check_header(header)
        names = ARRAYS if header["encoder"] else ARRAYS[:-2]
        arrays = {name: np.load(folder / f"{name}.npy", "r", allow_pickle=False) for name in names}
        sizes = len(header["ids"]), len(arrays["places"])
        if _sums(arrays) != header["sums"] or len(arrays["edges"]) != sizes[0] + 1:
            raise ValueError("its files have changed")
        parts = [arrays[name] for name in MATRICES]
        count = len(arrays["terms"])
        shapes = (count, sizes[0]), (sizes[1], count), (sizes[0], sizes[0])
        matrices = [
            sparse.csr_array(tuple(parts[3 * n : 3 * n + 3]), shape)
            for n, shape in enumerate(shapes)
        ]
        for matrix in matrices:  # scipy trusts their indices, and would write past its memory
            matrix.check_format()
        return Index(header, arrays, lexical.Lexicon(arrays["terms"], *matrices))
    except (OSError, ValueError, EOFError, LookupError, TypeError, RecursionError) as error:
        raise SegError(f"{folder}: damaged ({first_line(error)}); index the corpus again") from None
