"""Resolves a model's name to a local path, downloading it from the Hub if need be."""

import re
from pathlib import Path

from segcli.errors import OptionError, SegError
from segcli.models.folder import bundled, is_model_folder

ModelName = str | Path

HUB_ID = re.compile(r"(?P<owner>\w[\w.-]*)/[\w.-]+(?<!\.pt)(?<!\.onnx)(?P<revision>@[\w./-]*\w)?")


def locate(name: ModelName, weights: bool = True) -> Path:
    """Return the path of a bundled model, else of a local one, else of a Hub download.

    `./provision` is always the local one. Without `weights`, a download has only the tokenizer and
    the settings.
    """
    if name in bundled():
        return bundled()[str(name)]
    if Path(name).exists():
        return Path(name)
    hub_id = HUB_ID.fullmatch(name) if isinstance(name, str) else None
    if hub_id:
        if Path(hub_id["owner"]).is_dir() and not hub_id["revision"]:
            advice = f"for the Hub's model of that name, write {name}@main"
            raise SegError(f"{name}: no such model in the folder {hub_id['owner']}; {advice}")
        from segcli.models.hub import download

        return download(str(name), weights)
    choices = "a folder, a Hub id such as owner/name, or a name that seg models lists"
    raise SegError(f"{name}: no such model; give {choices}")


def locate_tokenizer(name: ModelName | None, source: Path) -> Path:
    """Return the path of the named tokenizer, or else the folder of the model at `source`."""
    if name is None:
        return source if source.is_dir() else source.parent
    if is_model_folder(source):
        raise OptionError("this model has its own tokenizer; leave out --tokenizer")
    return locate(name, weights=False)
