"""The one way from a model's name to a model."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TypeGuard

from segcli.errors import OptionError, SegError, needs_extra
from segcli.models import devices, sat
from segcli.models.folder import NETWORK, TOKENIZER, Purpose, bundled, is_model_folder, read_config
from segcli.models.runner import LARGE, Model, open_folder, open_trusted

Name = str | Path

HUB_ID = re.compile(r"(?P<owner>\w[\w.-]*)/[\w.-]+(?<!\.pt)(?P<revision>@[\w./-]*\w)?")


def locate(name: Name, weights: bool = True) -> Path:
    """A bundled model, else a path, else a Hub id. `./provision` is always the path."""
    if name in bundled():
        return bundled()[str(name)]
    if Path(name).exists():
        return Path(name)
    if isinstance(name, str) and (hub_id := HUB_ID.fullmatch(name)):
        if Path(hub_id["owner"]).is_dir() and not hub_id["revision"]:
            advice = f"for the Hub's model of that name, write {name}@main"
            raise SegError(f"{name}: no such model in the folder {hub_id['owner']}; {advice}")
        from segcli.models.hub import download

        return download(name, weights)
    choices = "a folder, a Hub id such as owner/name, or a name that seg models lists"
    raise SegError(f"{name}: no such model; give {choices}")


def is_path(name: object) -> TypeGuard[Name]:
    return isinstance(name, Name) and name not in bundled() and Path(name).exists()


def locate_tokenizer(name: Name | None, source: Path) -> Path:
    if name is None:
        return source if source.is_dir() else source.parent
    if is_model_folder(source):
        raise OptionError("this model has its own tokenizer; leave out --tokenizer")
    return locate(name, weights=False)


def folder_of(name: Name, tokenizer: Name | None = None, purpose: Purpose | None = None) -> Path:
    """The model folder for `name`. Another project's checkpoint is converted, once."""
    return _folder(locate(name), name, tokenizer, purpose)


def _folder(
    source: Path, name: Name, tokenizer: Name | None, purpose: Purpose | None = None
) -> Path:
    vocabulary = locate_tokenizer(tokenizer, source)
    if is_model_folder(source):
        return source
    if sat.settings(source):
        raise SegError(f"{name}: SaT's models can only be run, with -m")
    from segcli.models.cache import converted

    return converted(source, vocabulary, str(name), purpose)


@cache
def _open_bundled(name: str) -> Model:
    """Once for each process, so that a Segmenter costs little to make."""
    return open_trusted(folder := bundled()[name], read_config(folder))


def load(
    name: Name | Sequence[Name],
    tokenizer: Name | None = None,
    device: devices.Device = "auto",
    purpose: Purpose | None = None,
) -> Model:
    """Several vote on topics. `purpose` says what to make of a checkpoint that has no head."""
    if not isinstance(name, Name):
        if len(name) == 1:
            return load(name[0], tokenizer, device, purpose)
        from segcli.models.topical import voted

        models = [load(one, tokenizer, device, "topic") for one in name]
        if any(model.config.unit != "topic" for model in models):
            raise OptionError("only models of --unit topic can vote; give -m once")
        return voted(models)
    if name in bundled() and not tokenizer and device in ("auto", "cpu"):
        return _open_bundled(name)
    source = locate(name)
    if sat.settings(source):
        if device not in ("auto", "cpu"):
            raise OptionError("SaT's models run on the CPU; leave out --device")
        tokenizer = tokenizer or (None if (source / TOKENIZER).is_file() else sat.TOKENIZER)
        return sat.open_sat(source, locate_tokenizer(tokenizer, source), str(name))
    folder = _folder(source, name, tokenizer, purpose)
    if read_config(folder).quantized:
        if device not in ("auto", "cpu"):
            raise OptionError(f"a quantized model runs on the CPU; give {device} the original")
        return open_folder(folder)
    network = folder / NETWORK
    chosen = devices.choose(device, network.is_file() and network.stat().st_size > LARGE)
    if chosen == "cpu":
        return open_folder(folder)
    with needs_extra("train", f"--device {device}"):
        from segcli.models.networks.loading import load_trainable

        return load_trainable(name, tokenizer, purpose=purpose).on(chosen).model()
