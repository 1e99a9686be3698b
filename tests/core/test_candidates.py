import unicodedata
from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from segcli.core import layout
from segcli.core.candidates import select_candidates, stream_candidates
from segcli.core.pause import PAUSE
from segcli.core.streams import tokenize_joined, tokenize_stream
from segcli.core.tokens import concatenate, tokenize

BITS = 16
sized = partial(tokenize, word_bits=BITS, with_sizes=True)


def candidates(text):
    return select_candidates(sized(text), BITS).tokens


def first_words(text):
    tokens = sized(text)
    return [text[tokens.starts[r] : tokens.ends[r]] for r in select_candidates(tokens, BITS).rows]


def measures(text, word):
    found = candidates(text)
    rows = [row for row, start in enumerate(found.starts) if text.startswith(word, start)]
    return (found.ids[rows, -layout.FEATURES :] - 2**BITS) % layout.BUCKETS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("as metas, que são\nduas", ["as", "duas"]),
        ("são metas: plantar e b) colher", ["são", "plantar", "b", "colher"]),
        ("fica a horta.Art. 2 vale", ["fica", "Art", "2", "vale"]),
        ("o prazo de 1.500 dias-multa", ["o", "1", "dias"]),
    ],
)
def test_only_places_that_can_be_cuts_are_candidates(text, expected):
    assert first_words(text) == expected


def test_a_running_footer_is_seen_to_recur_at_the_bottom_of_its_pages():
    words = ["hives", "ferries", "fares", "gardens"]
    text = "\f".join(f"On {word}.\nMore on {word}.\nPage {9 + n}\n" for n, word in enumerate(words))
    *_, repeats, since_top, until_bottom = measures(text, "Page")[1]
    assert (since_top, until_bottom) == (2, 0)
    assert repeats > measures(text, "More")[1][4]


def test_line_ends_and_accents_change_no_id(bill):
    other = unicodedata.normalize("NFD", bill).replace("\n", "\r\n")
    assert np.array_equal(candidates(other).ids, candidates(bill).ids)


@pytest.mark.parametrize("size", [999, 20_000])
def test_a_stream_gives_what_the_whole_text_gives(bill, size):
    text = "\f".join([bill] * 50) + " ".join(bill.split()) * 40 + bill * 30
    chunks = [part for at in range(0, len(text), size) for part in (text[at : at + size], PAUSE)]
    pieces = [p for p in stream_candidates(tokenize_stream(chunks, sized), BITS) if p is not PAUSE]
    assert len(pieces) > 2 and "".join(piece.text for piece in pieces) == text
    streamed = concatenate([piece.tokens for piece in pieces])
    assert all(map(np.array_equal, streamed, candidates(text)))


WORDS = st.sampled_from(["Art", "a", ")", ".", " ", " ", "\n", "\f", "1", "horta", "“", ","])


@given(st.lists(st.lists(WORDS).map("".join), min_size=1, max_size=4))
def test_a_document_beside_others_reads_as_it_does_alone(texts):
    offsets = np.cumsum([1, *(len(text) + 1 for text in texts)])
    tokens, edges = tokenize_joined("\n".join(["", *texts]), offsets, sized)
    found, rows = select_candidates(tokens, BITS)
    for text, (start, end) in zip(texts, pairwise(rows.searchsorted(edges)), strict=True):
        assert np.array_equal(found.ids[start:end], candidates(text).ids)
