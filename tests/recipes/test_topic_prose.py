"""Manuals and joined passages become documents in sections."""

from random import Random

from recipes.topic.prose import ProseText, as_article, joined, page_sections
from segcli.training.datasets.topics import TopicSection


def test_a_pages_sections_keep_only_their_prose():
    html = (
        "<p>Skip to the content.</p>"
        "<h1>Disks</h1><p>Run <code>df</code> first.</p><p>For example:</p><pre>df -h</pre>"
        '<h4>A note</h4><p>See <a href="https://example.org">the list</a>.</p>'
        "<h2>Printers</h2><p>They jam.</p>"
    )
    assert page_sections(html) == [
        ("Disks", ["Run df first.", "See the list."]),
        ("Printers", ["They jam."]),
    ]


def test_an_article_has_no_headings_and_a_sentence_a_paragraph():
    sections = [TopicSection("Disks", [["One.", "Two."], ["Three."]])]
    assert as_article(sections) == [TopicSection("", [["One."], ["Two."], ["Three."]])]


def test_joined_passages_are_unbroken_and_never_overlap():
    texts = [ProseText([[f"{1000 * n + at}"] for at in range(200)], True) for n in range(9)]
    for seed in range(50):
        passages = [
            [int(sentence) for [sentence] in section.paragraphs]
            for section in joined(texts, Random(seed))
        ]
        assert len(passages) > 1
        assert all(numbers == list(range(numbers[0], numbers[-1] + 1)) for numbers in passages)
        assert len(set().union(*passages)) == sum(map(len, passages))
