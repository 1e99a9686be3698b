"""Other projects' checkpoints as model folders, kept under the hash of their content."""

import hashlib
from dataclasses import replace
from pathlib import Path

from platformdirs import user_cache_path

from segcli.errors import SegError, needs_extra
from segcli.files import atomic_folder
from segcli.models.folder import CONFIG, ENCODER_CONFIG, Purpose, is_model_folder
from segcli.models.hub import PICKLED_WEIGHTS, SAFE_WEIGHTS, SENTENCE_FILES, TOKENIZER_FILES

CONVERTER = b"2"  # a new value makes every checkpoint convert again


def root() -> Path:
    return user_cache_path("seg", appauthor=False) / "models"


def cached() -> list[Path]:
    return sorted(path.parent for path in root().glob(f"[!.]*/{CONFIG}"))


def converted(source: Path, vocabulary: Path, origin: str, purpose: Purpose | None) -> Path:
    files = _files(source, [ENCODER_CONFIG, SAFE_WEIGHTS, PICKLED_WEIGHTS, "*.pt", *SENTENCE_FILES])
    if not files:
        raise SegError(f"{origin}: not a model: it has no {CONFIG}, {ENCODER_CONFIG} or .pt file")
    try:
        folder = root() / _digest(files + _files(vocabulary, TOKENIZER_FILES), purpose)
        if not is_model_folder(folder):
            _convert(source, vocabulary, origin, purpose, folder)
    except SegError as error:  # by the name that the user knows, not the Hub's cache
        raise SegError(str(error).replace(str(source), origin)) from None
    except OSError as error:
        advice = "give XDG_CACHE_HOME a folder with room to write"
        raise SegError(f"cannot convert {origin} into {root()}: {error}; {advice}") from None
    return folder


def _files(path: Path, patterns: list[str]) -> list[Path]:
    if path.is_file():
        return [path]
    return sorted({file for pattern in patterns for file in path.glob(pattern) if file.is_file()})


def _digest(files: list[Path], purpose: Purpose | None) -> str:
    digest = hashlib.sha256(CONVERTER + str(purpose).encode() * (purpose in ("topic", "cases")))
    for file in files:
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:24]


def _convert(
    source: Path, vocabulary: Path, origin: str, purpose: Purpose | None, folder: Path
) -> None:
    with needs_extra("train", f"converting {origin}, once,"):
        from segcli.models.networks.foreign import read_checkpoint

        trainable = read_checkpoint(source, vocabulary, purpose=purpose)
    trainable.config = replace(trainable.config, origin=origin)
    try:
        with atomic_folder(folder) as draft:
            trainable.save(draft, for_training=False)
    except OSError:
        if not is_model_folder(folder):  # else a parallel run got there first, with the same
            raise
