import json
import re
import unicodedata

import cmarkgfm
import pytest
from docutils.core import publish_doctree
from hypothesis import given
from hypothesis import strategies as st

from segcli import OptionError, Segmenter
from segcli.core import blocks

OPENINGS = ["You need", "Membership", "We collect", "The service", "These terms"]
topics, eager = Segmenter("topic"), Segmenter("topic", threshold=0)


def found(segments):
    return [s.text for s in segments]


def opened(segments):
    return [o for o in OPENINGS if any(s.text.startswith(o) for s in segments)]


def test_headings_are_used(terms):
    assert [s.text.split()[:2] for s in topics(terms)][-4:] == [
        ["##", word] for word in ("Fees", "Personal", "Liability", "Disputes")
    ]


@pytest.mark.parametrize("gap", ["\n\n", "\n", " "])
def test_headings_and_paragraphs_are_not_needed(bare_terms, gap):
    segments = topics(bare_terms.replace("\n\n", gap))
    assert len(opened(segments)) >= 4 and len(segments) <= bare_terms.count(".") / 2
    assert all(s.text.endswith(".") for s in segments)


def test_clause_numbers_are_used():
    clause = "The member shall keep the plot tidy and return the tools."
    text = "\n\n".join(
        f"{a}.{b} {clause}" for a, n in enumerate([4, 2, 5, 3], 1) for b in range(1, n + 1)
    )
    assert [s.text[:3] for s in topics(text)] == ["1.1", "2.1", "3.1", "4.1"]


def test_how_a_text_was_saved_changes_nothing(bare_terms):
    text = bare_terms.replace("password", "sécret")
    wrapped = re.sub(r"(.{50,70}) ", "\\1\n", text)
    variants = [text.replace("\n", "\r\n"), text.replace("\n\n", "\n \n\n"), wrapped]
    for other in [*variants, unicodedata.normalize("NFD", text)]:
        assert [s.confidence for s in topics(other)] == [s.confidence for s in topics(text)]


def test_a_threshold_and_a_cap_apply(bare_terms):
    assert len(eager(bare_terms)) == bare_terms.count("\n\n") + 1
    assert len(Segmenter("topic", threshold=1)(bare_terms)) == 1
    capped = found(Segmenter("topic", threshold=1, max_length=150)(bare_terms))
    assert max(map(len, capped)) <= 150 and " ".join(capped).split() == bare_terms.split()
    assert sum(text.endswith(".") for text in capped) >= len(capped) - 1


def test_the_size_of_a_read_changes_nothing(bare_terms, monkeypatch):
    monkeypatch.setattr(blocks, "MOST_AT_ONCE", 5000)
    text = (bare_terms + "\r\n\r\n") * 12 + bare_terms.replace("\n\n", " ") * 8
    chunks = [piece for at in range(0, len(text), 97) for piece in (text[at : at + 97], "")]
    assert list(topics.stream([("-", chunks)])) == topics(text)


PIECES = ["We pay.", "Fees", "a", " ", "\n", "\n\n", "\r\n", "。", "\u200b", "\n---- topic ----\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_nothing_is_lost_and_a_second_reflow_changes_nothing(text):
    assert "".join("".join(found(eager(text))).split()) == "".join(text.split())
    once = Segmenter("topic", threshold=0, markup="text").reflow(text)
    assert re.sub(r"\s|-+ topic -+", "", once) == re.sub(r"\s|-+ topic -+", "", text)
    assert once.count("topic") >= text.count("topic")
    assert Segmenter("topic", threshold=0, markup="text").reflow(once) == once


def test_a_reflow_marks_each_change_in_the_texts_own_line_ends(bare_terms):
    text = bare_terms.replace("\n", "\r\n")
    parts = topics.reflow(text).split("\r\n---- topic ----\r\n")
    assert "".join(parts) == text and [" ".join(p.split()) for p in parts] == found(topics(text))


def test_markdown_renders_the_same(terms):
    text = terms + "\n- one\n\n- two\n\n```\na = 1\n\nB = 2\n```\n\n    Code\n\n    More\n\nEnd.\n"
    once = eager.reflow(text)
    assert once.count("[//]: # (---- topic ----)") > 10 and eager.reflow(once) == once
    assert cmarkgfm.markdown_to_html(once) == cmarkgfm.markdown_to_html(text)


def test_markup_is_cut_into_sentences_but_not_in_its_code(bare_terms):
    flat = bare_terms.replace("\n\n", " ")
    assert found(Segmenter("topic", markup="markdown")(flat)) == found(topics(flat))
    assert found(eager("One.\n\n```\nA.\n\nB.\n```\n")) == ["One. ``` A. B. ```"]
    assert "\n---- topic ----\n" in topics.reflow(flat + "See [this](x).")


def test_other_markup_gets_comments_outside_its_code():
    latex = "One.\n\n\\begin{verbatim}\nA\n\nB\n\\end{verbatim}\n\nTwo.\n"
    marked = Segmenter("topic", threshold=0, markup="latex").reflow(latex)
    assert marked == latex.replace("Two.", "% ---- topic ----\n\nTwo.")
    rst = "One::\n\n  A\n\n  B\n\n.. _here:\n\nTwo\n===\n\n- a\n\n- b\n\nThree.\n"
    marked = Segmenter("topic", threshold=0, markup="rst").reflow(rst)
    trees = [publish_doctree(text).pformat() for text in (marked, rst)]
    assert re.subn(r" *<comment.*\n.*\n", "", trees[0]) == (trees[1], 2)


def test_a_projects_defaults_for_prose_do_not_apply(seg, tmp_path, terms):
    (tmp_path / "pyproject.toml").write_text("[tool.seg]\nmax-length = 40\n")
    (tmp_path / "terms.md").write_text(terms)
    lines = seg("-u", "topic", "-f", "jsonl", "terms.md").stdout.splitlines()
    assert [json.loads(line)["text"] for line in lines] == found(topics(terms))


def test_only_topics_are_voted_on():
    with pytest.raises(OptionError, match="vote"):
        Segmenter(model=["provision", "provision-bert"])
