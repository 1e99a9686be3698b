"""Score the bundled classifier on the development files: python -m recipes.hyphen.score CORPUS."""

import sys
from collections import Counter
from pathlib import Path

from recipes.hyphen.data import breaks, word_counts
from segcli.legal.hyphen_model import has_own_hyphen


def main() -> None:
    """Print the share of breaks that are right, counting a word as often as it occurs."""
    for language, words in word_counts(Path(sys.argv[1]), "dev").items():
        right: Counter[bool] = Counter()
        total: Counter[bool] = Counter()
        for word, count in words.items():
            for head, tail, is_own in breaks(word):
                total[is_own] += count
                right[is_own] += count * (has_own_hyphen(head, tail, language) == is_own)
        kept = right[True] / total[True]
        dropped = right[False] / total[False]
        print(f"{language}: kept {kept:.4f} of {total[True]}, dropped {dropped:.4f}")


if __name__ == "__main__":
    main()
