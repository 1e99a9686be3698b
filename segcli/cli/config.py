"""Defaults from a project's pyproject.toml and from the user's own file.

Anyone who can edit a repository can edit its file, so these set formatting and nothing else.
"""

import os
import re
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from platformdirs import user_config_path

from segcli.errors import OptionError, SegError, check_choice, check_range
from segcli.io import reading
from segcli.markup.languages import Markup
from segcli.pipeline.choosing import UnitChoice

CHOICES = {"unit": UnitChoice, "format": Literal["lines", "jsonl", "reflow"], "markup": Markup}
NUMBERS = {"max-length": ((int,), 1, float("inf")), "threshold": ((int, float), 0, 1)}
KEYS = *CHOICES, *NUMBERS, "abbreviations"


class Defaults(NamedTuple):
    values: dict[str, Any]  # by the names of Segmenter's options
    files: tuple[Path, ...]


def defaults(source: str) -> Defaults:
    """For one input: those of the nearest project above it, over the user's."""
    return _for_folder(Path(source).absolute().parent)


def abbreviations(source: str) -> tuple[str, ...]:
    """One a line; "#" starts a comment."""
    lines = "".join(reading.read(source)).splitlines()
    return tuple(filter(None, (line.partition("#")[0].strip() for line in lines)))


@cache
def _for_folder(folder: Path) -> Defaults:
    files = [user_config_path("seg", appauthor=False) / "config.toml"]
    for above in (folder := folder.resolve(), *folder.parents):
        if _table(above / "pyproject.toml") is not None:
            files.append(above / "pyproject.toml")
        if len(files) > 1 or os.path.exists(above / ".git"):
            break
    tables = {file: table for file in files if (table := _table(file))}
    return Defaults({k: v for table in tables.values() for k, v in table.items()}, tuple(tables))


@cache
def _table(file: Path) -> dict[str, Any] | None:
    if not os.path.isfile(file):
        return None
    text, is_project = "".join(reading.read(str(file))), file.name == "pyproject.toml"
    if is_project and not re.search(r"\bseg\b", text):
        return None  # another tool's mistake is no reason to stop
    import tomllib

    try:
        table: Any = tomllib.loads(text)
        table = table.get("tool", {}).get("seg", None if is_project else table)
        return table and dict(_checked(key, value, file) for key, value in table.items())
    except (tomllib.TOMLDecodeError, SegError, AttributeError, RecursionError) as error:
        cause = "[tool.seg] must be a table" if isinstance(error, AttributeError) else error
        raise OptionError(f"{file}: {cause}") from None


def _checked(key: str, value: Any, file: Path) -> tuple[str, Any]:
    if (key := key.replace("_", "-")) not in KEYS:
        raise OptionError(f"{key} cannot be set here, only {', '.join(KEYS)}")
    if key in CHOICES:
        return key, check_choice(key, value, CHOICES[key])
    if key in NUMBERS:
        kinds, least, most = NUMBERS[key]
        if type(value) not in kinds:
            raise OptionError(
                f"{key} must be a {'whole ' * (len(kinds) == 1)}number, not {value!r}"
            )
        return key.replace("-", "_"), check_range(key, value, least, most)
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        return key, tuple(value)
    path = file.parent / str(value)
    is_own = file.name != "pyproject.toml"
    if os.path.isfile(path) and (is_own or path.resolve().is_relative_to(file.parent)):
        return key, abbreviations(str(path))
    raise OptionError("abbreviations must be a list of words, or a file in the project")
