"""Models from the Hugging Face Hub."""

from pathlib import Path

from segcli.errors import SegError, first_line
from segcli.models import sat
from segcli.models.folder import CONFIG, NETWORK, is_model_folder

# Data only: no code of the repository's is fetched, let alone run.
TOKENIZER_FILES = ["tokenizer*", "special_tokens_map.json", "added_tokens.json", "vocab.*"]
TOKENIZER_FILES += ["merges.txt", "*.model", "config.json"]
SENTENCE_FILES = ["sentence_bert_config.json", "1_Pooling/config.json"]
SAFE_WEIGHTS, PICKLED_WEIGHTS = "model*.safetensors*", "pytorch_model*.bin*"


def download(repository: str, weights: bool = True) -> Path:
    """The library keeps its own cache, and answers from it when the Hub is out of reach."""

    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import disable_progress_bars

    def fetch(*patterns: str) -> Path:
        return Path(snapshot_download(repository, allow_patterns=[*TOKENIZER_FILES, *patterns]))

    disable_progress_bars()
    try:
        folder = fetch(CONFIG, *SENTENCE_FILES)
        if not weights:
            return folder
        if is_model_folder(folder):
            return fetch(NETWORK, SAFE_WEIGHTS)
        best, other = sat.NETWORKS if sat.settings(folder) else (SAFE_WEIGHTS, PICKLED_WEIGHTS)
        return folder if any(fetch(best).glob(best)) else fetch(other)
    except Exception as error:  # its own errors, and those of its HTTP client
        cause = first_line(error)
        raise SegError(
            f"{repository}: not a folder, and not to be had from the Hub: {cause}"
        ) from None
