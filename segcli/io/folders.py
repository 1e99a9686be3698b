"""Lists the files in a folder, without those that are hidden, ignored or linked from outside."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from segcli.errors import OptionError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class _Rules(NamedTuple):
    """The lines of one .gitignore file, and the folder that they count from."""

    folder: Path
    spec: "GitIgnoreSpec"


def _raise(error: OSError) -> None:
    raise error


def files_in(
    folder: str,
    warn: Callable[[str], object],
    on_error: Callable[[OSError], None] = _raise,
    exclude: Iterable[str] = (),
) -> list[str]:
    """List the files at any depth, sorted by the code points of their names."""
    root = Path(folder).resolve()
    excluded = _exclusions(root, list(exclude))
    inherited = {root: _rules_above(root)}
    found, skipped = [], 0
    for parent, folders, names in os.walk(folder, onerror=on_error):
        place = root / os.path.relpath(parent, folder)
        rules = inherited.pop(place) + _read_rules(place, place / ".gitignore")
        entries = [f"{name}/" for name in folders] + names
        visible = [e for e in entries if e[0] != "." and not _matches(excluded, place, e)]
        kept = [e for e in visible if not (_matches(rules, place, e) or _leaves(root, place, e))]
        skipped += len(visible) - len(kept)
        folders[:] = [entry[:-1] for entry in kept if entry.endswith("/")]
        inherited |= {place / name: rules for name in folders}
        found += [os.path.join(parent, entry) for entry in kept if not entry.endswith("/")]
    if skipped:
        warn(f"{folder}: passed over {skipped} that git ignores or that link out of the folder")
    # A pipe would keep us waiting, but a broken link deserves its error.
    wanted = (path for path in found if os.path.isfile(path) or not os.path.exists(path))
    return sorted(wanted, key=lambda path: path.split(os.sep))


def _leaves(root: Path, folder: Path, entry: str) -> bool:
    """Tell whether an entry is a link to somewhere outside `root`."""
    path = os.path.join(folder, entry.removesuffix("/"))
    return os.path.islink(path) and not Path(os.path.realpath(path)).is_relative_to(root)


def _matches(rules: list[_Rules], folder: Path, entry: str) -> bool:
    """Tell whether an entry is ignored. As in git, the nearest rules that name it decide."""
    for base, spec in reversed(rules):
        path = "/".join([*folder.relative_to(base).parts, entry])
        verdict = spec.check_file(path).include
        if verdict is not None:
            return verdict
    return False


def _rules_above(root: Path) -> list[_Rules]:
    """Collect the rules that the repository around `root` has for it."""
    places = [root, *root.parents]
    top = next((place for place in places if os.path.exists(place / ".git")), None)
    if top is None:
        return []
    settings = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"))
    rules = _read_rules(top, settings / "git/ignore") + _read_rules(top, top / ".git/info/exclude")
    for place in reversed(places[1 : places.index(top) + 1]):
        rules += _read_rules(place, place / ".gitignore")
    # A folder that is named is wanted, even if git ignores it as a whole.
    return [] if root != top and _matches(rules, root.parent, f"{root.name}/") else rules


def _read_rules(folder: Path, file: Path) -> list[_Rules]:
    if not os.path.isfile(file):
        return []
    lines = file.read_text("utf-8-sig", "surrogateescape").splitlines()
    return [_Rules(folder, _spec(filter(_is_pattern, lines)))]  # git too skips a bad line


def _exclusions(root: Path, patterns: list[str]) -> list[_Rules]:
    for pattern in patterns:
        if not _is_pattern(pattern):
            raise OptionError(f"--exclude takes a line of .gitignore, not {pattern!r}")
    return [_Rules(root, _spec(patterns))] if patterns else []


def _is_pattern(line: str) -> bool:
    try:
        _spec([line])
    except (ValueError, re.error):
        return False
    return True


def _spec(lines: Iterable[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # only a folder with rules needs it

    return GitIgnoreSpec.from_lines(lines)
