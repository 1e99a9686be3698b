import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from segcli.core.streams import pieces
from segcli.core.tokens import WORD_BITS, Gap, concatenate, tokenize, vocabulary_size


def words(text):
    tokens = tokenize(text)
    return [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]


def test_tokens_are_runs_of_letters_digits_or_one_mark():
    assert "|".join(words("“Art. 10º-A..... CD25 法律")) == "“|Art|.|10|º|-|A|.....|CD|25|法|律"


def test_accents_and_invisible_characters_stay_with_their_word():
    assert words("a\u0301 \u200bpu\u00adblic") == ["a\u0301", "\u200bpu\u00adblic"]


@pytest.mark.parametrize(
    ("between", "gap"),
    [
        ("", Gap.JOINED),
        (" \t\u00a0", Gap.SPACE),
        ("\r\n", Gap.LINE),
        ("\r", Gap.LINE),
        ("\f", Gap.LINE),
        ("\n\f", Gap.LINE),
        ("\n  ", Gap.INDENTED_LINE),
        ("\n \r\n", Gap.BLANK),
        ("\n\n\n ", Gap.INDENTED_BLANK),
    ],
)
def test_gaps(between, gap):
    assert tokenize(f"a{between}1").gaps.tolist() == [Gap.START, gap]


def test_ids_are_those_that_stored_models_were_trained_on():
    assert tokenize("Art. 5º Ação").ids.tolist() == [
        [9507, 18760, 20767],
        [7037, 18143, 20489],
        [10905, 19110, 20618],
        [15635, 20292, 20489],
        [9513, 20292, 20770],
    ]


@given(st.text())
def test_tokens_are_ordered_and_hold_no_space(text):
    tokens = tokenize(text)
    assert (tokens.starts < tokens.ends).all() and (tokens.ends[:-1] <= tokens.starts[1:]).all()
    assert not any(c.isspace() for word in words(text) for c in word)
    assert ((tokens.ids >= 0) & (tokens.ids < vocabulary_size(WORD_BITS))).all()


@given(st.text("aáÃçÉº§1. \n"))
def test_ids_ignore_how_the_text_was_saved(text):
    saved = unicodedata.normalize("NFD", text).replace("\n", "\r\n").replace(" ", "\u00a0")
    assert tokenize(saved).ids.tolist() == tokenize(text).ids.tolist()


@given(st.lists(st.text("aB1. \n\r\u0301\u200b", max_size=9)))
def test_pieces_tokenize_as_the_whole_does(chunks):
    parts = [tokenize("")]
    for piece in pieces(chunks):
        parts.append(tokenize(piece, not any(len(part.ids) for part in parts)))
    assert concatenate(parts).ids.tolist() == tokenize("".join(chunks)).ids.tolist()


@given(st.lists(st.text("ab ", max_size=20)))
def test_pieces_are_bounded_and_break_a_long_word_at_the_same_places(chunks):
    def forced(found):
        found = list(filter(None, found))
        assert "".join(found) == "".join(chunks) and all(len(piece) <= 5 for piece in found)
        text, ends = "".join(found), [len("".join(found[:n])) for n in range(1, len(found))]
        return [end for end in ends if text[end - 1] == " " or text[end] != " "]

    assert forced(pieces(chunks, 5)) == forced(pieces(["".join(chunks)], 5))
