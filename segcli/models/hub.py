"""Downloads models from the Hugging Face Hub."""

from pathlib import Path

from segcli.errors import SegError, first_line
from segcli.models import sat
from segcli.models.folder import CONFIG, NETWORK, is_model_folder

# Data only: no code of the repository's is fetched, let alone run.
TOKENIZER_FILES = [
    "tokenizer*",
    "special_tokens_map.json",
    "added_tokens.json",
    "vocab.*",
    "merges.txt",
    "*.model",
    "config.json",
]
SENTENCE_FILES = ["sentence_bert_config.json", "1_Pooling/config.json"]
SAFE_WEIGHTS = "model*.safetensors*"
PICKLED_WEIGHTS = "pytorch_model*.bin*"


def download(name: str, weights: bool = True) -> Path:
    """Return the local folder of `owner/name` or `owner/name@revision`.

    The library keeps its own cache, and answers from it when the Hub is out of reach.
    """
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import GatedRepoError, RepositoryNotFoundError
    from huggingface_hub.utils import disable_progress_bars

    repository, _, revision = name.partition("@")

    def fetch(*patterns: str) -> Path:
        """Download the tokenizer's files and those that match, and return their folder."""
        files = [*TOKENIZER_FILES, *patterns]
        return Path(snapshot_download(repository, revision=revision or None, allow_patterns=files))

    disable_progress_bars()
    try:
        folder = fetch(CONFIG, *SENTENCE_FILES)
        if not weights:
            return folder
        if is_model_folder(folder):
            return fetch(NETWORK, SAFE_WEIGHTS)
        preferred, fallback = (
            sat.NETWORKS if sat.is_sat(folder) else (SAFE_WEIGHTS, PICKLED_WEIGHTS)
        )
        if any(fetch(preferred).glob(preferred)):
            return folder
        return fetch(fallback)
    except GatedRepoError:
        advice = "ask for access on its Hub page, then log in with: hf auth login"
        raise SegError(f"{name}: a gated model; {advice}") from None
    except RepositoryNotFoundError:
        advice = "if it is private, log in with: hf auth login"
        raise SegError(f"{name}: not a folder, and not found on the Hub; {advice}") from None
    except Exception as error:  # its own errors, and those of its HTTP client
        cause = first_line(error)
        raise SegError(f"{name}: not a folder, and not to be had from the Hub: {cause}") from None
