"""The files in a folder."""

import os
from collections.abc import Callable


def _raise(error: OSError) -> None:
    raise error


def files_in(folder: str, fail: Callable[[OSError], None] = _raise) -> list[str]:
    """At any depth, sorted by their names' code points. Hidden ones are passed over."""
    found = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [os.path.join(parent, name) for name in names if not name.startswith(".")]
    # A pipe would keep us waiting, but a broken link deserves its error.
    wanted = (path for path in found if os.path.isfile(path) or not os.path.exists(path))
    return sorted(wanted, key=lambda path: path.split(os.sep))
