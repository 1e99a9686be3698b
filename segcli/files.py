"""The one way to write a file or a folder: whole, or not at all."""

import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import BinaryIO

from segcli.errors import SegError

_COMPRESSED = re.compile(r"(?i)\.(xz|gz)\Z")


def compression(name: str) -> ModuleType | None:
    """Return the library that a file's extension says it is compressed with, if any."""
    found = _COMPRESSED.search(name)
    return import_module({"xz": "lzma", "gz": "gzip"}[found[1].lower()]) if found else None


def uncompressed_name(name: str) -> str:
    """Return a file's name without the extension of its compression."""
    return _COMPRESSED.sub("", name)


def digest(path: Path) -> bytes:
    """Return the SHA-256 digest of a file."""
    import hashlib  # it loads OpenSSL, which most runs do without

    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def _beside(path: Path) -> Path:
    return path.with_name(f".seg-{os.urandom(6).hex()}.tmp")


def _copy_access(path: Path, draft: Path) -> None:
    """Give a draft the mode and the owner of what it replaces, even in a run as root."""
    status = path.stat()
    with suppress(OSError, AttributeError):  # only root may, and Windows cannot
        os.chown(draft, status.st_uid, status.st_gid)
    shutil.copymode(path, draft)


@contextmanager
def atomic_file(path: Path, expected: bytes | None = None) -> Iterator[BinaryIO]:
    """Replace `path` when the block ends well. Its mode stays, and so does a link to it.

    `expected` is its digest when it was read, so that an edit saved since then is not lost.
    """
    # A pipe or a device cannot be replaced, and /dev/stdout may stand for a file to append to.
    if path.exists() and (not path.is_file() or str(path.parent) in ("/dev", "/dev/fd")):
        with path.open("ab") as stream:
            yield stream
        return
    path = Path(os.path.realpath(path))
    draft = _beside(path)
    try:
        with draft.open("xb") as stream:
            if path.exists():
                path.open("ab").close()  # a read-only file is refused, as a shell would
                _copy_access(path, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if expected and digest(path) != expected:
            raise SegError(f"{path} changed while seg was at work; run seg again")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_free(path: Path, force: bool = False, mark: str = "", kind: str = "empty") -> None:
    """Refuse a place where a new folder would replace something, before any work is done.

    With `force`, one of the same `kind` may go, which has the file `mark`.
    """
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return
    if not (mark and (path / mark).is_file()):
        raise SegError(f"{path} exists and is not {kind}; give -o a new folder")
    if not force:
        raise SegError(f"{path} exists; add --force to replace it")


@contextmanager
def atomic_folder(path: Path, replace: Collection[str] = ()) -> Iterator[Path]:
    """Yield a draft that becomes `path` when the block ends well.

    A folder that is there already is an error, unless it is empty or `replace` names the files
    that seg wrote in it. Those go, any others move to the new folder, and its mode stays.
    """
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft, old = _beside(path), _beside(path)
    draft.mkdir()
    try:
        if path.exists():
            _copy_access(path, draft)
        yield draft
        if replace and path.exists():
            _inherit(path, draft, replace)
            path.rename(old)
        elif path.exists():
            path.rmdir()  # Windows cannot rename onto a folder, even an empty one
        draft.rename(path)
    except OSError as error:
        cause = error.strerror or "cannot write it; is the disk full?"
        raise OSError(error.errno, cause, error.filename or str(path)) from None
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        elif old.exists():
            _keep_others(old, path, replace)
        shutil.rmtree(draft, ignore_errors=True)


def _inherit(folder: Path, draft: Path, replace: Collection[str]) -> None:
    """Give each new file the mode of the one that it replaces, which must be seg's own."""
    for entry in draft.iterdir():
        twin = folder / entry.name
        if os.path.lexists(twin) and entry.name not in replace:
            raise SegError(f"seg did not write {twin}, and needs that name; move it and run again")
        if twin.exists():
            _copy_access(twin, entry)


def _keep_others(old: Path, folder: Path, replace: Collection[str]) -> None:
    """Move the user's own files into the new folder, and delete the old one."""
    for entry in list(old.iterdir()):
        if entry.name not in replace:
            entry.rename(folder / entry.name)
    shutil.rmtree(old)
