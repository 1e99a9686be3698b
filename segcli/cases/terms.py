"""Turn text into search terms: hashes of stemmed words and of word bigrams.

An index holds these, so a change needs a new index format.
"""

import re
import unicodedata
import zlib
from functools import lru_cache

import numpy as np

from segcli.core.types import Ints

WORD = re.compile(r"[^\W_\u3040-\u9fff][^\W_\u3040-\u9fff]*+|[\u3040-\u9fff]")
STEM_LENGTH = 6  # letters; cutting there does as well as a stemmer, in any language
STOP_HASH = 0  # the hash of a stop word, which bigrams pass over


def hash_words(text: str) -> Ints:
    """Return the hash of each word of a text that is not a stop word."""
    found = WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    hashes = np.fromiter(map(_hash_word, found), np.int64, len(found))
    return hashes[hashes != STOP_HASH]


@lru_cache(maxsize=2**18)
def _hash_word(word: str) -> int:
    """Hash a word without its accents, its plural "s" and any letters past the stem."""
    plain = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
    if plain in STOP_WORDS:
        return STOP_HASH
    plain = plain.removesuffix("s") if len(plain) > 3 else plain
    if plain.isalpha() and plain < "\u3040":  # not a number, and not Chinese or Japanese
        plain = plain[:STEM_LENGTH]
    return zlib.crc32(plain.encode()) + 1


def terms(words: Ints) -> Ints:
    """Return an even number for each hashed word, and an odd one for each bigram."""
    return np.concatenate([2 * words, 2 * (words[:-1] * 0x2545F491 + words[1:]) + 1])


# Articles, prepositions and the like, unless they mean something in another of the languages.
STOP_WORDS = frozenset(
    """a an the of to in on at by for from with and or as is are was were be been has have had it
    its this that which he his she her they their we
    o os um uma de do da dos das em no na nos nas ao aos por pelo pela para com que e se foi
    le la les l un une du des d au aux en dans sur et ou qui qu est il elle
    der den dem ein eine einer und oder von vom zu zur zum im mit auf fur dass ist
    lo gli i di del della dell dei delle al alla all nel nella che el los las y""".split()  # noqa: SIM905
)
