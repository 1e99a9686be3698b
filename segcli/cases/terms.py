"""What is searched for: words and phrases, as hashes.

An index holds these, so a change needs a new index format.
"""

import re
import unicodedata
import zlib
from functools import lru_cache

import numpy as np

from segcli.core.types import Ints

WORD = re.compile(r"[^\W_\u3040-\u9fff][^\W_\u3040-\u9fff]*+|[\u3040-\u9fff]")
STEM = 6  # letters; cutting there does as well as a stemmer, in any language
SKIPPED = 0  # a small word, which phrases pass over


def words(text: str) -> Ints:
    found = WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    hashes = np.fromiter(map(_hashed, found), np.int64, len(found))
    return hashes[hashes != SKIPPED]


@lru_cache(maxsize=2**18)
def _hashed(word: str) -> int:
    plain = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
    if plain in SMALL:
        return SKIPPED
    plain = plain.removesuffix("s") if len(plain) > 3 else plain
    return (
        zlib.crc32((plain[:STEM] if plain.isalpha() and plain < "\u3040" else plain).encode()) + 1
    )


def terms(words: Ints) -> Ints:
    """Each word, which is even, and each two in a row, which are odd."""
    return np.concatenate([2 * words, 2 * (words[:-1] * 0x2545F491 + words[1:]) + 1])


# Articles, prepositions and the like, unless they mean something in another of the languages.
SMALL = frozenset(
    """a an the of to in on at by for from with and or as is are was were be been has have had it
    its this that which he his she her they their we
    o os um uma de do da dos das em no na nos nas ao aos por pelo pela para com que e se foi
    le la les l un une du des d au aux en dans sur et ou qui qu est il elle
    der den dem ein eine einer und oder von vom zu zur zum im mit auf fur dass ist
    lo gli i di del della dell dei delle al alla all nel nella che el los las y""".split()  # noqa: SIM905
)
