"""Noise needs evidence, whatever the network proposes."""

import pytest

from segcli import Segmenter
from segcli.core.decoders import Cuts
from segcli.errors import OptionError
from segcli.furniture.guard import NoiseGuard

CROPS = ["beans", "maize", "rice", "oats", "barley", "millet", "wheat", "rye", "peas", "flax"]
PROSE = [
    "Each farm that keeps a public well shall post its",
    "hours at the gate and shall keep a copy of them at",
    "the office of the clerk.",
    "A farm may close the well for repairs that take under",
    "30 days, if it gives notice to each of the",
    "neighbours.",
]


def paged(footer="Granaries Act\n\n{page}", crops=CROPS):
    """Return a text in which each page breaks a sentence."""
    return (
        "".join(
            f"The harvest of {crop} is stored in the dry\n\n{footer.format(page=page)}\n\n"
            f"\fbarn with the {crop} of last year.\n"
            for page, crop in enumerate(crops, 1)
        )
        + "That is all.\n"
    )


def guarded(text, proposed=(), cuts=(), step=None):
    """Return the cuts and the noise that the guard lets through, when it is fed in steps."""
    spans = [(text.index(words), text.index(words) + len(words)) for words in proposed]
    offsets = [text.index(words) for words in cuts]
    guard = NoiseGuard()
    found_cuts = []
    noise = []
    step = step or len(text)
    for start in range(0, len(text), step):
        end = start + step
        own = [offset for offset in offsets if start <= offset < end]
        batch = Cuts(own, [0.9] * len(own), [False] * len(own))
        proposals = [span for span in spans if start <= span[0] < end]
        kept, confirmed = guard.add(text[start:end], batch, proposals, end, end >= len(text))
        found_cuts += [text[offset:].split()[0] for offset in kept.offsets]
        noise += [" ".join(text[first:last].split()) for first, last in confirmed]
    return found_cuts, noise


@pytest.mark.parametrize("step", [None, 1, 37])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_running_lines_and_page_numbers_go_unproposed_with_their_cuts(step, newline):
    text = paged().replace("\n", newline)
    expected = [f"Granaries Act {page}" for page in range(1, 11)]
    assert guarded(text, cuts=["Granaries"], step=step) == ([], expected)


def test_a_proposal_goes_at_the_edge_of_a_page_and_stays_in_its_body():
    text = "Town Hall\n\nThe buyer is\nGreen Farms Ltd\nof this town.\n\f"
    assert guarded(text, ["Town Hall", "Green Farms Ltd"]) == (["The"], ["Town Hall"])


def test_articles_that_take_a_page_each_stay():
    pages = (f"Art. {n}. This plot is let.\nIt has {crop}.\n\f" for n, crop in enumerate(CROPS))
    assert guarded("".join(pages)) == ([], [])


@pytest.mark.parametrize("end", ["", "\f"])
@pytest.mark.parametrize(
    ("text", "proposal"),
    [
        ("Forms are filed at:\nwww.example.org/forms\n", "www.example.org/forms"),
        ("Notice\nBuyer: the town\nTax number: 12.345\n", "Tax number: 12.345"),
        ("The lease\ngoes to Green Farms Ltd for a year.\n", "Green Farms Ltd"),
    ],
)
def test_what_is_announced_a_field_or_part_of_a_line_stays(text, proposal, end):
    assert guarded(text + end, [proposal]) == ([], [])


def test_a_cut_before_noise_moves_past_it():
    text = "It is so.\n\n*XY123*\n\nThe rest follows.\n"
    assert guarded(text, ["*XY123*"], cuts=["*XY"]) == (["The"], ["*XY123*"])


@pytest.mark.parametrize("step", [None, 1])
@pytest.mark.parametrize("form", ["{n} {line}\n", "{line}   {n}\n", "{line} {n}\r\n"])
def test_margin_numbers_go_on_either_side(form, step):
    text = "".join(form.format(n=n, line=line) for n, line in enumerate(PROSE, 1))
    assert guarded(text, step=step)[1] == list("123456")


@pytest.mark.parametrize(
    "form", ["{n} The town buys {crop} each year.\n", "{n} sacks of dried {crop} 40\n"]
)
def test_the_numbers_of_a_list_or_a_table_stay(form):
    text = "".join(form.format(n=n, crop=crop) for n, crop in enumerate(CROPS, 1))
    assert guarded(text) == ([], [])


def test_a_pause_brings_out_text_without_pages():
    def chunks():
        yield "".join(f"Art. {n}. Fica criada a horta do bairro.\n" for n in range(10, 1000))
        yield ""
        pytest.fail("nothing came out at the pause")

    assert next(Segmenter("provision").stream([("-", chunks())])).start == 0


@pytest.mark.parametrize("unit", ["sentence", "topic"])
def test_other_units_drop_noise_and_keep_their_offsets(unit):
    text = paged()
    segments = Segmenter(unit, remove_noise=True)(text)
    joined = " ".join(segment.text for segment in segments)
    assert joined.count("in the dry barn") == len(CROPS)
    noise = [text[start:end] for segment in segments for start, end in segment.noise]
    assert noise == [f"Granaries Act\n\n{page}" for page in range(1, 11)]
    chunks = [part for line in text.splitlines(True) for part in (line, "")]
    chunks[:20] = ["".join(chunks[:20])]  # no pause before the first form feed
    streamed = Segmenter(unit, remove_noise=True).stream([("-", chunks)])
    assert list(streamed) == segments


def test_a_page_break_does_not_cut_a_sentence():
    segments = Segmenter("sentence", remove_noise=True)(paged())
    assert segments[1].text == (
        "The harvest of maize is stored in the dry barn with the maize of last year."
    )


@pytest.mark.parametrize("unit", ["auto", "sentence"])
def test_noise_is_listed_with_its_page_unless_it_is_too_long(unit):
    stretches = Segmenter(unit, only_noise=True, max_noise_length=13)(paged())
    expected = [(page, f"Granaries Act {page}") for page in range(1, 10)]
    assert [(stretch.page, stretch.text) for stretch in stretches] == expected


def test_a_reflow_and_other_units_refuse_to_drop_noise():
    with pytest.raises(OptionError, match="drops no text"):
        Segmenter("sentence", remove_noise=True).reflow("A text.")
    with pytest.raises(OptionError, match="not line"):
        Segmenter("line", remove_noise=True)
