import pytest

from segcli import Label, OptionError, Segmenter

HEAD = "Art. 1º São metas:\nI - plantar;\nII - colher."
FIRST = "§ 1º A colheita é:\nI - anual;\nII - pública."
SECOND = "§ 2º A rega é diária."
AMENDMENT = (
    "Art. 2º A Lei nº 7 passa a vigorar com a seguinte redação:\n"
    "“Art. 9º A horta é pública.\n§ 1º A entrada é livre.” (NR)"
)
LAW = "\n".join(["CAPÍTULO I", HEAD, FIRST, SECOND, AMENDMENT])


def texts(**options):
    return [LAW[segment.start : segment.end] for segment in Segmenter(**options)(LAW)]


def test_an_article_comes_whole():
    assert texts(level="article") == ["CAPÍTULO I", f"{HEAD}\n{FIRST}\n{SECOND}", AMENDMENT]


def test_a_paragraph_comes_whole_and_a_quoted_one_stays_in_its_amendment():
    assert texts(level="paragraph") == ["CAPÍTULO I", HEAD, FIRST, SECOND, AMENDMENT]


def test_a_long_article_is_cut_between_its_outermost_provisions():
    assert texts(level="article", max_length=75)[1:3] == [HEAD, f"{FIRST}\n{SECOND}"]


@pytest.mark.parametrize("most", [5, 30, 200])
def test_no_part_is_too_long_and_nothing_is_lost(most):
    segments = Segmenter(level="article", max_length=most)(LAW)
    assert max(len(segment.text) for segment in segments) <= most
    assert [segment.index for segment in segments] == list(range(len(segments)))
    assert "".join(s.text for s in segments).replace(" ", "") == "".join(LAW.split())


def test_noise_and_sections_are_dropped_as_without_a_level(bill):
    options = {"remove_noise": True, "sections": ["body"]}
    parts = Segmenter(**options)(bill)
    articles = Segmenter(level="article", **options)(bill)
    assert len(articles) < len(parts)
    assert " ".join(s.text for s in articles) == " ".join(s.text for s in parts)


def test_noise_and_labels_fit_the_joined_segment(bill):
    def noise(segments):
        return [s.text[start:end] for s in segments for start, end in s.text_noise]

    articles = Segmenter(level="article", labels=True)(bill)
    assert noise(articles) == noise(Segmenter("provision")(bill)) != []
    assert all(s.labels.count(Label.SEGMENT) == 1 for s in articles)


def test_struck_provisions_leave_their_article(tmp_path):
    page = tmp_path / "law.html"
    page.write_text(
        "<p>Art. 1º São metas:<p><s>I - plantar milho;</s><p>I - plantar trigo;<p>II - colher.",
        "utf-8",
    )
    assert [s.struck for s in Segmenter(level="article").read(page)] == [False]
    [article] = Segmenter(level="article", in_force=True).read(page)
    assert article.text == "Art. 1º São metas: I - plantar trigo; II - colher."


def test_a_level_is_only_for_segments_of_law():
    with pytest.raises(OptionError, match="level is an option of --unit provision"):
        Segmenter("sentence", level="article")
    with pytest.raises(OptionError, match="leave out --level"):
        Segmenter(level="article").reflow(LAW)
