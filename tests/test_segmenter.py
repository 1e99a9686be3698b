import dataclasses
import doctest
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import segcli.segmenter
from segcli import Label, OptionError, Segmenter
from segcli.models.loading import load

FRAGMENTS = [
    "Art. 1º Fica",
    "§ 2º",
    "I - a",
    "lei;",
    ".",
    " ",
    "\n",
    "\r\n",
    "\f",
    "\u200b",
    "\n2\n",
]
FRAGMENTS += ["\nJUSTIFICAÇÃO\n", "ANEXO I", "PROJETO DE LEI Nº 1", "*CD254594220200*", "e\u0301"]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=5), max_size=60).map("".join)


def lines(segments):
    return [segment.text for segment in segments]


def test_the_example_in_the_docstring():
    assert doctest.testmod(segcli.segmenter) == (0, 1)


def test_a_dirty_bill(bill, provisions):
    assert lines(Segmenter(remove_noise=True)(bill)) == provisions


def test_a_bill_with_no_line_breaks(bill, provisions):
    found = Segmenter(remove_noise=True, sections=["body"])(" ".join(bill.split()))
    assert lines(found) == provisions[:9]


@pytest.mark.parametrize("gaps", [["\n"], ["\n\n"], [" ", "\n"], ["\n    ", " ", " "]])
def test_provisions_laid_out_by_hand(segmenter, provisions, gaps):
    text = "".join(line + gaps[n % len(gaps)] for n, line in enumerate(provisions[:9]))
    assert lines(segmenter(text)) == provisions[:9]


def test_noise_stays_and_is_reported(segmenter, bill):
    letterhead, *others = segmenter(bill)
    assert letterhead.noise == ((letterhead.start, letterhead.end),)
    [(segment, (start, end))] = [(s, span) for s in others for span in s.noise]
    assert bill[start:end].startswith("Rua das Flores") and bill[start:end].endswith("Presidência")
    assert segment.text[slice(*segment.text_noise[0])] == " ".join(bill[start:end].split())


def test_noise_over_the_limit_is_kept(bill):
    text = " ".join(lines(Segmenter(remove_noise=True, max_noise_length=60)(bill)))
    assert text.startswith("PROJETO") and "Rua das Flores" in text


def test_sections_are_set_and_chosen(segmenter, bill, provisions):
    sections = ["body"] * 10 + ["justification"] * 3 + ["annex"] * 2
    assert [segment.section for segment in segmenter(bill)] == sections
    chosen = Segmenter(sections=["justification", "annex"])(bill)
    assert lines(chosen) == provisions[9:] and [s.index for s in chosen] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_how_a_text_was_saved_changes_nothing(segmenter, bill, save):
    def essence(text):
        found = segmenter(text)
        return [(unicodedata.normalize("NFC", s.text), s.section, s.confidence) for s in found]

    assert essence(save(bill)) == essence(bill)


def test_labels_and_logits_follow_the_tokens(bill):
    segments = Segmenter(labels=True, logits=True)(bill)
    [noisy] = [segment for segment in segments[1:] if segment.noise]
    marked = zip(noisy.tokens, noisy.labels, strict=True)
    assert [(bill[start:end], label) for (start, end), label in marked if label] == [
        ("I", Label.SEGMENT),
        ("Rua", Label.NOISE_START),
        ("rede", Label.NOISE_END),
    ]
    assert all([len(row) for row in s.logits] == [4] * len(s.tokens) for s in segments)


def test_a_threshold_of_one_cuts_nothing(provisions):
    assert len(Segmenter(threshold=1)(" ".join(provisions[:9]))) == 1


def test_segments_are_frozen(segmenter):
    with pytest.raises(dataclasses.FrozenInstanceError):
        segmenter("Art. 1º")[0].text = ""


@pytest.mark.parametrize(
    "options",
    [
        {"unit": "stanza"},
        {"threshold": 2},
        {"window": 0},
        {"pooling": "mean"},
        {"jobs": 0},
        {"batch_size": 0},
        {"sections": ["preface"]},
        {"justification_pattern": "("},
    ],
)
def test_senseless_options_are_refused(options):
    with pytest.raises(OptionError):
        Segmenter(**options)


@given(texts, st.sampled_from([0.0, 0.5]))
def test_nothing_is_lost_and_offsets_index_the_input(text, threshold):
    segments, position = (
        Segmenter("provision", threshold=threshold, window=16, labels=True)(text),
        0,
    )
    for index, segment in enumerate(segments):
        raw = text[segment.start : segment.end]
        assert position <= segment.start and not text[position : segment.start].strip()
        assert raw == raw.strip() and segment.text == " ".join(raw.split())
        assert all(segment.start <= a < b <= segment.end for a, b in segment.noise + segment.tokens)
        assert segment.index == index and 0 <= segment.confidence <= 1
        position = segment.end
    assert not text[position:].strip()


@given(texts, st.integers(1, 30), st.integers(1, 3), st.integers(1, 5), st.booleans())
def test_read_size_jobs_and_batches_change_nothing(text, size, jobs, batch_size, pauses):
    options = {"window": 16, "shift": 0.5, "logits": True}
    chunks = [text[at : at + size] for at in range(0, len(text), size)]
    chunks = [part for chunk in chunks for part in [chunk, ""][: 1 + pauses]]
    model = dataclasses.replace(load("provision"), job_tokens=1)
    streamed = Segmenter(model=model, jobs=jobs, batch_size=batch_size, **options).stream(
        [("-", chunks)]
    )
    assert list(streamed) == Segmenter("provision", jobs=1, **options)(text)


@given(st.lists(texts, max_size=5))
def test_documents_in_one_batch_do_not_affect_each_other(segmenter, documents):
    together = segmenter.stream(("-", [text]) for text in documents)
    assert list(together) == [segment for text in documents for segment in segmenter(text)]


@pytest.mark.parametrize("unit", ["a", ".", "a.", " "])
def test_a_long_run_stays_whole(segmenter, unit):
    text = "Art. 1º O" + unit * 150_000 + "fim"
    assert "".join(lines(segmenter(text))).replace(" ", "") == text.replace(" ", "")


def test_an_annex_right_after_the_signatures_is_one(segmenter):
    closing = "Sala das Sessões, 3 de maio de 2020.\nDeputado FULANO DE TAL\n"
    text = f"Art. 1º Fica aprovado o regulamento.\n{closing}ANEXO I\nREGULAMENTO\nArt. 1º Vale."
    assert [s.section for s in segmenter(text) if s.kind == "article"] == ["body", "annex"]


def test_a_byte_order_mark_changes_nothing(bill, terms):
    for text in (bill, terms, ""):
        marked = Segmenter()(f"\ufeff{text}")
        assert [(s.start - 1, s.text) for s in marked] == [
            (s.start, s.text) for s in Segmenter()(text)
        ]
        assert Segmenter().reflow(f"\ufeff{text}") == "\ufeff" + Segmenter().reflow(text)
