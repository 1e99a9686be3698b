"""Breaks the words of a corpus as the end of a line would."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from recipes import corpus
from segcli.legal.languages import LANGUAGES

SOURCES = "provision/clean", "sentence/general", "sentence/legal", "role/human"
MOST_CHARACTERS = 5_000_000  # of a file, so that no publisher outweighs the rest

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_VOWEL = "[aeiouyáàâãäéèêëíìîïóòôõöúùûü]"
_ONSET = rf"(?:sch|[bcfgp][lr]|[dtv]r|[clnpst]h|(?!{_VOWEL})\w)"
_SYLLABLE = re.compile(rf"{_ONSET}{_VOWEL}")


def word_counts(folder: Path, split: str) -> dict[str, Counter[str]]:
    """Count the words of each language, in lower case, in the files of a split."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for source in SOURCES:
        for language in LANGUAGES:
            for records in corpus.read(folder, f"{source}/{language}-*.{split}.*", needed=False):
                text = " ".join(record["text"] for record in records)[:MOST_CHARACTERS]
                for token, count in Counter(text.split()).items():
                    for word in _WORD.findall(normalize("NFC", token.lower())):
                        counts[language][word] += count
    return counts


def breaks(word: str) -> Iterator[tuple[str, str, bool]]:
    """Yield the halves of each way to break a word, and whether the hyphen is the word's own."""
    for hyphen in re.finditer("-", word):
        yield word[: hyphen.start()], word[hyphen.end() :], True
    for syllable in _SYLLABLE.finditer(word):
        head = word[: syllable.start()]
        last_part = head.rpartition("-")[2]
        if len(last_part) > 1 and re.search(_VOWEL, last_part):
            yield head, word[syllable.start() :], False
