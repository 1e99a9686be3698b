"""Fine-tuning from files or documents, for `segcli.finetune` and `seg finetune`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from segcli.data import sources
from segcli.data.loading import read_examples
from segcli.data.sources import FilePath, Sources
from segcli.errors import needs_extra
from segcli.models.folder import UnitName, check_place
from segcli.training.settings import FinetuneSettings

if TYPE_CHECKING:
    from segcli.training.finetune import FinetuneResult


def finetune(
    examples: Sources,
    output: FilePath,
    unit: UnitName | None = None,
    *,
    base: FilePath | None = None,
    tokenizer: FilePath | None = None,
    heading_level: int | None = None,
    encoding: str | None = None,
    progress: Callable[[int, int], object] = lambda step, steps: None,
    warn: Callable[[str], object] = sources.python_warning,
    **options: Any,
) -> "FinetuneResult":
    """Train a model on examples and write it to the folder `output`, as `seg finetune` does.

    `examples` are paths, or documents that are each a list of segments. Any other keywords, such as
    `epochs`, are fields of `FinetuneSettings`.
    """
    files, documents = sources.files_and_documents(examples)
    base = sources.model_name(base) if base else None
    tokenizer = sources.model_name(tokenizer) if tokenizer else None
    unit = sources.given_unit(unit, heading_level) or sources.examples_unit(base, files)
    own_tokenizer = sources.models_tokenizer(tokenizer, base, files)
    settings = FinetuneSettings(unit=unit, base=base, tokenizer=own_tokenizer, **options)
    check_place(Path(output), settings.force)
    found = list(read_examples(files, encoding, tokenizer, base, unit, heading_level, warn))
    found += sources.document_examples(documents, unit)

    # Only now, so that a mistake in the options or the examples does not wait for torch.
    with needs_extra("train", "fine-tuning"):
        from segcli.training.finetune import finetune as run
        from segcli.training.torch_state import preserved_torch_state

        with preserved_torch_state():
            return run(found, Path(output), settings, progress, warn)
