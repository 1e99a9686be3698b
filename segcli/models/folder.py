"""The model folder: `seg.json`, which says how to run `model.onnx`."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from segcli.core.pooling import Pooling
from segcli.errors import SegError

Unit = Literal["provision"]

FORMAT = 1
CONFIG, NETWORK = "seg.json", "model.onnx"
BUNDLED = Path(__file__).parent / "bundled"


@dataclass(frozen=True)
class Config:
    unit: Unit = "provision"
    architecture: str = "lstm"
    window: int = 512
    shift: int | float = 0.9375
    pooling: Pooling = "gaussian"
    threshold: float = 0.5


def find(name: str | Path) -> Path:
    """A bundled model by its name, or a folder. `./provision` is always the folder."""
    bundled = sorted(path.parent.name for path in BUNDLED.glob(f"*/{CONFIG}"))
    if name in bundled:
        return BUNDLED / name
    if Path(name, CONFIG).is_file():
        return Path(name)
    raise SegError(f"{name}: not a model; give a folder with {CONFIG} or {' or '.join(bundled)}")


def read_config(folder: Path) -> Config:
    try:
        fields = json.loads((folder / CONFIG).read_bytes())
        if (version := fields.pop("format")) > FORMAT:
            raise SegError(f"{folder}: model format {version} is newer than this seg; upgrade seg")
        return Config(**fields)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise SegError(f"{folder / CONFIG}: damaged ({error}); copy the model again") from None


def write_config(folder: Path, config: Config) -> None:
    fields = {"format": FORMAT, **asdict(config)}
    (folder / CONFIG).write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")
