import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from segcli.core.candidates import select_candidates
from segcli.core.decoders import BoundaryDecoder
from segcli.core.slicing import SliceBuilder
from segcli.core.text import collapse_spaces
from segcli.core.tokens import tokenize

STYLES = ["inside", "edges"]
PROBS = {
    ".": [1, 0, 0, 0],
    "C": [0.1, 0.9, 0, 0],
    "N": [0, 0, 1, 0],
    "c": [0.8, 0.2, 0, 0],
    "E": [0, 0, 0, 1],
    "n": [0.4, 0, 0.6, 0],
}


def cut(text, marks, step=99, style="inside"):
    """The slices of `text`, when the model says `marks`, a character a token."""
    tokens, probs = tokenize(text), np.array([PROBS[mark] for mark in marks], float).T
    decoder, slicer, slices = BoundaryDecoder(0.5, style, takes_hints=True), SliceBuilder(), []
    for at in range(0, len(marks), step):
        rows, last = slice(at, at + step), at + step >= len(marks)
        cuts, noise, *_ = decoder.decode(tokens.take(rows), probs[:, rows].copy(), last)
        slices += slicer.add("" if at else text, cuts, noise, last)
    return [(piece.raw, [text[start:end] for start, end in piece.noise]) for piece in slices]


def test_noise_belongs_to_the_segment_before_it():
    assert cut(" a b c d ", ".NNC") == [("a b c", ["b c"]), ("d", [])]


def test_a_letterhead_is_a_segment_of_its_own():
    assert cut("a b c d", "N.E.", style="edges") == [("a b", ["a b"]), ("c d", [])]


@pytest.mark.parametrize("step", [1, 99])
@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("a\nb.\n\nC", 2),
        ("a\nb.\n  C", 2),
        ("a\n\nb.\n\nC", 1),
        ("a\nb.\n\nc", 1),
        ("a\nb,\n\nC", 1),
    ],
)
def test_a_doubtful_cut_holds_where_the_layout_shows_a_paragraph(text, count, step):
    assert len(cut(text, "...c", step)) == count


def test_doubtful_noise_is_text():
    assert cut("a b c d", "nn.n") == [("a b c d", [])]


def test_a_word_is_neither_cut_nor_partly_noise():
    assert cut("a CD25 x-y", "..C.NN") == [("a CD25 x-y", [])]


def test_noise_by_its_edges_runs_from_the_last_start_to_an_end_a_cut_or_the_end():
    assert cut("a b c d e f g h i", ".NN.ENCN.", style="edges") == [
        ("a b c d e f", ["c d", "f"]),
        ("g h i", ["h i"]),
    ]


@given(st.text(".CNnE", min_size=9, max_size=9), st.integers(1, 8), st.sampled_from(STYLES))
def test_batches_change_nothing(marks, step, style):
    assert cut("a b.c d1 e f g", marks, step, style) == cut("a b.c d1 e f g", marks, 9, style)


def test_a_long_text_is_squeezed_like_a_short_one():
    text = " one\n two  " * 30_000 + " " * 70_000 + "x" * 70_000
    assert collapse_spaces(text) == " ".join(text.split())


@pytest.mark.parametrize(("words", "is_cut"), [(12, False), (60, True)])
def test_a_doubtful_line_starts_a_segment_where_lines_are_not_wrapped(words, is_cut):
    text = "\n".join(["word " * words] * 3)
    tokens = select_candidates(tokenize(text, word_bits=16, with_sizes=True), 16).tokens
    probs = np.array([PROBS["c"]] * len(tokens.gaps)).T
    cuts, *_ = BoundaryDecoder(0.5, "inside", takes_hints=True).decode(tokens, probs, True)
    assert len(cuts.offsets) == 2 * is_cut
