import pytest

from segcli import OptionError, Segmenter

GUIDE = {
    "markdown": "# Mill\n\n## Setup\n\nRun this.\n\n```\n# one\n\nmill up\n```\n\n"
    "## Use\n\nBring:\n\n- grain\n- sacks\n",
    "rst": "====\nMill\n====\n\nSetup\n=====\n\nRun this.\n\n.. code:: sh\n\n   mill up\n\n"
    ".. _use:\n\nUse\n===\n\nBring:\n\n- grain\n- sacks\n",
    "typst": "= Mill\n\n== Setup\n\nRun this.\n\n```\nmill up\n```\n\n== Use\n\nBring:\n\n- rye\n",
    "asciidoc": "= Mill\n:toc:\n\nSetup\n-----\n\nRun this.\n\n[source,sh]\n----\n# one\n\n== two\n"
    "----\n\n[[use]]\n== Use ==\n\nBring:\n\n* grain\n* sacks\n",
    "org": "* Mill\n\n** Setup :work:\n:PROPERTIES:\n:ID: 1\n:END:\n\nRun this.\n\n#+NAME: up\n"
    "#+BEGIN_SRC sh\n# one\n\nmill up\n#+end_src\n\n** Use\n\nBring:\n\n- grain\n- sacks\n",
    "latex": "\\chapter{Mill}\n\n\\section{Setup}\n\nRun this.\n\n\\begin{verbatim}\nup\n"
    "\\end{verbatim}\n\n\\section{Use}\n\nBring the grain and the sacks.\n",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("markup", GUIDE)
def test_headings_and_lead_ins_stay_with_what_follows(markup, newline):
    text = GUIDE[markup].replace("\n", newline)
    chunks = Segmenter("topic", markup=markup, threshold=0)(text)
    assert [chunk.headings for chunk in chunks] == [("Mill", "Setup"), ("Mill", "Use")]
    capped = Segmenter("topic", markup=markup, threshold=1, max_length=len(chunks[0].text))(text)
    assert [chunk.text for chunk in capped] == [chunk.text for chunk in chunks]


def test_an_org_headline_ends_a_list_and_a_comment_is_no_heading():
    text = "* Stock\n\n# to be counted\n\n- rye\n- oats\n\n* Prices\n\nThey rose in the spring.\n"
    chunks = Segmenter("topic", markup="org", threshold=1, max_length=45)(text)
    assert [chunk.headings for chunk in chunks] == [("Stock",), ("Prices",)]


def test_a_long_table_is_cut_between_rows():
    rows = [f"| Sack {n}. Rye | {n} kg. Dry |" for n in range(12)]
    text = "\n".join(["# Stock", "", "We hold:", "", "| Item | Weight |", "|---|---|", *rows])
    chunks = Segmenter("topic", markup="markdown", max_length=100, verbatim=True)(text)
    assert [line for chunk in chunks for line in chunk.text.split("\n")] == text.split("\n")
    assert rows[0] in chunks[0].text
    assert all(len(chunk.text) <= 100 and chunk.headings == ("Stock",) for chunk in chunks)


@pytest.mark.parametrize("unit", ["provision", "sentence", "line", "topic", "role"])
@pytest.mark.parametrize("max_length", [None, 30])
def test_verbatim_text_is_the_slice(unit, max_length):
    text = "Art. 1º Fica   criada\r\n    a horta:\n\nI - de   cou-\nves.\n\nArt. 2º Vigora.\n"
    segments = Segmenter(unit, verbatim=True, max_length=max_length)(text)
    assert [s.text for s in segments] == [text[s.start : s.end] for s in segments]
    assert max(len(s.text) for s in segments) <= (max_length or len(text))


def test_verbatim_keeps_the_gaps_in_an_article():
    text = "Art. 1º Fica criada a horta:\n\n  I - de couves;\nII - de nabos."
    assert [s.text for s in Segmenter(level="article", verbatim=True)(text)] == [text]


def test_a_short_topic_joins_a_neighbour(bare_terms):
    text = "Welcome.\n\n" + bare_terms + "\n\nThe end."
    chunks = Segmenter("topic", threshold=0, min_length=250)(text)
    assert len(chunks) > 1 and min(len(chunk.text) for chunk in chunks) >= 250
    assert " ".join(chunk.text for chunk in chunks).split() == text.split()
    capped = Segmenter("topic", threshold=0, min_length=250, max_length=260)(text)
    assert max(len(chunk.text) for chunk in capped) <= 260


@pytest.mark.parametrize("options", [{"unit": "sentence"}, {"unit": "topic", "max_length": 5}])
def test_a_senseless_min_length_is_refused(options):
    with pytest.raises(OptionError, match="min length"):
        Segmenter(min_length=10, **options)
