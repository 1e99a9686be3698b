"""Score the bundled classifier on the development files: python -m recipes.hyphen.score CORPUS."""

import sys
from collections import Counter
from pathlib import Path

from recipes.hyphen.data import breaks, word_counts
from segcli.legal.hyphen_model import own_hyphen_logit
from segcli.legal.hyphens import LIKELY_LOGIT, SURE_LOGIT


def accuracy(words: Counter[str], language: str, threshold: float) -> tuple[float, float]:
    """Return the shares of own hyphens kept and of others dropped, by occurrence."""
    right: Counter[bool] = Counter()
    total: Counter[bool] = Counter()
    for word, count in words.items():
        for head, tail, is_own in breaks(word):
            is_kept = own_hyphen_logit(head, tail, language) > threshold
            total[is_own] += count
            right[is_own] += count * (is_kept == is_own)
    return right[True] / total[True], right[False] / total[False]


def main() -> None:
    """Print the accuracy in each language, at both thresholds."""
    for language, words in word_counts(Path(sys.argv[1]), "dev").items():
        for threshold in SURE_LOGIT, LIKELY_LOGIT:
            kept, dropped = accuracy(words, language, threshold)
            print(f"{language} at {threshold}: kept {kept:.3f}, dropped {dropped:.3f}")


if __name__ == "__main__":
    main()
