"""The one way to write a file or a folder: whole, or not at all."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from segcli.errors import SegError


def _beside(path: Path) -> Path:
    return path.with_name(f".seg-{os.urandom(6).hex()}.tmp")


def _copy_owner(path: Path, draft: Path) -> None:
    """So that a run as root, as in a container, does not take a file from its user."""
    status = path.stat()
    with suppress(OSError, AttributeError):  # only root may, and Windows cannot
        os.chown(draft, status.st_uid, status.st_gid)


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Replaces `path` when the block ends well. Its mode stays, and so does a link to it."""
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
                _copy_owner(path, draft)
                shutil.copymode(path, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_free(path: Path, force: bool = False, mark: str = "", kind: str = "empty") -> None:
    """Refuses a place where a new folder would replace something, before any work is done.

    With `force`, one of the same `kind` may go, which has the file `mark`.
    """
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return
    if not (mark and (path / mark).is_file()):
        raise SegError(f"{path} exists and is not {kind}; give -o a new folder")
    if not force:
        raise SegError(f"{path} exists; add --force to replace it")


def rewrite(path: Path, old: bytes, new: bytes) -> None:
    """Unless an editor has saved the file since it was read."""
    with atomic_file(path) as stream:
        if path.read_bytes() != old:
            raise SegError("it changed while seg was at work; run seg again")
        stream.write(new)


@contextmanager
def atomic_folder(path: Path, replace: Collection[str] = ()) -> Iterator[Path]:
    """A draft that becomes `path` when the block ends well.

    A folder that is there already is an error, unless it is empty or `replace` names files of
    ours in it. Those go, and any others move to the new folder.
    """
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft, old = _beside(path), _beside(path)
    draft.mkdir()
    try:
        yield draft
        if replace and path.exists():
            path.rename(old)
        draft.rename(path)
    except OSError as error:
        cause = error.strerror or "cannot write it; is the disk full?"
        raise OSError(error.errno, cause, error.filename or str(path)) from None
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        shutil.rmtree(draft, ignore_errors=True)
    if old.exists():
        for entry in list(old.iterdir()):
            if entry.name not in replace and not (path / entry.name).exists():
                entry.rename(path / entry.name)
        shutil.rmtree(old)
